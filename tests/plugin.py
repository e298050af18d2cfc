"""Chooses the database before Django starts, and never one that the environment names."""

import gc
import os
import shutil
import tempfile
from contextlib import ExitStack

import pytest

from tests.services import NotInstalled, Postgres

USES_A_DATABASE = {"db", "transactional_db", "site"}
NEEDS_POSTGRES = "production"
"""The fixture of tests that run in the --postgres pass alone."""
WHOLE_DAY = "test_whole_day.py"
"""The other browser tests are slow, and are about the pages, so SQLite alone runs them."""
ON_SQLITE_ALONE = (
    "tests/audit/protection/test_simulated.py",
    "tests/audit/test_luck.py",
    "tests/casino/admin/test_rule_sets.py",
    "tests/casino/dashboard/test_observer.py::test_after_every_act",
    "tests/casino/dashboard/test_words.py::test_after_every_act",
    "tests/casino/simulator/",
    "tests/casino/test_a_new_game.py",
    "tests/casino/test_demo.py",
    "tests/casino/test_end_to_end.py",
    "tests/casino/test_generated_client.py",
    "tests/casino/test_recipes.py",
    "tests/casino/test_who_may.py",
    "tests/casino/test_whole_bodies.py",
    "tests/tables/test_books_balance.py::test_the_books_balance_after_every_step",
    "tests/tables/test_card_room.py",
    "tests/tables/test_fewer_taps.py::test_the_tablets_rules_foresee",
    "tests/tables/test_job_processes.py",
    "tests/tables/test_reader.py::test_any_game_comes_out",
    "tests/tables/test_reader_secrecy.py",
)
"""These are slow, and are about something other than the database."""
ON_POSTGRES_ALONE = (
    "tests/casino/dashboard/test_whole_day.py",
    "tests/casino/one_figure/",
    "tests/casino/test_nobody_barred_plays.py",
    "tests/drills/test_failing_statements.py",
    "tests/fuzz/test_api.py",
    "tests/fuzz/test_imports.py",
)
"""These are slow too, and PostgreSQL is the stricter about what it is sent."""


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="run the database's tests on a private PostgreSQL")
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config, args):
    stack = ExitStack()
    early_config.add_cleanup(stack.close)
    os.environ["PITBOOK_DATA"] = tempfile.mkdtemp(prefix="pitbook-")
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running
    stack.callback(shutil.rmtree, os.environ["PITBOOK_DATA"], ignore_errors=True)
    if "PYTEST_XDIST_WORKER" in os.environ:
        return
    for name in list(os.environ):
        if name in ("DATABASE_URL", "REDIS_URL") or (name.startswith("PITBOOK_") and name != "PITBOOK_DATA"):
            del os.environ[name]
    if "--postgres" in args:
        try:
            os.environ["DATABASE_URL"] = stack.enter_context(Postgres()).url
        except NotInstalled as missing:
            os.environ["PITBOOK_TEST_SKIP"] = str(missing)


def pytest_collection_modifyitems(config, items):
    if not config.option.postgres:
        items[:] = [item for item in items if NEEDS_POSTGRES not in item.fixturenames]
        items[:] = [item for item in items if not _is_left_to_other_engine(config, item, ON_POSTGRES_ALONE)]
    else:
        fixtures = {*USES_A_DATABASE, NEEDS_POSTGRES}
        items[:] = [item for item in items if fixtures & set(item.fixturenames) or item.get_closest_marker("django_db")]
        items[:] = [item for item in items if "screens" not in item.fixturenames or item.path.name == WHOLE_DAY]
        items[:] = [item for item in items if not _is_left_to_other_engine(config, item, ON_SQLITE_ALONE)]
        for item in items if "PITBOOK_TEST_SKIP" in os.environ else ():
            item.add_marker(pytest.mark.skip(os.environ["PITBOOK_TEST_SKIP"]))


def _is_left_to_other_engine(config, item, paths):
    """Only in a run of the whole suite: a test that is asked for by its path runs on either."""
    return config.args_source == pytest.Config.ArgsSource.TESTPATHS and item.nodeid.startswith(paths)


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all that the tests imported
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.option.no_skips:
        report.outcome, report.longrepr = "failed", f"Skipped, which --no-skips forbids: {report.longrepr}"
    return report
