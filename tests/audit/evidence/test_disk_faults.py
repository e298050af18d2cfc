"""A seals' disk that is full, or gone: a trouble stands, backups go on, and sealing heals."""

import errno
import gc
import io
import os
import resource
import shutil
from contextlib import contextmanager
from importlib import import_module
from zipfile import ZipFile

import pytest
from django.apps import apps

from audit import nightly
from audit.evidence import keys, seal_files
from audit.evidence.bundle import write_bundle
from audit.evidence.files import keys_folder, seals_folder
from audit.evidence.seals import declare_seals_lost, seal_now
from audit.evidence.verdict import Broken, quietly
from audit.evidence.verify import verify_database
from audit.exports.files import heading
from audit.exports.order import read_order
from audit.formats import xlsx
from audit.models import NotedSeal
from audit.reports import REPORTS
from casino import cli
from payouts import Invalid
from tables import jobs, troubles
from tables.models import Job, Trouble
from tests.floor import WIN


def trouble():
    return " ".join(standing.text for standing in troubles.standing())


@pytest.fixture
def full_disk(monkeypatch):
    """While a seal is written, the kernel lets a file grow no more than `room` beyond the newest of the seals'."""
    append = seal_files.append

    @contextmanager
    def filled(room):
        def cramped(seal, line):
            usual = resource.getrlimit(resource.RLIMIT_FSIZE)
            size = sum(path.stat().st_size for path in seal_files.files()[-1:])
            resource.setrlimit(resource.RLIMIT_FSIZE, (size + room, usual[1]))
            try:
                append(seal, line)
            finally:
                resource.setrlimit(resource.RLIMIT_FSIZE, usual)

        with monkeypatch.context() as patched:
            patched.setattr(seal_files, "append", cramped)
            yield

    return filled


@contextmanager
def unmounted(away):
    shutil.move(seals_folder(), away / "seals")
    shutil.move(keys_folder(), away / "keys")
    yield
    (away / "seals").rename(seals_folder())
    (away / "keys").rename(keys_folder())


def test_a_full_disk_is_a_trouble_and_its_torn_line_does_no_harm(played, full_disk, tmp_path, capsys):
    played.deal(WIN)
    with full_disk(room=40):
        for _ in range(2):
            with pytest.raises(Broken, match=os.strerror(errno.EFBIG)):
                write_bundle(tmp_path / "bundle.zip")
        assert not seal_files.files()[-1].read_bytes().endswith(b"\n")
        assert f"Nothing is being sealed. {seals_folder()} cannot be used" in trouble()
        cli.run("report", ["hold", "--format", "csv", "--output", str(tmp_path / "hold.csv")])
        cli.run("backup", [str(tmp_path / "backup.zip")])
    assert "The newest records are not sealed" in capsys.readouterr().err
    assert "seals/000000000001.jsonl" in ZipFile(tmp_path / "backup.zip").namelist()
    assert (tmp_path / "hold.csv").stat().st_size

    assert verify_database([seal_now().key]).seals == 3
    assert (trouble(), Trouble.objects.count()) == ("", 1)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_workbook_that_fills_its_disk_fails_with_that_alone(floor):
    class Full(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    order = read_order("hold", "xlsx", {}, floor.auditor)
    sheet = REPORTS["hold"].sheet(order.query, quietly)
    with Full() as out, pytest.raises(OSError, match="No space"):
        xlsx.write(sheet, heading(order.query, floor.auditor), out)
    gc.collect()


def test_a_first_seal_that_fails_leaves_no_key(floor, full_disk):
    with full_disk(room=40), pytest.raises(Broken):
        seal_now()
    assert keys.held() == []
    assert seal_now().number == 1


def test_a_disk_that_goes_in_mid_seal_costs_no_key(played, monkeypatch, tmp_path, time):
    append = seal_files.append

    def unmounting(seal, line):
        seals_folder().rename(tmp_path / "away")
        append(seal, line)

    key = seal_now().key
    time.passes(days=1)
    monkeypatch.setattr(seal_files, "append", unmounting)
    with pytest.raises(Broken, match="cannot be used"):
        seal_now()
    assert keys.held() == [key]


def test_a_lock_that_cannot_be_taken_stops_sealing_but_no_backup(played, tmp_path):
    (seals_folder() / "lock").unlink()
    (seals_folder() / "lock").mkdir()
    cli.run("backup", [str(tmp_path / "backup.zip")])
    assert "its lock cannot be taken" in trouble()
    assert nightly.check()["intact"]


def test_sealing_waits_for_seals_and_keys_that_went_together(played, tmp_path):
    last = seal_now()
    played.deal(WIN)
    with unmounted(tmp_path):
        with pytest.raises(Broken, match="seal 2 was made"):
            seal_now()
        assert "The seals are missing" in trouble()
        assert nightly.check()["intact"] is False
        assert not seals_folder().exists()
        assert not keys_folder().exists()
    seal = seal_now()
    assert (seal.previous, seal.key, trouble()) == (last.hash, last.key, "")
    assert nightly.check()["intact"]


@pytest.mark.parametrize("kept", [0, 1])
def test_seals_that_are_gone_for_good_are_given_up_on_the_record(played, kept):
    with pytest.raises(Invalid, match="No seal is missing"):
        declare_seals_lost("Just in case", played.admin)
    if kept:
        seal_files.files()[0].write_bytes(next(seal_files.lines()))
    else:
        shutil.rmtree(seals_folder())
        shutil.rmtree(keys_folder())
    with pytest.raises(Broken, match="declare-loss --seals"):
        seal_now()
    cli.run("declare-loss", ["--seals", "--reason", "The disk burnt", "--by", "admin"])
    assert (seal_files.latest().seal.number, trouble()) == (kept + 1, "")
    (warning,) = verify_database(keys.held()).warnings
    assert f"declares seals {kept + 1} to 2 lost: 'The disk burnt'" in warning


def test_an_upgrade_learns_from_the_jobs_that_there_were_seals(played, tmp_path):
    NotedSeal.objects.all().delete()
    jobs.queue("audit.seal", "tick:60")
    Job.objects.filter(name="audit.seal").update(status="done", result={"seal": 2})
    import_module("audit.migrations.0005_noted_seal").note_the_last_seal(apps, None)
    with unmounted(tmp_path), pytest.raises(Broken, match="seal 2 was made"):
        seal_now()
    assert seal_now().number == 3


def test_a_line_that_was_read_before_it_was_changed_is_found_by_verification(played):
    seal_files.latest()
    (path,) = seal_files.files()
    path.write_bytes(path.read_bytes().replace(b'"number":1,', b'"number":7,'))
    assert "Seal 1" in nightly.check()["summary"][0]


def test_each_line_of_the_days_file_is_read_once(played, monkeypatch):
    read = []
    decode = seal_files._unchecked
    seal_files.latest()
    monkeypatch.setattr(seal_files, "_unchecked", lambda line: read.append(line) or decode(line))
    played.deal(WIN)
    seal_now()
    assert seal_files.latest() == seal_files.latest()
    assert read == list(seal_files.lines())[2:]
    assert seal_files.latest() == list(seal_files.states(seal_files.files()[-1]))[-1]
