"""Puts a checked backup into an empty database, and its files beside those that have survived."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from audit import exports
from audit.evidence import keys, seal_files
from audit.evidence.files import durably, keys_folder, seals_folder
from audit.evidence.signed import Loss
from audit.evidence.verdict import Broken, Progress
from casino import database
from casino.backup import losses, rows
from casino.backup.contents import Backup
from casino.commands import CommandError
from tables import waits
from tables.models import ClockWatch


def would_lose(backup: Backup) -> dict[int, Loss]:
    """What the seals here cover and the backup lacks. Raises `Broken` if they tell of another history."""
    last = seal_files.latest()
    if not last:
        return {}
    advice = "Move them away, or point PITBOOK_SEALS at an empty folder."
    if last.seal.casino != backup.manifest.casino:
        raise Broken(f"The seals in {seals_folder()} are another casino's. {advice}")
    for number, (one, other) in enumerate(zip(seal_files.lines(), _seal_lines(backup), strict=False), 1):
        if one != other:
            raise Broken(f"The seals in {seals_folder()} part from the backup's at seal {number}. {advice}")
    kept = {stream: backup.manifest.lengths.get(stream, 0) for stream in last.heads}
    return {
        stream: Loss(kept[stream], head.length) for stream, head in last.heads.items() if head.length > kept[stream]
    }


def restore(backup: Backup, by: str | None, progress: Progress) -> None:
    """The files go in before the rows are committed, so that a restore which is cut short can be run again."""
    database.make_folder()
    MigrationExecutor(connection).migrate([(app, backup.manifest.migrations.get(app)) for app in rows.APPS])
    with transaction.atomic():
        waits.take_its_time()
        try:
            for table, model in backup.models.items():
                rows.load(model, backup.rows(table, progress))
            connection.check_constraints()
        except (DataError, IntegrityError, OverflowError) as error:
            cause = str(error).partition("\n")[0]  # the rest may quote a row
            raise CommandError(f"The backup's rows do not fit the database, so none were kept: {cause}") from None
        losses.declarer(by)
        with seal_files.turn():
            _put_seals_and_keys(backup)
        for name in backup.files("exports/"):
            path = exports.folder() / Path(name).name
            if not path.exists():
                _put(backup, name, path)
    database.prepare()
    ClockWatch.objects.all().delete()  # the backup's age is no leap of the clock in mid-play


def _put_seals_and_keys(backup: Backup) -> None:
    """Older seals never replace newer ones, and a key that was destroyed since does not come back."""
    names = backup.files("keys/") + backup.files("seals/")
    here = seal_files.latest()
    if here and here.seal.number >= sum(1 for _ in _seal_lines(backup)):
        needed = {f"keys/{key}.key" for key in (here.seal.key, here.seal.key_after) if not keys.find(key)}
        names = [name for name in names if name in needed]
    for name in names:
        folder = keys_folder() if name.startswith("keys/") else seals_folder()
        _put(backup, name, folder / Path(name).name)


def _seal_lines(backup: Backup) -> Iterator[bytes]:
    """As in the seals' folder, a last line without its end is a write that never finished."""
    for name in backup.files("seals/"):
        left = sum(block.count(b"\n") for block in backup.packed.blocks(name))
        yield from (line + b"\n" for line in islice(backup.packed.lines(name), left))


def _put(backup: Backup, name: str, path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with durably(path) as file:
        file.writelines(backup.packed.blocks(name))
