"""One night is played across 06:00, and every screen, report and export is held to the test's own arithmetic."""

from datetime import date

from django.test import Client

from audit.evidence.bundle import write_bundle
from audit.evidence.verify_bundle import verify_bundle
from tables.actions import people, periods, remedies, seats, superseding
from tables.models import Staff
from tests.audit.evidence import independent
from tests.audit.report_json import as_csv, read, rows
from tests.casino.one_figure.ledger import Sums, wins_by_a_bundle
from tests.casino.one_figure.night import Night
from tests.casino.one_figure.reading import figure, page, report_totals
from tests.floor import LOSE, WIN, chips, signed

TUESDAY = "2026-03-10"
WEDNESDAY = "2026-03-11"
NAMED = {TUESDAY: "Tue 10 Mar 2026", WEDNESDAY: "Wed 11 Mar 2026"}


def test_one_figure_has_one_value(floor, time, tmp_path):
    auditor = Client()
    auditor.force_login(Staff.objects.get(username="auditor"))
    night = Night(floor, time, TUESDAY)
    ann = people.save_player(by=floor.pit, name="Ann Lee").pk
    seats.sit("BJ1", 1, by=floor.pit, player=ann)
    anns_cash = night.cash("BJ1", 1_000, seat=1)
    marker = night.marker("BJ1", 2_000, ann)
    fill = night.fill("BJ1", 500)
    night.deal("BJ1", LOSE, 100, side=10)
    night.deal("BJ1", WIN, 50)
    night.deal("BJ1", LOSE, 200, side=5)
    night.repay_in_chips("BJ1", marker, 800)
    night.cash("BJ2", 400)
    night.deal("BJ2", LOSE, 25)
    night.cash("AR1", 3_000)
    night.at("2026-03-10 23:00")
    night.count_tray("AR1", 17_600)
    night.at("2026-03-11 01:00")
    night.cash("AR1", 1_000)

    # BJ2 is rolled over early, with a slip under way. BJ1 deals on past 06:00, and so does the roulette table.
    credit = night.ask_for_credit("BJ2", 100)
    night.at("2026-03-11 05:50")
    night.roll_over("BJ2", into=WEDNESDAY)
    night.at("2026-03-11 05:55")
    night.sign_credit("BJ2", credit)
    night.cash("BJ2", 700)
    night.deal("BJ2", LOSE, 40)
    assert Sums.of(night.of(TUESDAY)) == Sums(drop=7_400, win=890, drop_of_win=6_400)
    the_pit_agrees(auditor, night, today=TUESDAY)
    night.at("2026-03-11 06:05")
    night.cash("BJ1", 300)
    night.deal("BJ1", LOSE, 20)
    the_pit_agrees(auditor, night, today=WEDNESDAY)
    the_books_agree(auditor, night, TUESDAY)

    # The boxes are counted the next morning, and the day is closed.
    night.at("2026-03-11 06:20")
    night.roll_over("BJ1", into=WEDNESDAY, short=30)
    night.close("AR1", 16_450)
    night.at("2026-03-11 09:00")
    night.count_box("BJ1", 1, over=10, markers=2_000)
    night.count_box("BJ2", 1)
    night.count_box("AR1", 1)
    night.at("2026-03-11 10:00")
    periods.close_day(by=floor.auditor, day=date.fromisoformat(TUESDAY))
    assert Sums.of(night.of(TUESDAY)) == Sums(drop=7_710, win=740, drop_of_win=7_710)

    # Then five things are put right. Only the void moves chips, and they are Wednesday's.
    night.at("2026-03-11 14:00")
    remedies.void_round("BJ1", 1, by=floor.approved, reason="Misdeal")
    night.box("BJ1").put_right -= 110
    right_bet = [{"seat": 1, "main": "60"}]
    remedies.correct_round("BJ1", 2, by=floor.approved, reason="Mis-keyed", bets=right_bet, difference="already_paid")
    superseding.correct_buy_in("BJ1", anns_cash.id, by=floor.approved, amount=1_010_00, reason="Mis-keyed")
    superseding.correct_slip("BJ1", fill.number, by=signed(floor.cashier, floor.pit), chips=chips("475"), reason="Tape")
    superseding.recount_drop("BJ2", 1, by=signed(floor.cashier, floor.pit), cash=420_00, reason="A stuck note")
    adds_to_win = 25 + 20
    the_pit_agrees(auditor, night, today=WEDNESDAY)
    the_books_agree(auditor, night, TUESDAY)
    the_books_agree(auditor, night, WEDNESDAY)
    tuesday_is_shown_with_its_adjustments(auditor, night, adds_to_win)
    each_trail_is_its_days_own(auditor)

    # Wednesday ends too, so that each bundle has a neighbour to be mistaken for.
    night.at("2026-03-12 06:10")
    for table in "BJ1", "BJ2":
        night.close(table, night.box(table).tray)
    night.at("2026-03-12 09:00")
    for table in "BJ1", "BJ2":
        night.count_box(table, 2)
    periods.close_day(by=floor.auditor, day=date.fromisoformat(WEDNESDAY))
    for day, later in (TUESDAY, adds_to_win), (WEDNESDAY, 0):
        stated = write_bundle(path := tmp_path / f"{day}.zip", date.fromisoformat(day), date.fromisoformat(day))
        assert verify_bundle(path, [stated.key])[1].records == independent.verify(path, stated.key)
        assert wins_by_a_bundle(path, day) == (Sums.of(night.of(day)).win, later)
        assert (stated.after > 0) == (day == WEDNESDAY)
    assert floor.differences() == []


