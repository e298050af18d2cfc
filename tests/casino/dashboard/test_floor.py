"""The floor's figures and flags, and what it costs to show."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.dashboard import board
from casino.dashboard.selectors.floor import tiles
from tables.actions import access, buy_ins, oversight, remedies, seats, slips
from tables.actor import SYSTEM
from tables.models import Assignment, Dealer, Device, Period, Shoe, Staff, Table, record_id
from tests.floor import LOSE, chips


def tile(floor):
    return tiles(floor.casino)[0]


def flags(floor):
    return [flag.text for flag in tile(floor).flags]


def test_a_tile_has_the_tables_figures(floor, time):
    seats.sit("BJ1", 3, by=floor.pit)
    buy_ins.buy_in("BJ1", by=floor.pit, amount=200_00)
    for play in LOSE, "9S 9H 8H stand TD":
        floor.deal(play)
        time.passes(minutes=1)
    shown = tile(floor)
    assert (shown.takings.drop, shown.takings.win, shown.takings.hold) == (200_00, 20_00, 10_00)
    assert (shown.tray, shown.minutes_on, shown.pace) == (19_820_00, 2, 60)
    assert shown.depth == 100 * 9 // floor.table().shoe.cards
    assert shown.seats[:4] == (True, False, True, False)
    time.passes(minutes=58)
    assert (tile(floor).due_a_break, tile(floor).taken, tile(floor).pace) == (True, 1, 2)


def test_a_days_takings_go_on_past_a_roll_over(floor):
    floor.deal(LOSE)
    floor.roll_over()
    assert tile(floor).takings.win == 10_00


def test_what_cannot_be_known_is_not_shown(floor):
    remedies.suspend_entry("BJ1", by=floor.pit, reason="A rush")
    shown = tile(floor)
    assert (shown.takings.win, shown.tray, shown.depth, flags(floor)) == (None, None, None, ["Entry suspended"])


def test_a_tablet_gone_silent_shows(floor, time):
    device, code = access.add_device(by=floor.admin, table=floor.table(), name="Tablet")
    assert flags(floor) == []
    access.pair_device(by=SYSTEM, pairing_code=code)
    Device.objects.update(seen_at=time.now)
    time.passes(seconds=45)
    assert flags(floor) == []
    time.passes(seconds=1)
    assert flags(floor) == ["Tablet silent"]
    access.revoke_device(device.pk, by=floor.pit)
    assert flags(floor) == []


def test_what_is_urgent_comes_first(floor, time):
    slips.request_fill("BJ1", by=floor.pit, chips=chips("500"))
    oversight.call_pit_boss("BJ1", by=floor.dealer)
    time.passes(days=1)
    assert flags(floor) == ["Calling", "Fill at cage", "Roll over"]


def copy_open_table(numbers):
    """Straight into the books: opening hundreds of tables by their actions would take too long."""
    table = Table.objects.get(code="BJ1")

    def copies(row, changes):
        fields = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
        type(row).objects.bulk_create(type(row)(**fields | changes(number)) for number in numbers)

    def own(number):
        return {"id": record_id(number, 1), "table_id": number}

    copies(Staff.objects.get(pk=table.dealer_id), lambda n: {"id": 1000 + n, "username": f"d{n}", "badge": f"d{n}"})
    copies(Dealer.objects.get(pk=table.dealer_id), lambda n: {"staff_id": 1000 + n})
    state = ("period_id", "shoe_id", "assignment_id", "round_id")
    copies(table, lambda n: {"id": n, "code": f"T{n}", "dealer_id": 1000 + n} | dict.fromkeys(state, record_id(n, 1)))
    for model in Period, Shoe, Assignment:
        copies(model.objects.get(table=table), own)
    copies(table.round, lambda n: own(n) | dict.fromkeys(("period_id", "shoe_id"), record_id(n, 1)))


def test_the_floor_makes_as_many_queries_for_500_tables_as_for_5(floor, visit):
    floor.deal(LOSE)

    def queries(tables):
        board.forget()
        with CaptureQueriesContext(connection) as made:
            assert visit("pit", "/floor").text.count("Test dealer") == tables
            assert visit("pit", "/floor?view=list").text.count("Test dealer") == tables
        return len(made)

    copy_open_table(range(2, 6))
    for_five = queries(5)
    copy_open_table(range(6, 501))
    assert queries(500) == for_five
