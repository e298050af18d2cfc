"""Fails the first SQL statement of each act, then the second, and so on to its commit and beyond."""

import re
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch
from uuid import uuid4

from django.apps import apps
from django.db import OperationalError, connection, transaction
from django.db.backends.utils import CursorWrapper

from tables import tries
from tables.models import Feed, Record
from tests.drills.every_act import play_the_day, routes

WRITTEN = re.compile(r'\b(?:INSERT INTO|UPDATE|DELETE FROM) "?([a-z]+_\w+)')
KEPT_ON_PURPOSE = {"tables_lockout", "tables_tries", "seen_at"}
"""A try at a PIN is counted before it is checked, and a device is heard from, whatever becomes of the act."""
HEARD_FROM = 'UPDATE tables_device SET "seen_at" = %s WHERE id = %s'
"""The act goes on if this fails, as tests/casino/test_outages.py shows. So failing it would end the act's drill."""


class Statements:
    """Counts statements and commits, fails the nth, and notes which tables are written."""

    def __init__(self, nth=None):
        self.nth, self.count, self.written = nth, 0, set()

    @contextmanager
    def watching(self):
        """From below any of the product's own wrappers, which is where a real failure comes from."""
        with (
            patch.object(CursorWrapper, "_execute", self.around(CursorWrapper._execute)),
            patch.object(CursorWrapper, "_executemany", self.around(CursorWrapper._executemany)),
            patch.object(connection, "commit", partial(self.run, connection.commit)),
        ):
            yield self

    def around(self, execute):
        def watched(cursor, sql, *rest):
            if sql == HEARD_FROM:
                return execute(cursor, sql, *rest)
            self.written.update(set(WRITTEN.findall(sql)) - KEPT_ON_PURPOSE)
            return self.run(execute, cursor, sql, *rest)

        return watched

    def run(self, statement, *arguments):
        self.count += 1
        if self.count == self.nth:
            raise OperationalError("The drill failed this statement.")
        return statement(*arguments)


def contents(tables):
    models = [model for model in apps.get_models() if model._meta.db_table in tables]
    assert len(models) == len(tables), tables
    return {model._meta.db_table: _rows(model) for model in models}


def _rows(model):
    names = [field.attname for field in model._meta.concrete_fields if field.name not in KEPT_ON_PURPOSE]
    return list(
        model._default_manager.order_by("pk").values_list(*(["stream", "seq", "kind"] if model is Record else names))
    )


def outline(tables):
    """What two runs of one act agree on, since secrets and serial ids differ."""
    return {
        name: rows if name in (Record._meta.db_table, Feed._meta.db_table) else len(rows)
        for name, rows in tables.items()
    }


def rehearse(step, key):
    """The tables that the act writes, as it leaves them when nothing fails."""
    with transaction.atomic():
        with Statements().watching() as statements:
            response = step.send(key)
        assert response.status_code in (201, 202), (step.path, response.content)
        whole = contents(statements.written)
        transaction.set_rollback(True)
    return whole


def test_an_act_is_done_whole_or_not_at_all_whichever_statement_fails(time, live_floor, settings, monkeypatch):
    # The limit on tries is no part of any act.
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if name != "casino.web.throttle.limiting"]
    monkeypatch.setattr(tries, "FROM_ONE_SOURCE", 10_000)  # each signature that the drill fails is counted
    floor, drilled, failures = live_floor, set(), []

    def drill(step):
        whole = rehearse(step, key := str(uuid4()))
        last = before = contents(whole)
        assert outline(before) != outline(whole), f"{step.path} leaves no trace that this test can see."
        for nth in range(1, 200):
            with Statements(nth).watching() as statements:
                response = step.send(key)
            where, failed = f"{step.path}, statement {nth}", statements.count >= nth
            assert response.status_code in ((503,) if failed else (201, 202)), (where, response.content)
            assert statements.written <= whole.keys(), where
            if statements.written and (now := contents(whole)) != last:
                # Only its commit changes anything: once, and wholly. The failure may have come after that.
                assert last is before, f"{where}: it was done twice."
                assert outline(now) == outline(whole), f"{where}: it was half done."
                last = now
            if not failed:
                assert last is not before, f"{where}: it was acknowledged, and not done."
                drilled.add(step.route)
                return response.json()
            failures.append(where)
        raise AssertionError(f"{step.path} never came to its last statement.")

    play_the_day(floor, time, drill)
    assert {route.path for route in routes() - drilled} == set(), "Add these to tests/drills/every_act.py."
    print(f"{len(failures):,} statements were failed, in {len(drilled)} routes.")
    assert len(failures) > 5 * len(drilled) > 0
    assert floor.differences() == []