def heading_agrees(figures, boxes):
    """Its hold is its win over its drop, or else it names the drop that the hold is of."""
    sums = Sums.of(boxes)
    shown = {term.split()[0].rstrip(","): (term, value) for term, value in figures.labelled().items()}
    assert [shown[word][1] for word in ("Drop", "Win", "Hold")] == [sums.drop, sums.win, sums.hold]
    part = sums.drop_of_win != sums.drop
    assert shown["Hold"][0] == (f"Hold, of {sums.drop_of_win:,.2f} drop" if part else "Hold")
    assert ("estimated" in shown["Drop"][0]) == any(box.counted is None for box in boxes)


def the_pit_agrees(client, night, today):
    tiles = page(client, "/floor")
    listed = page(client, "/floor", view="list")
    still_open = [box for box in night.boxes if box.closer is None]
    heading_agrees(tiles["figures"], night.of(today))
    for day in {box.day for box in still_open} - {today}:
        heading_agrees(tiles[f"day-{day}"], night.of(day))
    for box in still_open:
        own = night.of(box.day, box.table)
        sums = Sums.of(own)
        its_day = "" if box.day == today else f", {NAMED[box.day][4:10]}"
        at = f" at {box.interim[0]}" if box.interim else ""
        assert f"Drop{its_day} {sums.drop:,} Win{at} {sums.win:,}".replace("-", "−") in str(tiles[f"table-{box.table}"])
        row = listed.row(box.table)
        tray = None if box.played is None else box.tray
        assert [figure(row[heading]) for heading in ("Drop", "Win", "Tray")] == [sums.drop, sums.win, tray]
        figures = page(client, f"/tables/{box.table}")["figures"]
        heading_agrees(figures, own)
        assert (figures.labelled()[f"Win{at}"], figures.labelled()["Tray"]) == (sums.win, tray)


def the_books_agree(client, night, day):
    boxes = night.of(day)
    sums = Sums.of(boxes)
    on_days = page(client, "/days").row(NAMED[day])
    assert [figure(on_days[name].split()[0]) for name in ("Drop", "Win", "Hold")] == [sums.drop, sums.win, sums.hold]
    its_page = page(client, f"/days/{day}")
    heading_agrees(its_page["figures"], boxes)
    for box in boxes:
        own = Sums.of([box])
        row = its_page.row(f"{box.table}, period {box.number}")
        assert [figure(row[heading]) for heading in ("Opener", "Fills", "Credits", "Closer", "Drop", "Win")] == [
            *(box.opener, box.fills, box.credits, box.closer, own.drop, own.win)
        ]
        if box.interim and box.closer is None:
            assert box.interim[0] in row["Win"]
            assert box.interim[0] in on_days["Win"]
        heading_agrees(page(client, f"/tables/{box.table}/periods/{box.number}")["figures"], [box])

    headline = {"drop": ("Drop", sums.drop), "win": ("Win", sums.win), "hold_percent": ("Hold %", sums.hold)}
    report_agrees(client, "hold", day, {"by": "day"}, **headline)
    report_agrees(client, "expected", day, win=("Win", sums.win))
    for by in "table", "pit", "game", "month":
        total = read("hold", first=day, to=day, by=by)["total"]
        assert [figure(total[key]) for key in headline] == [sums.drop, sums.win, sums.hold]


