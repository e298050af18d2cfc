"""The chips that a player brought and left with, on their rating and at the cage."""

from audit.reports import REPORTS
from tables.actions import buy_ins, people, remedies, seats
from tables.selectors.ratings import ratings
from tests.floor import WIN, refused


def test_they_go_on_exact_and_estimated_ratings_and_into_the_report(floor):
    player = people.save_player(by=floor.pit, name="Zoë Ångström").pk
    exact = seats.sit("BJ1", 1, by=floor.pit, player=player, chips_in=200_00)
    floor.deal(WIN)
    seats.leave("BJ1", 1, by=floor.pit, chips_out=210_00)
    remedies.suspend_entry("BJ1", by=floor.pit, reason="Rush")
    estimated = seats.sit("BJ1", 2, by=floor.dealer, player=player)
    seats.note_chips("BJ1", estimated.id, by=floor.pit, chips_out=0)
    seats.note_chips("BJ1", exact.id, by=floor.pit, chips_in=250_00)
    assert [(one.estimated, one.chips_in, one.chips_out) for one in ratings(by=floor.pit, player=player)] == [
        (False, "250.00", "210.00"),
        (True, None, "0.00"),
    ]
    report = REPORTS["players"]
    (row,) = report.sheet(report.query({})).rows
    assert (row["chips_in"], row["chips_out"], row["result"]) == (250_00, 210_00, 10_00)
    assert floor.differences() == []


def test_what_is_refused(floor):
    sitting = seats.sit("BJ1", 1, by=floor.pit, description="Red hat", chips_in=100_00).id
    with refused("wrong_role"):
        seats.leave("BJ1", 1, by=floor.dealer, chips_out=100_00)
    for wrong in {}, {"chips_in": -1}, {"chips_out": -1}:
        with refused("invalid"):
            seats.note_chips("BJ1", sitting, by=floor.pit, **wrong)
    with refused("changed_meanwhile"):
        seats.note_chips("BJ1", sitting, by=floor.pit, chips_in=5_00, seen={"chips_in": ""})


def test_the_cage_looks_them_up_and_learns_nothing_of_the_box(floor, time):
    player = people.save_player(by=floor.pit, name="Zoë Ångström", card="0042").pk
    seats.sit("BJ1", 1, by=floor.pit, player=player)
    seats.sit("BJ1", 2, by=floor.pit, description="Red hat")
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=777_00, seat=1)
    seats.leave("BJ1", 1, by=floor.pit, chips_out=1250_00)
    cage = floor.api("cashier")

    def names(sought):
        return [found["name"] for found in cage.get("cash-outs", q=sought).json()]

    (found,) = cage.get("cash-outs", q="angstrom").json()
    assert found.keys() == {"name", "card", "table", "started_at", "ended_at", "chips_in", "chips_out"}
    assert (found["chips_in"], found["chips_out"]) == (None, "1250.00")
    assert (names("42"), names("hat"), names("nobody")) == (["Zoë Ångström"], ["Red hat"], [])
    assert names("bj1") == ["Red hat", "Zoë Ångström"]
    time.passes(days=2)
    assert names("bj1") == ["Red hat"]  # who is still seated
