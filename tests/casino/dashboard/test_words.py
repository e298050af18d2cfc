"""No page, printed report or sentence shows an inner name, a program's amount or UTC, whatever has been done."""

from argparse import Namespace
from urllib.parse import parse_qsl, urljoin, urlsplit
from zoneinfo import ZoneInfo

import pytest
from django.test import Client
from django.urls import resolve
from django.utils import timezone

from audit.evidence.seals import seal_now
from audit.exports.files import heading
from audit.formats.pdf.grid import lay_out
from audit.reports import REPORTS
from audit.reports.phrases import Names
from audit.reports.retelling import retold
from casino.commands import verify
from casino.templatetags.dashboard import in_local_time
from tables import wording
from tables.actor import SYSTEM, Role
from tables.facts.exports import ExportAsked
from tables.journal import encoding
from tables.models import Record, Staff
from tests.audit.report_json import rows
from tests.audit.test_trail import sample_facts
from tests.casino.dashboard.reading import PROSE, Reading, faults
from tests.drills.every_act import play_the_day
from tests.floor import WIN, Floor

ZONE = "America/New_York"
UTC_CLOCK = "20:37"  # when it is 16:37 there
DAYS = {"from": "2026-03-10", "to": "2026-03-11"}
NOT_PAGES = ("/api/", "/static/", "/tablet")


def send(step):
    answer = step.send()
    assert answer.status_code in (201, 202), answer.json()
    return answer.json()


def pages():
    """Each role follows links from its home, to one page of each kind."""
    seen = set()
    reports = [f"/reports/{name}?from={DAYS['from']}&to={DAYS['to']}&wide=1" for name in REPORTS]
    for role in sorted(Role.values, key=lambda role: role != Role.AUDITOR):
        client = Client()
        client.force_login(Staff.objects.filter(role=role, is_active=True).earliest("id"))
        waiting = [*reports, "/"]
        for address in waiting:
            if (kind := kind_of(address, role)) in seen:
                continue
            seen.add(kind)
            page = client.get(address, follow=True)
            if page["Content-Type"].startswith("text/html"):
                reading = Reading(page.text)
                yield f"{role} at {address}", reading.text
                links = (urljoin(page.request["PATH_INFO"], link) for link in reading.links)
                waiting += [link for link in links if link.startswith("/") and not link.startswith(NOT_PAGES)]


def kind_of(address, role):
    parts = urlsplit(address)
    match = resolve(parts.path)
    if match.url_name in ("report", "round", "period"):
        return parts.path
    return role, match.route, dict(parse_qsl(parts.query)).get("view")


def printed_reports():
    for name, report in REPORTS.items():
        grid = lay_out(report.sheet_at_once(report.query(DAYS)), ZoneInfo(ZONE), room=100_000)
        yield f"{name} in a PDF", " ".join(line for row in grid.rows for cell in row for line in cell)


def sentences():
    names = Names()
    facts = [encoding.decode(body).fact for body in Record.objects.values_list("body", flat=True)]
    for fact in *facts, *sample_facts():
        yield fact.kind, retold(fact, names)


def test_after_every_act(db, time):
    time.passes(minutes=37)
    play_the_day(Floor.with_open_table(time_zone=ZONE), time, send)
    texts = [*pages(), *printed_reports(), *sentences()]
    assert {"admin at /admin/tables/token/", "cashier at /cage/book", "auditor at /trail"} < dict(texts).keys()
    found = [f"{where}: {fault}" for where, text in texts for fault in faults(text.replace(UTC_CLOCK, "UTC"))]
    assert not found, "\n".join(found)


def test_programs_keep_the_released_words(floor, visit):
    floor.deal("TS 9D TH")
    floor.enter("dead:1", by=floor.approved)
    assert rows("exceptions", "kind", "text") == [("dead_hand", "dead:1")]
    assert "shuffle cut_card" in rows("trail", "text", kind="table_changed")[0][0]
    for path in "/exceptions", "/reports/exceptions", "/reports/trail?kind=entered":
        assert "Entered seat 1's hand as dead" in Reading(visit("auditor", path).text).text
    trail = visit("auditor", "/trail?kind=table_changed").text
    assert "bets of 5.00 to 500.00; side bets of 1.00 to 100.00; hands are entered; shuffled when the cut card" in trail
    assert "an edge of 1 % and 70 rounds" in visit("auditor", "/reports/trail?kind=table_changed").text


def test_a_field_is_named_for_programs_and_for_people(floor):
    problem = floor.api("pit").post("tables/BJ1/limits", {"min_bet": "9000"}).json()
    cause = "The minimum cannot be above the maximum."
    assert problem["detail"] == f"min_bet: {cause}"
    assert problem["errors"] == [{"field": "min_bet", "label": "Minimum bet", "detail": cause}]


def test_a_signature_left_blank_is_asked_for_in_words(floor):
    floor.deal(WIN)
    for approval in {"summary": "Void round 1."}, {"badge": "201"}:
        problem = floor.api("dealer").post("tables/BJ1/rounds/1/void", {"reason": "Misdeal", "approval": approval})
        assert problem.json()["errors"][0]["detail"] == "The one who signs gives both a badge and a PIN."


def test_a_files_heading_and_its_record_give_the_filters_in_words(db):
    Floor.with_open_table(time_zone=ZONE)
    query = REPORTS["trail"].query({"omit": "play"})
    lines = dict(heading(query, SYSTEM).lines)
    assert lines["Covers"].endswith(", leaving out bets and cards")
    assert lines["Units"].endswith("times in America/New York")
    asked = ExportAsked(report="trail", format="pdf", filters=query.given)
    assert "leaving out bets and cards" in retold(asked, Names())


def test_the_verify_command_gives_the_casinos_time(db, time, capsys):
    time.passes(minutes=37)
    Floor.with_open_table(time_zone=ZONE)
    seal_now()
    verify.run(Namespace(bundle=None, key=[]))
    assert "of 2026-03-10 16:37:00, with the hash" in capsys.readouterr().out


def test_a_verdicts_time_is_the_casinos():
    with timezone.override(ZONE):
        assert in_local_time("Seal 2, of 2026-03-10 20:37:00 UTC, is.") == "Seal 2, of 2026-03-10 16:37:00, is."


@pytest.mark.parametrize(("stored", "shown"), PROSE.items())
def test_amounts_in_a_message(stored, shown):
    assert wording.prose(stored) == shown
