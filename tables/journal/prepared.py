"""Statements that PostgreSQL plans once for a connection, and that are sent by psycopg's own wrapper of libpq.

Its cursors cost as much again as the exchange does, and drop every plan at each rollback, which a refusal makes.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, cast

from psycopg import Connection, abc
from psycopg.adapt import AdaptersMap, PyFormat, Transformer
from psycopg.errors import error_from_result
from psycopg.generators import execute
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGresult
from psycopg.types.numeric import Int8BinaryDumper

MOST_PLANS = 200
"""On one connection. Most statements come again and again, but those of a long run of records may each differ."""
_PLACEHOLDER = re.compile(r"%%|%s|%\((\w+)\)s")
_SUCCESS = (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK)


class Prepared:
    """A cursor for one connection, with only what `sql` uses of one."""

    def __init__(self, connection: Connection[Any]) -> None:
        connection.prepare_threshold = None  # or psycopg might drop these plans with its own
        self.connection = connection
        self.adapters = AdaptersMap(connection.adapters)
        self.adapters.register_dumper(int, Int8BinaryDumper)  # each narrower type would need a plan of its own
        self._statements: dict[str, _Statement] = {}
        self._plans = 0
        self._rows: list[tuple[Any, ...]] = []

    @classmethod
    def of(cls, connection: Connection[Any]) -> "Prepared":
        if "pitbook_prepared" not in vars(connection):
            vars(connection)["pitbook_prepared"] = cls(connection)
        return cast(Prepared, vars(connection)["pitbook_prepared"])

    def execute(self, text: str, values: Sequence[Any] | Mapping[str, Any]) -> None:
        if self._plans >= MOST_PLANS or len(self._statements) >= MOST_PLANS:
            self._forget()
        statement = self._statements.get(text)
        if not statement:
            statement = self._statements[text] = _Statement(text, Transformer(self))
        adapter = statement.adapter
        in_order = [values[name] for name in statement.names] if isinstance(values, Mapping) else values
        dumped = adapter.dump_sequence(in_order, statement.any_formats)
        plan = statement.plans.get(adapter.types) or self._plan(statement)
        self.connection.pgconn.send_query_prepared(plan, dumped, adapter.formats)
        self._rows = statement.rows_of(self._result(), plan)

    def fetchall(self) -> list[tuple[Any, ...]]:
        rows, self._rows = self._rows, []
        return rows

    def _plan(self, statement: "_Statement") -> bytes:
        """For the types of the values that were last dumped."""
        self._plans += 1
        name = f"pitbook_{self._plans}".encode()
        self.connection.pgconn.send_prepare(name, statement.numbered, statement.adapter.types)
        self._result()
        statement.plans[statement.adapter.types] = name
        return name

    def _forget(self) -> None:
        self._statements.clear()
        self.connection.execute("DEALLOCATE ALL")
        self._plans = 0

    def _result(self) -> PGresult:
        result: PGresult = self.connection.wait(execute(self.connection.pgconn))[0]
        if result.status not in _SUCCESS:
            raise error_from_result(result)
        return result


class _Statement:
    def __init__(self, text: str, adapter: abc.Transformer) -> None:
        self.adapter = adapter
        self.plans: dict[tuple[int, ...] | None, bytes] = {}
        self.names = [found[1] for found in _PLACEHOLDER.finditer(text) if found[0] != "%%"]
        self.any_formats = [PyFormat.AUTO] * len(self.names)
        numbers = count(1)
        self.numbered = _PLACEHOLDER.sub(lambda found: "%" if found[0] == "%%" else f"${next(numbers)}", text).encode()
        self._loaded_for = b""  # the plan whose columns the adapter knows

    def rows_of(self, result: PGresult, plan: bytes) -> list[tuple[Any, ...]]:
        if not result.ntuples:
            return []
        self.adapter.set_pgresult(result, set_loaders=plan != self._loaded_for)
        self._loaded_for = plan
        rows = self.adapter.load_rows(0, result.ntuples, tuple)
        self.adapter.set_pgresult(None, set_loaders=False)
        return rows
