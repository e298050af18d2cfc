"""The audit trail, and the reports that an auditor reads beside it."""

from datetime import UTC, date, datetime
from types import NoneType, UnionType
from typing import Annotated, get_args, get_origin, get_type_hints
from uuid import UUID

import pytest
from msgspec import structs

from audit.reports.sentences import SENTENCES, Names, sentence
from tables.actions import oversight, people, remedies, slips
from tables.facts import KINDS
from tables.models import Record, Slip
from tests.audit.report_json import has, only, read, rows
from tests.floor import BLACKJACK, WIN, chips, signed

SAMPLES = {int: 1, str: "x", bool: True, date: date(2026, 1, 1), datetime: datetime.now(UTC), UUID: UUID(int=1)}


def sample(hint):
    if get_origin(hint) in (Annotated, UnionType) or NoneType in get_args(hint):
        return sample(get_args(hint)[0])
    return SAMPLES[hint] if hint in SAMPLES else (get_origin(hint) or hint)()


def sample_facts():
    """Of each kind, one with every field and one with only those that it needs."""
    for fact in KINDS.values():
        hints = get_type_hints(fact, include_extras=True)
        fields = fact.__struct_fields__
        for given in fields, [field.name for field in structs.fields(fact) if field.required]:
            yield fact(**{name: sample(hints[name]) for name in given})


def test_every_kind_of_record_has_a_sentence(floor):
    assert [kind for kind, fact in KINDS.items() if fact not in SENTENCES] == []
    names = Names()
    for fact in sample_facts():
        text = sentence(fact, names)
        assert text.endswith(".")
        assert "None" not in text


def test_a_round_reads_card_by_card(floor):
    floor.deal(WIN)
    remedies.void_round("BJ1", 1, by=floor.approved, reason="Misdeal")
    assert rows("trail", "text", "person", "approver", table="BJ1", round=1) == [
        ("Started round 1 (seat 1: 10.00).", "Test dealer", None),
        *((f"Entered {entry} in round 1.", "Test dealer", None) for entry in WIN.split()),
        ("Round 1 was settled (seat 1: 10.00).", "Test dealer", None),
        (
            "Voided round 1: Misdeal. Difference due (seat 1: -10.00). Chips moved now (seat 1: -10.00).",
            "Test dealer",
            "Test pit",
        ),
    ]


def test_the_whole_trail_has_every_record_in_order_of_time(floor, time):
    floor.add_table("BJ2", BLACKJACK)
    floor.open("BJ2", floor.dealer2)
    for code in "BJ2", "BJ1", "BJ2":
        time.passes(minutes=1)
        floor.deal(WIN, code=code)
    report = read("trail")
    assert len(report["rows"]) == report["total"]["records"] == Record.objects.count()
    assert rows("trail", "table", kind="round_settled") == [("BJ2",), ("BJ1",), ("BJ2",)]
    assert set(rows("trail", "table", since="2026-03-10T20:02", until="2026-03-10T21:02:30+01:00")) == {("BJ1",)}
    assert read("trail", first="2026-03-11")["rows"] == []


def test_a_person_is_found_as_doer_or_approver(floor):
    floor.hire("pit3", "pit_boss")
    boss = floor.hire("pit4", "pit_boss")
    floor.deal(WIN)
    remedies.void_round("BJ1", 1, by=signed(floor.dealer, boss), reason="Misdeal")
    remedies.suspend_entry("BJ1", by=boss, reason="A rush")
    assert rows("trail", "kind", person="pit4") == [("round_voided",), ("entry_suspended",)]
    assert rows("trail", "kind", person="pit3") == []


def test_an_exception_comes_with_its_approver_and_findings(floor):
    floor.deal(WIN)
    remedies.void_round("BJ1", 1, by=floor.approved, reason="Misdeal")
    oversight.write_finding(only("exceptions")["id"], by=floor.auditor, text="Seen on tape.")
    found = only("exceptions", person="pit", kind="Round voided")
    has(found, table="BJ1", round=1, text="Misdeal", amount="-10.00", person="Test dealer", approver="Test pit")
    assert found["findings"] == [{"by": "Test auditor", "at": "2026-03-10T20:00:00+00:00", "text": "Seen on tape."}]
    assert read("exceptions", kind="variance")["rows"] == []


def test_slips_come_in_sequence_and_only_signed_ones_add_up(floor):
    floor.fill("500")
    spoiled = slips.request_fill("BJ1", by=floor.pit, chips=chips("900"))
    slips.void_slip("BJ1", spoiled.number, by=signed(floor.cashier, floor.pit), reason="Torn")
    floor.credit("100")
    assert rows("slips", "number", "status", "issued_by", "void_approver") == [
        (1, "signed", "Test cashier", None),
        (2, "void", None, "Test pit"),
        (3, "signed", "Test cashier", None),
    ]
    assert read("slips")["total"] == {"slips": 3, "fills": "500.00", "credits": "100.00"}
    assert "hold every one" in read("slips")["notes"][-1]
    Slip.objects.filter(number=2).delete()
    assert "lack 1 of them" in read("slips")["notes"][-1]


@pytest.mark.parametrize(
    ("days", "roles"),
    [({}, ["cashier", "pit_boss"]), ({"to": "2026-03-11"}, ["cashier"]), ({"first": "2026-03-15"}, [])],
)
def test_access_says_who_had_which_role_and_when(floor, time, days, roles):
    for change in {"name": "Renamed"}, {"role": "pit_boss"}, {"is_active": False}:
        time.passes(days=1)
        people.save_staff(floor.cashier2.id, by=floor.admin, **change)
    spells = {"cashier": ("2026-03-10", "2026-03-12"), "pit_boss": ("2026-03-12", "2026-03-13")}
    found = read("access", person="cashier2", **days)["rows"]
    assert [(row["role"], row["since"][:10], row["until"][:10], row["ended_by"]) for row in found] == [
        (role, *spells[role], "Test admin") for role in roles
    ]


def test_access_by_event_shows_nothing_of_play(floor):
    floor.token("dealer")
    floor.deal(WIN)
    assert rows("access", "kind", by="event", person="dealer") == [
        *(("staff_saved",), ("dealer_licensed",), ("token_issued",))
    ]