def report_agrees(client, name, day, filters=(), **columns):
    """Each of `columns` is a heading and the total that belongs under it."""
    headings = {key: heading for key, (heading, _) in columns.items()}
    for where, totals in report_totals(client, name, [day], headings, **dict(filters)).items():
        assert totals == {key: columns[key][1] for key in totals}, (name, where)


def tuesday_is_shown_with_its_adjustments(client, night, adds_to_win):
    that_day = {"first": TUESDAY, "to": TUESDAY}
    assert "4 adjustments since 1 later remedy" in page(client, "/days").row(NAMED[TUESDAY])["Status"]
    listed = page(client, f"/days/{TUESDAY}")["adjustments"]
    assert len(list(listed.all("li"))) == len(read("hold", **that_day)["total"]["adjustments"]) == 4
    assert f"change the win by +{adds_to_win}.00" in str(listed)
    for name in "hold", "expected":
        report_agrees(client, name, TUESDAY, win_adjustment=("Adjusts win", adds_to_win))

    played = sum(box.played or 0 for box in night.of(TUESDAY))
    as_closed = ("Played win as closed", played)
    report_agrees(client, "rounds", TUESDAY, played_win=("Played win", played - 120), played_win_as_closed=as_closed)
    report_agrees(client, "side-bets", TUESDAY, win=("Win", 15), win_adjustment=("Adjusts win", -10))
    report_agrees(client, "slips", TUESDAY, fills=("Filled", 475), fills_as_closed=("Filled, as closed", 500))
    report_agrees(client, "slips", WEDNESDAY, credits=("Credited", 100))  # asked for on Tuesday
    report_agrees(client, "hold", TUESDAY, {"by": "day"}, repaid=("Markers repaid in chips", 800))
    cash = 1_000 + 400 + 3_000 + 1_000 + 700  # by the clock, which leaves out the 300 at 06:05
    report_agrees(
        client, "cash", TUESDAY, cash_in=("Cash in", cash + 10), cash_in_as_closed=("Cash in, as closed", cash)
    )
    for name in "hold", "occupancy":  # for programs, a total with the roulette table in it has no handle
        report_agrees(client, name, TUESDAY, {"table": "BJ1"}, handle=("Handle", 110 + 50 + 205 + 20))
    report_agrees(client, "markers", TUESDAY, amount=("Amount", 2_000))
    report_agrees(client, "players", TUESDAY, result=("Player's result", 60 - 205 - 20))
    report_agrees(client, "dealers", TUESDAY, rounds=("Rounds", 4), voids=("Voids", 1))

    marked = {
        ("rounds", "number"): ["1", "2"],
        ("side-bets", "table"): ["BJ1"],
        ("expected", "table"): ["BJ1", "BJ2"],
        ("slips", "number"): ["1"],
        ("cash", "player"): ["Ann Lee"],
        ("players", "player"): ["Ann Lee"],
        ("dealers", "dealer"): ["Test dealer"],
        ("penetration", "table"): ["BJ1"],
    }
    for (name, key), expected in marked.items():
        assert [row[key] for row in as_csv(name, **that_day) if row["adjusted"] == "true"] == expected, name
        assert not read(name, first=WEDNESDAY)["total"].get("adjusted"), name


def each_trail_is_its_days_own(client):
    def found(day, kind):
        listed = rows("trail", "table", "for_day", first=day, to=day, kind=kind)
        on_page = [str(row) for row in next(page(client, "/trail", day=day, kind=kind).all("tbody")).all("tr")]
        assert len([line for line in on_page if line != "No records."]) == len(listed)
        assert len([line for line in on_page if "For Tue 10 Mar" in line]) == sum(own != day for _, own in listed)
        return listed

    tuesdays = [(table, TUESDAY) for table in ("BJ1", "BJ2", "AR1")]
    assert found(TUESDAY, "period_opened") == found(TUESDAY, "drop_counted") == tuesdays
    assert found(WEDNESDAY, "period_opened") == [("BJ2", WEDNESDAY), ("BJ1", WEDNESDAY)]
    assert found(TUESDAY, "day_closed") == [(None, TUESDAY)]
    assert found(TUESDAY, "exception_noted") == [("BJ1", TUESDAY)]
    for kind in "drop_counted", "day_closed":
        assert found(WEDNESDAY, kind) == []
    assert found(TUESDAY, "round_voided") == found(WEDNESDAY, "round_voided") == [("BJ1", TUESDAY)]
    assert found(TUESDAY, "superseded") == [("BJ1", TUESDAY), ("BJ1", TUESDAY), ("BJ2", TUESDAY)]
