"""Writes a backup as of one moment, beside tables that are dealing."""

from contextlib import ExitStack, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db.models import Model

from audit import exports
from audit.evidence import journal_rows, seal_files
from audit.evidence.files import durably, keys_folder
from audit.evidence.manifest import MANIFEST
from audit.evidence.verdict import Progress
from casino.backup import rows
from casino.backup.contents import FILE, Manifest, Stored, member
from tables import clock
from tables.models import Casino, Table


def write(path: Path, progress: Progress) -> Manifest:
    migrations = rows.latest_migrations()
    models = rows.models_after(migrations.items())
    with durably(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as packed:
        with ExitStack() as moment:
            # No seal is made between the snapshot and these copies, so the seals say nothing that the rows lack.
            with seal_files.pause():
                moment.enter_context(journal_rows.snapshot())
                casino = Casino.objects.get()
                at = clock.now()
                seals = seal_files.files()
                _copy(packed, "seals", seals[-1:])
                _copy(packed, "keys", list(keys_folder().glob("*.key")))
            lengths = {stream: head.length for stream, head in journal_rows.heads().items()}
            codes = dict(Table.objects.values_list("id", "code"))
            tables = {name: _dump(packed, model, sum(lengths.values()), progress) for name, model in models.items()}
        _copy(packed, "seals", seals[:-1])  # only the last is ever added to
        _copy(packed, "exports", list(exports.folder().glob("*")))
        manifest = Manifest(
            backup=1,
            casino=casino.uid,
            name=casino.name,
            at=at,
            migrations=migrations,
            tables=tables,
            lengths=lengths,
            codes=codes,
            files=len(packed.namelist()) - len(tables),
        )
        packed.writestr(MANIFEST, msgspec.json.encode(manifest))
    return manifest


def _dump(packed: ZipFile, model: type[Model], records: int, progress: Progress) -> Stored:
    count = 0
    with packed.open(member(model._meta.db_table), "w", force_zip64=True) as file:
        for count, line in enumerate(rows.dump(model), 1):
            file.write(line)
            if not count % 5000:
                progress(count, max(count, records))
    return Stored(rows.columns(model), count)


def _copy(packed: ZipFile, folder: str, paths: list[Path]) -> None:
    for path in paths:
        name = f"{folder}/{path.name}"
        if FILE.fullmatch(name) and path.is_file():
            with suppress(FileNotFoundError):  # an export may be tidied away meanwhile
                packed.write(path, name)
