"""What seals, manifests, spans and jobs' results are stored as. These values are the release's, and never change."""

from datetime import UTC, date, datetime
from uuid import UUID

import msgspec
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from audit import nightly, tasks
from audit.evidence import keys, signed
from audit.evidence.manifest import Manifest
from audit.evidence.signed import Head, Kind, Loss, Seal
from audit.evidence.verdict import Finding, Verdict
from audit.models import Watch
from audit.protection import job
from audit.protection.cards import Run
from audit.protection.counting import Betting, LastBet, Wager
from audit.protection.favours import Effect, Pair
from audit.protection.play import Way
from audit.protection.side_bets import Streak
from tables import jobs
from tables.actions import people, seats, shoes
from tables.actor import SYSTEM
from tables.models import Job, Odds, RuleSet
from tests.floor import WIN

KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))
PUBLIC = keys.public(KEY)
HASH = "ab" * 32
SIGNER = {"v": 1, "casino": UUID(int=1), "at": datetime(2030, 1, 2, tzinfo=UTC), "key": PUBLIC}
SEAL = Seal(
    **SIGNER,
    number=2,
    previous=HASH,
    kind=Kind.RESTORE,
    streams={"1": Head(length=3, hash=HASH)},
    next_key=HASH,
    lost={"1": Loss(kept=3, sealed=5)},
    reason="Fire",
    by=7,
)
SEAL_JSON = (
    '{"at":"2030-01-02T00:00:00Z","by":7,"casino":"00000000-0000-0000-0000-000000000001","key":"PUBLIC",'
    '"kind":"restore","lost":{"1":{"kept":3,"sealed":5}},"next_key":"HASH","number":2,"previous":"HASH",'
    '"reason":"Fire","streams":{"1":[3,"HASH"]},"v":1}'
)
MANIFEST = Manifest(
    **SIGNER,
    name="Test",
    currency="GBP",
    simulated=False,
    first_seal=1,
    after=2,
    through=3,
    seal_hash=HASH,
    tables={"1": "BJ1"},
    files={"rule-sets.json": HASH},
    first_day=date(2030, 1, 1),
    last_day=date(2030, 1, 2),
)
MANIFEST_JSON = (
    '{"after":2,"at":"2030-01-02T00:00:00Z","casino":"00000000-0000-0000-0000-000000000001","currency":"GBP",'
    '"files":{"rule-sets.json":"HASH"},"first_day":"2030-01-01","first_seal":1,"key":"PUBLIC","last_day":"2030-01-02",'
    '"name":"Test","seal_hash":"HASH","simulated":false,"tables":{"1":"BJ1"},"through":3,"v":1}'
)


@pytest.mark.parametrize(
    ("statement", "prefix", "text"),
    [(SEAL, b"pitbook seal\n", SEAL_JSON), (MANIFEST, b"pitbook manifest\n", MANIFEST_JSON)],
    ids=["seal", "manifest"],
)
def test_a_signed_line(statement, prefix, text):
    body = text.replace("PUBLIC", PUBLIC).replace("HASH", HASH).encode()
    line = b'{"signature":"%b","signed":%b}\n' % (KEY.sign(prefix + body).hex().encode(), body)
    assert signed.sign(statement, KEY) == line
    assert signed.read(line, type(statement), "It") == statement


def test_the_kinds_of_seal_and_the_ways_of_a_change():
    assert (Kind.CHANGES, Kind.ALL, Kind.HANDOVER) == ("changes", "all", "handover")
    assert (Kind.KEY_LOST, Kind.RESTORE) == ("key_lost", "restore")
    assert (Way.UNDO, Way.CORRECTION, Way.VOID, Way.PAYOUT) == ("Undos", "Corrections", "Voids", "Wrong payouts")


@pytest.mark.parametrize(
    ("kind", "fields", "text"),
    [
        (Run, {"weights": (0.5, 1.5, 2.5), "ranks": {"A": 4}}, '"weights":[0.5,1.5,2.5],"ranks":{"A":4}'),
        (Streak, {"chance": 0.25, "hits": [2]}, '"chance":0.25,"hits":[2]'),
        (
            Pair,
            {"effects": [Effect(way=Way.VOID, table=1, round=2, gain=300, chance=0.5)]},
            '"effects":[["Voids",1,2,300,0.5]]',
        ),
        (
            Betting,
            {
                "wagers": [Wager(stake=500, true_count=12, depth=30, last_stake=1000, last_result=-1)],
                "last": LastBet(sitting=9, stake=500, result=1),
            },
            '"wagers":[[500,12,30,1000,-1]],"last":[9,500,1]',
        ),
    ],
)
def test_a_span(kind, fields, text):
    span = kind(start="1.2", size=3, raised=True, **fields)
    stored = '{"start":"1.2","size":3,"raised":true,' + text + "}"
    assert msgspec.json.encode(span).decode() == stored
    assert msgspec.json.decode(stored, type=kind) == span


def test_the_subjects_that_spans_are_kept_under(floor):
    player = people.save_player(by=SYSTEM, name="Test Player").pk
    seats.sit("BJ1", 1, by=floor.dealer, player=player)
    floor.deal(WIN, [{"seat": 1, "main": "10", "side": {"21+3": "5"}}])
    shoes.change_shoe("BJ1", by=floor.dealer, reason="A test.")
    job.watch()
    assert set(Watch.objects.values_list("subject", flat=True)) == {
        "places",
        "cards:1",
        f"count:{player}",
        f"pair:{floor.dealer.id}:{player}",
        f"side:21+3:6:player:{player}",
        "side:21+3:6:table:1",
    }


def test_a_verifications_result(floor):
    assert set(nightly.check()) == {
        *("intact", "summary", "records", "streams", "seals", "last_seal", "unsealed", "signer_checked", "signer"),
        *("books_checked", "rounds", "rounds_begun_earlier", "rounds_differing", "findings", "warnings"),
        *("whole", "covered"),
    }
    verdict = Verdict(findings=[Finding(stream=1, seq=2, round=3, text="Otherwise.")])
    assert verdict.as_json()["findings"] == [{"stream": 1, "seq": 2, "round": 3, "text": "Otherwise."}]


def test_the_argument_of_a_queued_job_for_odds(floor):
    rule_set = RuleSet.objects.get()
    Odds.objects.all().delete()
    Job.objects.all().delete()
    row = jobs.queue("audit.work_out_odds", "a test", rule_set=rule_set.id)
    jobs.run(row.pk, tasks.work_out_odds)
    assert Odds.objects.get().rule_set == rule_set
