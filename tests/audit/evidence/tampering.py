"""What someone with the database or a bundle could do to it."""

from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, transaction

from tables.journal import encoding, guards
from tables.models import HOUSE, Casino, Record, Table
from tests.conftest import drop_guards


@contextmanager
def undone():
    """So that one casino serves for many edits."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def bodies(stream=1):
    return [bytes(record.body) for record in Record.objects.filter(stream=stream).order_by("seq")]


def chained(raws):
    """Each body with the hash that it would have."""
    head = encoding.GENESIS
    return [(raw, head := encoding.link(head, raw)) for raw in raws]


def store(rows, stream=1, *, mend_head=False):
    """Replace a stream by these bodies and hashes, numbered from 1, and put the triggers back."""
    drop_guards()
    Record.objects.filter(stream=stream).delete()
    for seq, (raw, hash) in enumerate(rows, 1):
        body = encoding.decode(raw)
        columns = {"kind": body.kind, "at": body.at, "day": body.day, "by": body.by, "round": body.facts.get("round")}
        Record.objects.create(stream=stream, seq=seq, body=raw, hash=hash, **columns)
    if mend_head and rows:
        (Casino if stream == HOUSE else Table).objects.filter(pk=stream).update(length=len(rows), head=rows[-1][1])
    guards.install(connection)


def members(path):
    with ZipFile(path) as bundle:
        return {name: bundle.read(name) for name in bundle.namelist()}


def repack(path, files, method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as bundle:
        for name, data in files.items():
            bundle.writestr(name, data)
    return path
