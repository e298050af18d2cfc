"""The triggers by which the database itself refuses to change or remove a record."""

from typing import Any

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

_ABORT = "BEGIN SELECT RAISE(ABORT, 'The journal is append-only'); END"
_REFUSE = "EXECUTE FUNCTION journal_refuse()"

TRIGGERS = {
    "sqlite": {
        "journal_no_update": f"BEFORE UPDATE ON tables_record {_ABORT}",
        "journal_no_delete": f"BEFORE DELETE ON tables_record {_ABORT}",
        # INSERT OR REPLACE deletes without firing the trigger above.
        "journal_no_replace": f"""BEFORE INSERT ON tables_record
            WHEN EXISTS (SELECT 1 FROM tables_record WHERE stream = NEW.stream AND seq = NEW.seq)
              OR EXISTS (SELECT 1 FROM tables_record WHERE "key" = NEW."key")
              OR EXISTS (SELECT 1 FROM tables_record WHERE rowid = NEW.rowid) {_ABORT}""",
    },
    "postgresql": {"journal_no_change": f"BEFORE UPDATE OR DELETE OR TRUNCATE ON tables_record {_REFUSE}"},
}
_FUNCTION = """CREATE OR REPLACE FUNCTION journal_refuse() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'The journal is append-only'; END $$"""
_PRESENT = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'tables_record'",
    "postgresql": "SELECT tgname FROM pg_trigger WHERE tgrelid = 'tables_record'::regclass AND tgenabled <> 'D'",
}


def missing(connection: BaseDatabaseWrapper) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(_PRESENT[connection.vendor])
        present = {name for (name,) in cursor.fetchall()}
    return [name for name in TRIGGERS[connection.vendor] if name not in present]


def install(connection: BaseDatabaseWrapper) -> None:
    with connection.cursor() as cursor:
        for name in missing(connection):
            create = "CREATE"
            if connection.vendor == "postgresql":
                cursor.execute(_FUNCTION)
                create = "CREATE OR REPLACE"
            cursor.execute(f"{create} TRIGGER {name} {TRIGGERS[connection.vendor][name]}")


def install_after_migrating(using: str, **_: Any) -> None:
    """Not a migration, because SQLite drops a table's triggers whenever a later one rebuilds it."""
    if "tables_record" in connections[using].introspection.table_names():
        install(connections[using])
