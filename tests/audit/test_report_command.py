"""`pitbook report` and `pitbook rebuild`, and the jobs behind them in a real worker."""

import json
import sys
from hashlib import sha256

import pytest

from casino import cli
from casino.commands import CommandError
from payouts import Invalid
from tables.journal import encoding
from tables.models import Record
from tests.floor import WIN
from tests.services import wait_for


def report(*arguments):
    cli.run("report", list(map(str, arguments)))


def hashes():
    return [encoding.decode(row.body).facts["sha256"] for row in Record.objects.filter(kind="exported")]


def test_json_goes_to_standard_output_unrecorded(floor, capsys):
    floor.deal(WIN)
    report("hold", "--by", "table", "--from", "2026-03-10")
    before = json.loads(capsys.readouterr().out)
    assert (before["total"]["win"], hashes()) == ("-10.00", [])
    cli.run("rebuild", [])
    report("hold")
    assert json.loads(capsys.readouterr().out) == before


def test_piped_csv_is_recorded_as_it_was_sent(floor, capsysbinary):
    report("hold", "--format", "csv")
    sent = capsysbinary.readouterr().out
    assert (sent[:6], hashes()) == (b"table,", [sha256(sent).hexdigest()])


@pytest.mark.parametrize(
    ("name", "start"), [("a.PDF", b"%PDF"), ("a.xlsx", b"PK"), ("a.csv", b"\xef\xbb"), ("a", b"{")]
)
def test_a_file_takes_its_format_from_its_name_and_is_recorded(floor, tmp_path, name, start):
    report("hold", "--output", tmp_path / name)
    (file,) = tmp_path.iterdir()
    assert file.read_bytes().startswith(start)
    assert hashes() == [sha256(file.read_bytes()).hexdigest()]


def test_a_binary_format_is_not_sent_to_a_terminal(floor, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    with pytest.raises(CommandError, match="not for a terminal"):
        report("hold", "--format", "pdf")


def test_a_failure_leaves_the_old_file_as_it_was(floor, tmp_path, monkeypatch):
    (old := tmp_path / "trail.pdf").write_text("Yesterday's")
    monkeypatch.setattr("audit.formats.pdf.MOST_ROWS", 1)
    with pytest.raises(Invalid, match="a PDF takes 1"):
        report("trail", "--output", old)
    for output, cause in (tmp_path, "not a file"), (tmp_path / "no" / "a.csv", "no folder"):
        with pytest.raises(CommandError, match=cause):
            report("hold", "--output", output)
    assert ([file.read_text() for file in tmp_path.iterdir()], hashes()) == (["Yesterday's"], [])


def test_a_real_worker_makes_an_export(site):
    site.init()
    token = site.run("token", "admin").stdout.strip()
    site.start("serve")
    status, asked = site.request("/api/v1/exports", token, {"report": "access", "format": "pdf"})
    assert status == 201
    path = f"/api/v1/exports/{asked['id']}"
    digest = wait_for(
        lambda: site.request(path, token)[1]["status"] == "done" and site.request(path, token)[1]["sha256"]
    )
    assert sha256(site.request(f"{path}/file", token)[1]).hexdigest() == digest
