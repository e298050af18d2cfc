"""The markers report, and repayments in the other reports."""

from datetime import date

from audit.reports import REPORTS
from tables.actions import buy_ins, markers, people, periods, superseding
from tests.audit.report_json import has, only, read, rows
from tests.floor import BLACKJACK, LOSE, signed

WHY = {"reason": "A test"}


def test_each_marker_is_followed_and_a_closed_day_stays(floor, time):
    floor.add_table("BJ2", BLACKJACK)
    floor.open("BJ2", floor.dealer2)
    al = people.save_player(by=floor.pit, name="Al Roe", card="77").pk

    def repay(marker, amount, paid_in):
        return markers.repay_marker("BJ2", marker.id, by=floor.pit, amount=amount, paid_in=paid_in)

    old = buy_ins.buy_in("BJ1", by=floor.dealer, amount=5000_00, player=al, marker="banana")
    part, whole, void = (buy_ins.issue_marker("BJ1", by=floor.approved, amount=1000_00, player=al) for _ in range(3))
    superseding.correct_buy_in("BJ1", void.id, by=floor.approved, amount=0, **WHY)
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=100_00, player=al)
    cash = repay(old, 3000_00, "cash")
    repay(part, 250_00, "chips")
    time.passes(days=2)
    for code, box in ("BJ1", {"cash": 100_00, "markers": 7000_00}), ("BJ2", {"cash": 0}):
        floor.roll_over(code=code)
        periods.count_drop(code, 1, by=signed(floor.cashier, floor.cashier2), **box)
    periods.close_day(by=floor.auditor, day=date(2026, 3, 10))
    repay(whole, 1000_00, "chips")
    time.passes(days=1)
    markers.transfer_markers(by=signed(floor.pit, floor.cashier), markers=[part.id])
    time.passes(days=7)

    assert rows("markers", "marker", "player", "amount", "open", "status", "age_days", "approved_by") == [
        ("banana", "Al Roe", "5000.00", "2000.00", "open", 10, None),
        ("PB-1", "Al Roe", "1000.00", "0.00", "transferred", 3, "Test pit"),
        ("PB-2", "Al Roe", "1000.00", "0.00", "repaid", 2, "Test pit"),
        ("PB-3", "Al Roe", "0.00", "0.00", "void", 0, "Test pit"),
    ]
    assert rows("markers", "authorised_by")[:2] == [("Test dealer",), ("Test pit",)]
    for status, number in ("open", "banana"), ("transferred", "PB-1"), ("repaid", "PB-2"), ("void", "PB-3"):
        has(only("markers", status=status, player="77"), marker=number)
    assert only("markers", status="transferred")["history"] == [
        {"day": "2026-03-10", "amount": "250.00", "what": "repaid in chips at BJ2"},
        {"day": "2026-03-13", "amount": "750.00", "what": "transferred to the cage"},
    ]
    sums = {"repaid_in_chips": "1250.00", "repaid_in_cash": "3000.00", "transferred": "750.00"}
    has(read("markers")["total"], amount="7000.00", open="2000.00", **sums)
    assert rows("markers", "marker", first="2026-03-11") == rows("markers", "marker", table="BJ2") == []
    sheet = REPORTS["markers"].sheet(REPORTS["markers"].query({}))
    assert [(line.label, line.figure) for line in sheet.headlines] == [
        ("Open in the pit", "2,000.00"),
        ("Open over 7 days", "2,000.00"),
    ]
    assert "Of the markers from PB-1 to PB-3, the books hold every one." in sheet.notes
    has(only("cash"), cash_in="3100.00", repaid="3000.00", buy_ins=1, tables="BJ1, BJ2", adjusted=False)

    newest = buy_ins.issue_marker("BJ1", by=floor.pit, amount=1_00, player=al)
    assert rows("markers", "marker") == [("banana",), ("PB-4",), ("PB-1",), ("PB-2",), ("PB-3",)]
    superseding.correct_buy_in("BJ1", newest.id, by=floor.approved, amount=0, **WHY)

    closed = read("hold", to="2026-03-10")["total"]
    has(closed, drop="7100.00", win="0.00", variance="0.00")
    superseding.correct_buy_in("BJ1", old.id, by=floor.approved, amount=5500_00, **WHY)
    markers.correct_repayment("BJ2", cash.id, by=signed(floor.pit, floor.pit2), amount=3000_00, paid_in="chips", **WHY)
    has(only("markers", status="open"), amount="5000.00", amount_adjustment="500.00", open="2500.00", adjusted=True)
    has(read("markers")["total"], amount="7000.00", amount_adjustment="500.00", open="2500.00")
    has(only("cash"), cash_in="100.00", cash_in_as_closed="3100.00", repaid="0.00", adjusted=True)
    has(read("hold", to="2026-03-10")["total"], drop="7100.00", win="0.00", win_adjustment="-3000.00")


def test_shifts_and_the_parts_of_the_win_add_up_with_repayments(floor, time):
    al = people.save_player(by=floor.pit, name="Al Roe").pk
    marker = buy_ins.issue_marker("BJ1", by=floor.pit, amount=2000_00, player=al)
    floor.deal(LOSE)
    time.passes(hours=3)
    markers.repay_marker("BJ1", marker.id, by=floor.pit, amount=1500_00, paid_in="chips")
    markers.repay_marker("BJ1", marker.id, by=floor.pit, amount=500_00, paid_in="cash")
    floor.deal(LOSE)
    floor.close("19520")
    periods.count_drop("BJ1", 1, by=signed(floor.cashier, floor.cashier2), cash=0, markers=2000_00)
    has(only("hold"), drop="2000.00", win="20.00", played_win="20.00", variance="0.00")
    assert rows("hold", "drop", "win", by="shift") == [("2000.00", "10.00"), ("0.00", "10.00")]
    for by in "table", "shift":
        has(read("expected", by=by)["total"], win="20.00", variance="0.00", other="0.00", unsplit="0.00")
