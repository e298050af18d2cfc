"""Backs up and restores: across engines, beside dealing, and from before the last seal."""

import json
import shutil
import stat
from threading import Event
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import call_command

from audit import exports
from audit.evidence import keys, seal_files, seals
from audit.evidence.verdict import Broken
from audit.evidence.verify import verify_database
from casino import cli, database, startup
from casino.backup import rows
from casino.commands import CommandError
from tables.actions import people, shoes
from tables.actor import SYSTEM
from tables.models import Record, Staff
from tests.casino.deploy.small_casino import contents, made_on_sqlite, repacked
from tests.conftest import drop_guards
from tests.floor import WIN, Floor, at_once


def pitbook(name, *arguments):
    cli.run(name, list(map(str, arguments)))


def lose_the_database():
    drop_guards()
    call_command("flush", interactive=False)


def test_a_move_from_sqlite_keeps_every_hash_and_report(transactional_db):
    backup, before, _ = made_on_sqlite()
    pitbook("restore", backup)
    assert contents(before["auditor"]) == before
    assert before["reports"]["hold"][1]["fills"] == "500.00"
    assert not verify_database().warnings
    newcomer = people.save_staff(by=SYSTEM, username="new", name="New", badge="new", role="cashier")
    assert (newcomer, Staff.objects.count()) == (Staff.objects.latest("pk"), 9)  # the ids go on past the old ones
    assert seals.seal_now().number == 2


def test_a_backup_beside_dealing_and_sealing_is_whole(live_floor, tmp_path, settings):
    exports.folder().mkdir()
    (exports.folder() / "7-hold.csv").write_text("a report")
    done = Event()

    def until_done(work):
        while not done.wait(0.01):
            work()

    def back_up():
        try:
            pitbook("backup", tmp_path / "b.zip")
        finally:
            done.set()

    def deal():
        live_floor.deal(WIN)
        shoes.change_shoe("BJ1", by=live_floor.approved, reason="A test")

    assert at_once(lambda: until_done(deal), lambda: until_done(seals.seal_now), back_up) == [None] * 3
    key, records = seals.seal_now().key, Record.objects.count()
    lose_the_database()
    shutil.rmtree(settings.PITBOOK_DATA)
    pitbook("restore", tmp_path / "b.zip")
    assert 0 < verify_database([key]).records < records
    assert keys.held() == [key]
    assert (exports.folder() / "7-hold.csv").read_text() == "a report"
    for path in tmp_path / "b.zip", *settings.PITBOOK_DATA.glob("keys/*"):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_backup_older_than_the_last_seal_needs_a_signed_reason(live_floor, tmp_path):
    pitbook("backup", backup := tmp_path / "b.zip")
    old_key, kept = seals.seal_now().key, live_floor.table().length
    live_floor.deal(WIN)
    last, sealed = seals.replace_key(), live_floor.table().length
    lose_the_database()
    with pytest.raises(CommandError, match=rf"{kept + 1} to {sealed} of stream 1 \(table BJ1\), 7 in all"):
        pitbook("restore", backup)
    with pytest.raises(CommandError, match="No administrator or auditor"):
        pitbook("restore", backup, "--reason", "Disk failed", "--by", "dealer")
    assert not database.holds_casino()
    assert seal_files.latest().seal == last

    pitbook("restore", backup, "--reason", "Disk failed", "--by", "admin")
    seal = seal_files.latest().seal
    assert (seal.previous, seal.reason, seal.by) == (last.hash, "Disk failed", live_floor.admin.id)
    assert keys.held() == [last.key]
    live_floor.deal(WIN)
    assert any("Disk failed" in warning for warning in verify_database([old_key]).warnings)


def test_an_older_database_put_back_by_hand_does_not_start(live_floor, tmp_path, settings):
    pitbook("backup", tmp_path / "b.zip")
    live_floor.deal(WIN)
    seals.seal_now()
    startup.check()
    lose_the_database()
    real, settings.PITBOOK_DATA = settings.PITBOOK_DATA, tmp_path / "elsewhere"
    pitbook("restore", tmp_path / "b.zip")
    settings.PITBOOK_DATA = real
    with pytest.raises(CommandError, match=r"older than its seals.*7 in all.*declare-loss"):
        startup.check()
    pitbook("declare-loss", "--reason", "Last night's copy")
    startup.check()


def test_a_seal_cut_off_by_a_power_failure_does_not_spoil_a_backup(live_floor, tmp_path):
    last = seals.seal_now()
    with seal_files.files()[-1].open("ab") as file:
        file.write(b'{"signature":"12')
    pitbook("backup", tmp_path / "b.zip")
    live_floor.deal(WIN)
    seals.seal_now()
    lose_the_database()
    pitbook("restore", tmp_path / "b.zip", "--reason", "Power failed")
    assert verify_database([last.key]).warnings


def test_nothing_is_overwritten(live_floor, tmp_path, settings):
    pitbook("backup", backup := tmp_path / "b.zip")
    with pytest.raises(CommandError, match="there already"):
        pitbook("backup", backup)
    with pytest.raises(CommandError, match="holds a casino"):
        pitbook("restore", backup)
    shutil.rmtree(settings.PITBOOK_DATA / "seals")
    seals.declare_seals_lost("A test", SYSTEM)
    lose_the_database()
    with pytest.raises(Broken, match="part from the backup's at seal 1"):
        pitbook("restore", backup)
    with pytest.raises(Broken, match="another casino's"):
        pitbook("restore", made_on_sqlite()[0])
    assert not database.holds_casino()


def test_a_backup_from_before_a_migration_is_migrated(transactional_db, tmp_path):
    Floor.with_open_table().deal(WIN)
    pitbook("backup", tmp_path / "b.zip")
    with ZipFile(tmp_path / "b.zip") as packed:
        manifest = json.loads(packed.read("manifest.json"))
    del manifest["migrations"]["audit"]
    later = {f"rows/{name}.jsonl": None for name in manifest["tables"] if name.startswith("audit_")}
    manifest["tables"] = {name: table for name, table in manifest["tables"].items() if name.startswith("tables_")}
    lose_the_database()
    pitbook("restore", repacked(tmp_path / "b.zip", tmp_path, later | {"manifest.json": json.dumps(manifest)}))
    database.require_casino()
    assert verify_database().records == Record.objects.count() > 0


def test_every_table_of_ours_is_backed_up():
    left_out = {model._meta.db_table for model in apps.get_models()} - set(
        rows.models_after(rows.latest_migrations().items())
    )
    assert {name for name in left_out if not name.startswith(("auth_", "django_"))} == set()
