"""The fixtures that tests share."""

import pytest
from django.db import connection
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from casino.dashboard import board
from tables import clock
from tables.journal import guards
from tests.floor import Floor, Time
from tests.floor_copy import FloorCopy

pytest_plugins = ["tests.browser", "tests.made_up", "tests.site"]

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


def drop_guards():
    """What only the database's owner can do, and what tests of tampering start with."""
    on = " ON tables_record" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in guards.TRIGGERS[connection.vendor]:
            cursor.execute(f"DROP TRIGGER IF EXISTS {name}{on}")


@pytest.fixture
def transactional_db(transactional_db):
    """Emptying the tables afterwards needs the triggers gone. The flush puts them back."""
    yield
    drop_guards()


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path_factory):
    """Keys, seals and exports are kept outside the database, so each test gets a folder of its own."""
    settings.PITBOOK_DATA = tmp_path_factory.mktemp("data")


@pytest.fixture(autouse=True)
def fresh_board():
    """A process keeps the floor as it last read it, and each test has another casino."""
    board.forget()


@pytest.fixture
def time():
    """The actions' clock, stopped at 20:00 on 10 March 2026 until a test moves it."""
    stopped = Time()
    with clock.replaced(stopped):
        yield stopped


@pytest.fixture(scope="session")
def floor_copy(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        return FloorCopy()


@pytest.fixture
def floor(floor_copy, db, time):
    """A casino with BJ1 open, on a stopped clock."""
    return floor_copy.put_in_place()


@pytest.fixture
def live_floor(transactional_db):
    """The same on the real clock and really committed, for threads and browsers."""
    return Floor.with_open_table()


@pytest.fixture
def postgres():
    """tests/engines.py knows it by name."""
    return dict(connection.settings_dict)
