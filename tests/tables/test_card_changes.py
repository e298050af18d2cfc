"""The card-change log, and when a table is overdue."""

import pytest

from audit.reports import REPORTS
from casino.dashboard.selectors.floor import tiles
from tables.actions import house, shoes
from tables.models import CardChange, Casino, Shoe
from tables.selectors.table import table_view
from tests.floor import WIN, refused


def is_overdue(floor, code="BJ1"):
    """By the tablet and by the floor, which must agree."""
    cards = table_view(code, by=floor.pit).cards
    (tile,) = tiles(Casino.objects.get(), code)
    flagged = "Cards overdue" in [flag.text for flag in tile.flags]
    assert flagged == bool(cards and cards.overdue)
    return flagged


@pytest.mark.parametrize(
    ("dealt_from", "chosen", "hours"),
    [("shoe", {}, 24), ("hand", {}, 4), ("shoe", {"card_hours": 8}, 8), ("hand", {"hand_dealt_card_hours": 2}, 2)],
)
def test_cards_fall_due(floor, time, dealt_from, chosen, hours):
    house.change_settings(by=floor.admin, **chosen)
    house.change_table("BJ1", by=floor.admin, dealt_from=dealt_from)
    shoes.change_cards("BJ1", by=floor.dealer)
    time.passes(hours=hours, seconds=-1)
    assert not is_overdue(floor)
    time.passes(seconds=1)
    assert is_overdue(floor)
    shoes.change_cards("BJ1", by=floor.pit)
    assert not is_overdue(floor)
    assert floor.differences() == []


def test_a_table_with_no_log_is_overdue_only_if_the_casino_watches_all(floor, time):
    time.passes(days=3)
    assert not is_overdue(floor)
    house.change_settings(by=floor.admin, watch_all_cards=True)
    assert is_overdue(floor)
    house.change_table("BJ1", by=floor.admin, dealt_from="no_cards")
    assert not is_overdue(floor)
    with refused("no_cards"):
        shoes.change_cards("BJ1", by=floor.pit)


def test_the_log_counts_as_late_only_the_time_that_the_table_was_open(floor, time):
    shoes.change_cards("BJ1", by=floor.dealer)
    time.passes(hours=24, minutes=10)
    floor.close()
    time.passes(hours=10)
    assert not is_overdue(floor)
    floor.open()
    time.passes(minutes=5)
    report = REPORTS["card-changes"]
    assert "Overdue now: BJ1." in report.sheet(report.query({})).notes
    shoes.change_cards("BJ1", by=floor.pit, note="Blue backs")
    sheet = report.sheet(report.query({"table": "BJ1"}))
    assert [[row[key] for key in ("by", "dealer", "hours", "late_minutes", "note")] for row in sheet.rows] == [
        ["Test dealer", "Test dealer", None, 0, ""],
        ["Test pit", "Test dealer", 34_25, 15, "Blue backs"],
    ]
    assert sheet.total == {"changes": 2, "late": 1, "late_minutes": 15}


def test_fresh_cards_end_a_shoe_that_has_been_dealt_from_and_no_other(floor):
    assert shoes.change_cards("BJ1", by=floor.dealer).number == floor.table().shoe_count == 1
    floor.deal("TS")
    with refused("round_open"):
        shoes.change_cards("BJ1", by=floor.dealer)
    floor.enter(WIN.removeprefix("TS"))
    shoes.change_cards("BJ1", by=floor.dealer)
    shoes.change_shoe("BJ1", by=floor.dealer, fresh_cards=True)
    assert list(Shoe.objects.order_by("id").values_list("reason", flat=True)) == [*[shoes.FRESH_CARDS] * 2, ""]
    assert CardChange.objects.count() == 3


def test_a_table_that_enters_no_hands_logs_a_change_once_though_two_people_do(floor):
    floor.add_table("BC1", game="Baccarat")
    dealer = floor.hire("baccarat", games=["Baccarat"])
    floor.open("BC1", dealer)
    shoes.change_cards("BC1", by=dealer, seen={"changes": "0"})
    with refused("changed_meanwhile"):
        shoes.change_cards("BC1", by=floor.pit, seen={"changes": "0"})
    assert (CardChange.objects.get().by_id, floor.table("BC1").shoe) == (dealer.id, None)
