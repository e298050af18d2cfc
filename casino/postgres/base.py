"""Limits lock waits and abandoned transactions, at no cost in round trips, with or without a pooler in between."""

from typing import Any

import psycopg
from django.conf import settings
from django.db.backends.postgresql import base, schema
from psycopg.pq import TransactionStatus

from casino.postgres.silence import Watched, connect
from tables import waits

STATEMENT_WAITS = f"lock_timeout = {round(waits.IN_A_REQUEST * 1000)}"
"""For a statement outside any transaction."""
BY_INDEX = "random_page_cost = 1.1"
"""PostgreSQL's default is for spinning disks. By it, taps and polls would scan all the tokens, staff and sittings."""
FINDS_A_LOST_SERVER = {"keepalives_idle": 5, "keepalives_interval": 2, "keepalives_count": 5, "connect_timeout": 5}


class PooledCursor(psycopg.ClientCursor[Any]):
    """A pooler keeps no setting from one transaction to the next, so a lone statement brings its own."""

    def execute(self, query: Any, *args: Any, **kwargs: Any) -> Any:
        alone = self.connection.info.transaction_status == TransactionStatus.IDLE
        if not (alone and str(query).startswith(("SELECT", "INSERT", "UPDATE", "DELETE", "WITH"))):
            return super().execute(query, *args, **kwargs)
        super().execute(f"SET LOCAL {STATEMENT_WAITS}; {query}", *args, **kwargs)
        self.nextset()
        return self


class SchemaEditor(schema.DatabaseSchemaEditor):
    def __enter__(self) -> Any:
        super().__enter__()
        if self.atomic_migration:
            waits.take_its_time()
        return self


class DatabaseWrapper(base.DatabaseWrapper):
    SchemaEditorClass = SchemaEditor
    is_pooled = False
    """Whether each transaction may go to another session, as behind PgBouncer."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Watched:
        connection = connect(FINDS_A_LOST_SERVER | conn_params)
        # A pooler greets its client with a process id of its own making.
        self.is_pooled = connection.execute("SELECT pg_backend_pid()").fetchone() != (connection.info.backend_pid,)
        connection.question.is_pooled = self.is_pooled
        if self.is_pooled:
            connection.cursor_factory = PooledCursor
        else:
            connection.execute(f"SET {STATEMENT_WAITS}; SET {BY_INDEX}")
        return connection

    def _start_transaction_under_autocommit(self) -> None:
        begin = (
            f"BEGIN; SET LOCAL lock_timeout = {round(waits.longest() * 1000)};"
            f" SET LOCAL idle_in_transaction_session_timeout = {round(settings.PITBOOK_ABANDONED_AFTER * 1000)}"
        )
        with self.wrap_database_errors:
            self.connection.execute(begin)

    def chunked_cursor(self) -> Any:
        """Outside a transaction, a pooler would look for the cursor's rows in another session."""
        self.ensure_connection()
        if self.is_pooled and self.connection.info.transaction_status == TransactionStatus.IDLE:
            return self.cursor()
        return super().chunked_cursor()

    def is_usable(self) -> bool:
        """It asks the server nothing: one that has hung up has left its last words on the socket, and then the end."""
        try:
            self.connection.pgconn.consume_input()
            self.connection.pgconn.consume_input()
        except psycopg.Error:
            return False
        return self.connection.pgconn.transaction_status in (TransactionStatus.IDLE, TransactionStatus.INTRANS)
