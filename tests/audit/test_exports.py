"""Exports: asked for, made by a job, recorded, and downloaded by those who may."""

from datetime import date
from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from audit import exports
from audit.evidence import files, seal_files
from audit.formats import pdf
from audit.reports import REPORTS
from tables import jobs
from tables.actions import people
from tables.journal import encoding
from tables.models import Job, Record
from tests.floor import WIN

OPERATING = {
    "hold",
    "expected",
    "penetration",
    "rounds",
    "slips",
    "dealers",
    "players",
    "cash",
    "markers",
    "card-changes",
    "side-bets",
    "occupancy",
}
MAY_READ = {
    "auditor": {*REPORTS, "bundle"},
    "pit": OPERATING,
    "cashier": {"slips"},
    "admin": {"access"},
    "dealer": set(),
}


def work():
    for job in Job.objects.filter(name=exports.JOB):
        jobs.run(job.pk, exports.make)


def exported():
    return [encoding.decode(record.body) for record in Record.objects.filter(kind="exported").order_by("seq")]


def made(api, **body):
    id = api.post("exports", body).json()["id"]
    work()
    return api.get(f"exports/{id}").json()


def download(api, export):
    answer = api.get(f"exports/{export['id']}/file")
    assert answer.status_code == 200
    return b"".join(answer.streaming_content)


def test_an_export_is_sealed_made_recorded_and_downloaded(floor):
    floor.deal(WIN)
    api = floor.api("pit")
    asked = api.post("exports", {"report": "rounds", "format": "pdf", "from": "2026-03-10", "person": "dealer"})
    assert asked.status_code == 201
    path = f"exports/{asked.json()['id']}"
    assert api.get(path).json()["status"] == "waiting"
    assert api.get(f"{path}/file").json()["code"] == "not_ready"
    work()
    export = api.get(path).json()
    assert (export["status"], export["progress"], export["file_name"]) == ("done", 100, "rounds-2026-03-10.pdf")
    file, (record,) = download(api, export), exported()
    assert sha256(file).hexdigest() == export["sha256"] == record.facts["sha256"]
    assert (record.by, record.facts["filters"]) == (
        floor.pit.id,
        {"from": "2026-03-10", "person": str(floor.dealer.id)},
    )
    text = PdfReader(BytesIO(file)).pages[0].extract_text()
    for words in seal_files.latest().seal.hash, "Test Casino", "by Test pit", "from 2026-03-10, person Test dealer":
        assert words in text
    assert api.get("exports").json() == [export]


def test_the_same_key_gives_the_same_export(floor):
    api, body = floor.api("auditor"), {"report": "trail", "format": "csv", "round": 1}
    first, again = (api.post("exports", body, key="once") for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())
    assert api.post("exports", {**body, "format": "pdf"}, key="once").json()["code"] == "key_reused"
    assert Job.objects.filter(name=exports.JOB).count() == 1


def test_csv_may_be_had_with_semicolons(floor):
    api = floor.api("pit")
    export = made(api, report="hold", format="csv-semicolon")
    assert export["file_name"] == "hold-semicolon.csv"
    assert "\r\nBJ1;20000,00;0,00;" in download(api, export).decode("utf-8-sig")


def test_a_job_that_runs_twice_makes_one_file(floor):
    made(floor.api("auditor"), report="hold", format="xlsx")
    Job.objects.update(status=Job.Status.WAITING)
    work()
    assert len(exported()) == len(list(exports.folder().iterdir())) == 1


def test_one_set_of_roles_governs_reports_exports_and_downloads(floor):
    everything = {name: made(floor.api("auditor"), report=name) for name in MAY_READ["auditor"]}
    for who, readable in MAY_READ.items():
        api = floor.api(who)
        for name, export in everything.items():
            answers = [api.get(f"exports/{export['id']}"), api.post("exports", {"report": name})]
            answers += [api.get(f"reports/{name}")] if name != "bundle" else []
            assert {answer.status_code for answer in answers} == ({200, 201} if name in readable else {403})
            if name in readable:
                download(api, export)
            else:
                assert api.get(f"exports/{export['id']}/file").status_code == 403
        if readable:
            assert {export["report"] for export in api.get("exports").json()} == readable
            assert {report["name"] for report in api.get("reports").json()} == readable - {"bundle"}


def test_a_role_that_is_lost_meanwhile_fails_the_export(floor):
    id = floor.api("pit2").post("exports", {"report": "hold"}).json()["id"]
    people.save_staff(floor.pit2.id, by=floor.admin, role="cashier")
    work()
    assert "may no longer read" in floor.api("auditor").get(f"exports/{id}").json()["error"]


def test_the_bundle_is_an_export_too(floor):
    api = floor.api("auditor")
    export = made(api, report="bundle", to="2026-03-10")
    assert export["file_name"] == "bundle-2026-03-10.zip"
    assert ZipFile(BytesIO(download(api, export))).testzip() is None
    assert exported()[0].facts["seal"] == export["seal"] == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"report": "hld"}, "Did you mean"),
        ({"report": "hold", "format": "zip"}, "no format for hold"),
        ({"report": "bundle", "table": "BJ1"}, "no filter"),
        ({"report": "hold", "to": "soon"}, "not a gaming day"),
        ({"report": "hold", "table": ["BJ1"]}, "table"),
    ],
)
def test_a_bad_request_is_named_and_leaves_no_record(floor, body, cause):
    answer = floor.api("auditor").post("exports", body)
    assert (answer.status_code, cause in answer.json()["detail"]) == (400, True)
    assert not Record.objects.filter(kind="export_asked").exists()


def test_a_report_too_long_for_a_pdf_is_refused_and_leaves_no_file(floor, monkeypatch):
    monkeypatch.setattr(pdf, "MOST_ROWS", 5)
    export = made(floor.api("auditor"), report="trail", format="pdf")
    assert (export["status"], "a PDF takes 5" in export["error"]) == ("failed", True)
    assert (exported(), list(exports.folder().iterdir())) == ([], [])


def test_a_file_that_was_changed_or_removed_is_not_handed_out(floor):
    api = floor.api("auditor")
    path = f"exports/{made(api, report='hold', format='csv')['id']}/file"
    (file,) = exports.folder().iterdir()
    file.write_text("table\nBJ1\n")
    assert api.get(path).json()["code"] == "file_changed"
    file.unlink()
    assert api.get(path).status_code == 404


def test_without_the_signing_key_a_report_is_made_and_says_it_has_no_seal(floor):
    api = floor.api("auditor")
    made(api, report="hold")
    files.keys_folder().rename(files.keys_folder().with_name("moved"))
    export = made(api, report="hold", format="pdf")
    assert export["seal"] is None
    assert "Seal: none" in PdfReader(BytesIO(download(api, export))).pages[0].extract_text()


def test_the_days_pack_is_filed_once(floor):
    floor.deal(WIN)
    pack = exports.file_pack(date(2026, 3, 10))
    work()
    assert exports.file_pack(date(2026, 3, 10)) == pack
    work()
    listed = floor.api("auditor").get("exports").json()
    assert {(export["status"], export["pack"]) for export in listed} == {("done", "2026-03-10")}
    assert len({export["file_name"] for export in listed}) == len(exported()) == len(pack) == 7
