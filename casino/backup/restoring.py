"""Puts a checked backup into an empty database, and its files beside those that have survived."""

from collections.abc import Iterable
from pathlib import Path

from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from audit import exports
from audit.evidence import keys, signed, store
from audit.evidence.files import durably, keys_folder, seals_folder
from audit.evidence.signed import Loss, Seal
from audit.evidence.verdict import Broken, Progress
from casino import database
from casino.backup import losses, rows
from casino.backup.contents import Backup
from casino.commands import CommandError


def would_lose(backup: Backup) -> dict[int, Loss]:
    """What the seals here cover and the backup lacks. Raises `Broken` if they tell of another history."""
    if not (last := store.latest()):
        return {}
    advice = "Move them away, or point PITBOOK_SEALS at an empty folder."
    if last.seal.casino != backup.manifest.casino:
        raise Broken(f"The seals in {seals_folder()} are another casino's. {advice}")
    ours, theirs = store.lines(), (line + b"\n" for line in _seal_lines(backup, backup.files("seals/")))
    for number, (one, other) in enumerate(zip(ours, theirs, strict=False), 1):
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
        try:
            for table, model in backup.models.items():
                rows.load(model, backup.rows(table, progress))
            connection.check_constraints()
        except (DataError, IntegrityError, OverflowError) as error:
            cause = str(error).partition("\n")[0]  # the rest may quote a row
            raise CommandError(f"The backup's rows do not fit the database, so none were kept: {cause}") from None
        losses.declarer(by)
        with store.turn():
            _put_seals_and_keys(backup)
        for name in backup.files("exports/"):
            if not (path := exports.folder() / Path(name).name).exists():
                _put(backup, name, path)
    database.prepare()


def _put_seals_and_keys(backup: Backup) -> None:
    """Older seals never replace newer ones, and a key that was destroyed since does not come back."""
    names, here = backup.files("seals/"), store.latest()
    candidates = [here.seal] if here else []
    if lines := list(_seal_lines(backup, names[-1:])):
        candidates.append(signed.read(lines[-1], Seal, "The backup's last seal"))
    if not (newest := max(candidates, key=lambda seal: seal.number, default=None)):
        return
    for key in newest.key, newest.key_after:
        if (name := f"keys/{key}.key") in backup.packed.members and not keys.find(key):
            _put(backup, name, keys_folder() / Path(name).name)
    if not (here and here.seal == newest):
        for name in names:
            _put(backup, name, seals_folder() / Path(name).name)


def _seal_lines(backup: Backup, names: list[str]) -> Iterable[bytes]:
    return (line for name in names for line in backup.packed.lines(name))


def _put(backup: Backup, name: str, path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with durably(path) as file:
        file.writelines(backup.packed.blocks(name))
