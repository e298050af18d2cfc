"""Chooses the database before Django starts, and never one that the environment names."""

import gc
import os
import shutil
import tempfile
from contextlib import ExitStack

import pytest

from tests import engines
from tests.services import NotInstalled, Postgres

LONGEST = ("tests/tables/tablet/test_random_taps.py", "tests/tables/tablet/test_ahead.py")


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
    os.environ["TESTS_SHARED"] = os.environ["PITBOOK_DATA"]  # a folder that all the workers know
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its others spin in each process that loads NumPy
    if "--postgres" in args:
        try:
            os.environ["DATABASE_URL"] = stack.enter_context(Postgres()).url
        except NotInstalled as missing:
            os.environ["PITBOOK_TEST_SKIP"] = str(missing)


def pytest_collection_modifyitems(config, items):
    engine = engines.POSTGRES if config.option.postgres else engines.SQLITE
    items[:] = [item for item in items if engines.can_run(item, engine)]
    if config.args_source == pytest.Config.ArgsSource.TESTPATHS:  # a test that is asked for by its path runs on either
        items[:] = [item for item in items if engine in engines.usual(item)]
    start_the_longest_early(items)
    for item in items if "PITBOOK_TEST_SKIP" in os.environ else ():
        item.add_marker(pytest.mark.skip(os.environ["PITBOOK_TEST_SKIP"]))


def start_the_longest_early(items):
    """Or one worker ends the run alone. They only change places among the tests that commit."""
    places = [place for place, item in enumerate(items) if "transactional_db" in item.fixturenames]
    ordered = sorted((items[place] for place in places), key=lambda item: not item.nodeid.startswith(LONGEST))
    for place, item in zip(places, ordered, strict=True):
        items[place] = item


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all that the tests imported
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.option.no_skips:
        report.outcome, report.longrepr = "failed", f"Skipped, which --no-skips forbids: {report.longrepr}"
    return report
