"""Every field of every model is either proved to be checked, by changing it, or listed with its reason."""

import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction

from audit import exports, odds, rollups
from audit.evidence import rebuilt
from audit.evidence.seals import seal_now
from audit.evidence.stream_check import StreamCheck
from audit.evidence.sums import Sums
from audit.evidence.unchecked import UNCHECKED
from audit.evidence.verdict import Broken
from audit.evidence.verify import Verification, verify_database
from audit.models import Cursor
from tables import jobs
from tables.actions import people, superseding
from tables.actor import SYSTEM
from tables.facts.troubles import TroubleBegan
from tables.journal import guards
from tables.journal.transaction import writing
from tables.models import Alias, Device, Job, Odds, Player, Record, RuleSet, Staff, Token
from tests.audit.evidence.tampering import undone
from tests.conftest import drop_guards
from tests.drills.every_act import play_the_day
from tests.floor import signed

WITHOUT_EFFECT = {
    "Permission Group Group_permissions ContentType LogEntry": "Django's own. Roles alone say who may do what.",
    "Bookmark": "It is signed, and one that was changed is not used: see test_in_turn.py.",
    "ShiftRollup.id BetRollup.id HourRollup.id DealerRollup.id ShoeRollup.id Alias.id Match.id": "Nothing names them.",
}
LISTED = {name for names in [*WITHOUT_EFFECT, *(each.fields for each in UNCHECKED)] for name in names.split()}
MAY_GO = {Token: "one that is gone lets nobody in", Job: "it is a warning", Odds: "they are worked out again"}
MODELS = [model for model in apps.get_models(include_auto_created=True) if model.__name__ not in LISTED]

A_TELLING_ROW = {
    Job: {"name": exports.JOB, "status": "done"},
    Player: {"bar": "barred"},
    Alias: {"person__bar": "barred"},
    Staff: {"username": "pit"},
    Record: {"stream": 1, "seq": 5},
    Cursor: {"stream": 1},
    Token: {"revoked": True},
}


def other_values(field, value):
    """Ones that the column can hold. A constraint may refuse some."""
    kind = getattr(field, "target_field", field).get_internal_type()
    if field.model is Device and field.name in ("code", "secret"):
        return ["" if value else "0" * 64]
    if field.model is Odds and field.is_relation:
        return RuleSet.objects.exclude(pk=value).values_list("pk", flat=True)
    if kind == "JSONField":
        return [["Another"] if isinstance(value, list) else {"another": 1}]
    if kind == "BooleanField":
        return [not value]
    if kind in ("CharField", "TextField"):
        longer = f"{value}x"[-(field.max_length or 0) :]
        return [longer, *(choice for choice, _ in field.choices or () if choice != value)]
    if kind in ("DateField", "DateTimeField"):
        blank = date(2026, 1, 1) if kind == "DateField" else datetime(2026, 1, 1, tzinfo=UTC)
        return [(value or blank) + timedelta(days=400)]
    if kind == "BinaryField":
        return [bytes(value)[::-1]]
    if kind == "UUIDField":
        return [uuid4()]
    return [(value or 0) + step for step in ((1000,) if kind == "FloatField" else (1, 1000, -1))]


class Comparisons:
    """The steps of one verification, taken again and again, since reading the records each time would take a minute."""

    def __init__(self, scratch):
        whole = Verification(scratch)
        whole.check()
        table = StreamCheck(whole, 1, "BJ1", lambda body, fact: None)
        table.check()
        sums = Sums(1, "BJ1")
        sums.follow()
        self.steps = [table.compare, whole.house_stream.compare, whole.check_house_lists, whole.check_odds]
        self.steps += [lambda: sums.compare(hours_from=None), whole.check_exports]

    def notice(self, model):
        for step in [verify_database] if model is Record else self.steps:
            try:
                step()
            except Broken:
                self.steps.sort(key=lambda other: other != step)  # it will likely notice the next too
                return True
        return False


@pytest.fixture
def busy(floor, time):
    """A casino with a row of every model that is checked."""

    def do(step):
        time.passes(seconds=1)
        return step.send().json()

    play_the_day(floor, time, do)
    superseding.recount_drop("BJ1", 1, by=signed(floor.cashier, floor.pit), reason="A test", cash=400_00)
    people.save_player(by=floor.pit, name="Test Namesake", bar="barred")
    people.save_player(by=floor.pit, name="Test Namesake")
    with writing(None, by=SYSTEM) as write:
        write(TroubleBegan(key="disk", text="A disk is full."))
    odds.work_out(floor.table().rule_set_id)
    jobs.run(Job.objects.get(name=exports.JOB).pk, exports.make)
    rollups.catch_up()
    seal_now()


def row_of(model):
    rows = model._base_manager.filter(**A_TELLING_ROW.get(model, {})).order_by("pk")
    row = rows.first()
    assert row, f"The fixture makes no {model.__name__}. Make one, or list the model with its reason."
    return row


def change(row, field):
    rows = type(row)._base_manager.filter(pk=row.pk)
    for value in other_values(field, getattr(row, field.attname)):
        try:
            with transaction.atomic():
                return rows.update(**{field.attname: value})
        except IntegrityError:
            continue
    return None  # the database itself refuses


def test_each_field_is_checked_or_listed(busy, monkeypatch):
    missed = []
    refused = []
    with closing(sqlite3.connect("")) as scratch:
        comparisons = Comparisons(scratch)
        booked = rebuilt.booked_models()
        for model in MODELS:
            only = [model] if model in booked else []  # the others are as they were, and cost a query each
            monkeypatch.setattr(rebuilt, "booked_models", only.copy)
            row = row_of(model)
            for field in model._meta.concrete_fields:
                name = f"{model.__name__}.{field.name}"
                if name in LISTED:
                    continue
                with undone():
                    if model is Record:
                        drop_guards()
                    changed = change(row, field)
                    if model is Record:
                        guards.install(connection)
                    if not changed:
                        refused.append(name)
                    elif not comparisons.notice(model):
                        missed.append(name)
            if model not in (Record, *MAY_GO):
                with undone():
                    model._base_manager.filter(pk=row.pk)._raw_delete(connection.alias)
                    if not comparisons.notice(model):
                        missed.append(f"a {model.__name__} that is gone")
        monkeypatch.undo()
        assert not comparisons.notice(None)
    assert not missed, " ".join(missed)
    assert refused == ["Casino.id"]


def test_what_is_listed_exists_and_is_in_the_manual():
    models = apps.get_models(include_auto_created=True)
    names = {f"{model.__name__}.{field.name}" for model in models for field in model._meta.concrete_fields}
    in_part = {name for each in UNCHECKED for name in each.in_part.split()}
    assert LISTED | in_part <= names | {model.__name__ for model in models}
    manual = (Path(__file__).parents[3] / "docs" / "journal.md").read_text("utf-8").lower()
    for each in UNCHECKED:
        assert f"| {each.what} | {each.why}".lower() in manual
