"""A backup that is damaged, cut short or too large is refused, and changes nothing."""

from zipfile import ZipFile

import pytest

from casino import cli
from casino.commands import CommandError
from payouts import Invalid
from tables.models import Casino, Record
from tests.casino.deploy.small_casino import made_on_sqlite, repacked

RECORDS = "rows/tables_record.jsonl"


def test_damage_is_named_and_nothing_is_kept(transactional_db, tmp_path, settings):
    backup = made_on_sqlite()[0]
    whole = backup.read_bytes()
    with ZipFile(backup) as packed:
        records, manifest = packed.read(RECORDS), packed.read("manifest.json")
        key = next(info for info in packed.infolist() if info.filename.startswith("keys/"))
    first, second, *_ = records.splitlines(keepends=True)

    def refused(path, cause):
        with pytest.raises((Invalid, CommandError), match=cause):
            cli.run("restore", [str(path)])
        assert not Casino.objects.exists()
        assert not Record.objects.exists()
        assert not list(settings.PITBOOK_DATA.iterdir())

    at = key.header_offset + 30 + len(key.filename) + 40
    flipped = whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]
    for content in b"", b"SQLite format 3", whole[: len(whole) // 2], whole[:-30], flipped:
        (tmp_path / "bad.zip").write_bytes(content)
        refused(tmp_path / "bad.zip", "is damaged")
    for changes, cause in [
        ({"manifest.json": None}, "not a Pitbook backup"),
        ({"manifest.json": "[" * 100_000}, "not a backup"),
        ({"manifest.json": manifest.replace(b'"tables":"0', b'"tables":"9')}, "later version"),
        ({"manifest.json": manifest.replace(b'"hash"', b'"hush"')}, "tables are not those"),
        ({RECORDS: None}, "is missing"),
        ({RECORDS: records.removeprefix(first)}, "rows, and should have"),
        ({RECORDS: records.replace(second, b'["x"]\n')}, "damaged at line 2"),
        ({RECORDS: records.replace(second, first)}, "do not fit the database"),
        ({RECORDS: b"0" * (5 << 20)}, "too long"),
        ({key.filename: None}, "files of seals, keys and exports"),
        ({"exports/../../elsewhere": "x"}, "no part of one"),
        ({"exports/large": bytes(40 << 20)}, "zip bomb"),
    ]:
        refused(repacked(backup, tmp_path, changes), cause)

    # Unpacked and zipped again in a file manager, it is still the same backup.
    cli.run("restore", [str(repacked(backup, tmp_path, {".DS_Store": "x"}, prefix="My backup/"))])
    assert Record.objects.count() == len(records.splitlines())
