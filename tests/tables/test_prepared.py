"""Hand-written statements are planned once for a connection, and otherwise behave as Django's own."""

from datetime import UTC, date, datetime
from uuid import uuid4

import pytest
from django.db import DataError, IntegrityError, ProgrammingError, connection, transaction

from tables.journal import prepared, sql
from tables.models import Record, Round


@pytest.fixture(autouse=True)
def no_plans(postgres, db):
    connection.ensure_connection()
    prepared.Prepared.of(connection.connection)._forget()


def plans():
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement, prepare_time FROM pg_prepared_statements")
        return cursor.fetchall()


def test_values_come_back_as_they_went():
    values = ["Zoë's 100%s $1", b"\0\xff", -(2**63), True, None, [1, 2**40]]
    values += uuid4(), date(2026, 3, 1), datetime.now(UTC)
    for value in values * 2:
        assert sql.fetch("SELECT %s", [value]) == [(value,)]


def test_a_name_may_stand_twice_and_a_percent_sign_is_doubled():
    assert sql.fetch("SELECT %(a)s %% 4, %(b)s, %(a)s", {"b": "x", "a": 7, "unused": 0}) == [(3, "x", 7)]


def test_no_rows_may_come_before_some():
    statement = "SELECT n FROM generate_series(1, %s) n"
    assert [sql.fetch(statement, [last]) for last in (0, 2, 0, 1)] == [[], [(1,), (2,)], [], [(1,)]]


def test_one_plan_serves_numbers_of_any_size_and_outlasts_a_rollback():
    sql.fetch("SELECT %s", [1])
    (plan,) = plans()
    with transaction.atomic():
        sql.fetch("SELECT %s", [2**40])
        transaction.set_rollback(True)
    assert sql.fetch("SELECT %s", [70_000]) == [(70_000,)]
    assert plans() == [plan]


def test_there_are_never_more_than_so_many():
    for n in [*range(prepared.MOST_PLANS + 5), 0]:
        assert sql.fetch(f"SELECT {n} + %s", [1]) == [(n + 1,)]
    assert len(plans()) == 6


@pytest.mark.parametrize(
    ("statement", "value", "error"),
    [
        ("SELECT 1 / %s", 0, DataError),
        ("SELECT %s", "a\0b", DataError),
        ("SELECT %s FROM nowhere", 1, ProgrammingError),
        ("INSERT INTO tables_record (stream) VALUES (%s)", 1, IntegrityError),
    ],
)
def test_a_failure_is_djangos_each_time_and_the_connection_goes_on(statement, value, error):
    for _ in range(2):
        with pytest.raises(error), transaction.atomic():
            sql.fetch(statement, [value])
    assert sql.fetch("SELECT %s", [1]) == [(1,)]


def test_analyze_leaves_out_the_bulky_columns_and_none_that_is_indexed():
    found = sql.fetch("SELECT attrelid::regclass::text, attname FROM pg_attribute WHERE attstattarget = 0")
    left_out = {(table, column) for table, column in found if table in ("tables_record", "tables_round")}
    assert {("tables_record", "body"), ("tables_round", "lines")} <= left_out
    for model in Record, Round:
        with connection.cursor() as cursor:
            indexes = connection.introspection.get_constraints(cursor, model._meta.db_table).values()
        assert left_out.isdisjoint((model._meta.db_table, column) for one in indexes for column in one["columns"])


def test_a_rounds_own_entries_do_not_have_its_table_analysed_again():
    options = "SELECT relname, reloptions FROM pg_class WHERE relname IN ('tables_round', 'tables_table')"
    assert dict(sql.fetch(options)) == {
        "tables_round": ["autovacuum_analyze_scale_factor=10"],
        "tables_table": ["autovacuum_analyze_scale_factor=100"],
    }
