"""Two short days with most kinds of act in them, from which the surface is sampled."""

from datetime import date

import django

django.setup()

from audit.evidence.seals import seal_now
from tables import clock
from tables.actions import buy_ins, dealers, oversight, people, periods, remedies, seats, shoes, slips, superseding
from tables.models import Alert, FloorException, Staff
from tests.floor import LOSE, WIN, Floor, Time, chips, signed

with clock.replaced(time := Time()):
    floor = Floor.with_open_table(name="Made-up Casino", time_zone="Europe/Athens")
    player = people.save_player(by=floor.pit, name="Made-up Παίκτης", card="1").pk
    seats.sit("BJ1", 1, by=floor.dealer, player=player)
    seats.sit("BJ1", 4, by=floor.dealer, description="Green hat")
    bought = buy_ins.buy_in("BJ1", by=floor.dealer, amount=300_00, seat=1)
    superseding.correct_buy_in("BJ1", bought.id, by=floor.approved, amount=3000_00, reason="A zero was missed")
    oversight.answer_alert(Alert.objects.get().id, by=floor.pit, note="Seen")
    tip = [{"kind": "tip", "amount": "1"}, {"kind": "coupon", "amount": "5"}]
    bets = [{"seat": 1, "main": "25", "side": {"21+3": "5"}, "riders": tip}, {"seat": 4, "main": "10"}]
    for play, placed in ("5H TD 6H 6C 9S double 9C stand KS 8D", bets), (LOSE, None), ("2S undo burn " + WIN, None):
        floor.deal(play, placed)
        time.passes(minutes=1)
    remedies.record_payout("BJ1", 3, by=floor.approved, reason="Overpaid", paid={1: 15_00}, recovered=False)
    floor.deal("?? 9D ?? stand")
    remedies.void_round("BJ1", 4, by=floor.approved, reason="Misdeal")
    floor.fill("5000")
    floor.credit("1000")
    slips.request_fill("BJ1", by=floor.pit, chips=chips("100"))
    slips.void_slip("BJ1", 3, by=signed(floor.pit, floor.cashier), reason="Wrong table")
    shoes.cut_card_out("BJ1", by=floor.dealer)
    shoes.change_shoe("BJ1", by=floor.dealer)
    periods.set_limits("BJ1", by=floor.pit, min_bet=10_00)
    dealers.assign_dealer("BJ1", by=floor.pit, dealer=floor.dealer2.id)

    floor.add_table("CR1", {"game": "home_pontoon"}, fee=1_00, shuffle="each_round")
    floor.open("CR1", floor.hire("dealer3", games=["Home Pontoon"]))
    floor.deal("AS 9C KH 9H", code="CR1", banker=3)
    floor.add_table("RL1", game="Roulette")
    floor.open("RL1")
    seats.rate("RL1", seats.sit("RL1", 1, by=floor.pit, player=player).id, by=floor.pit, average_bet=50_00)
    seal_now()

    time.passes(hours=8)
    floor.roll_over(floor.period().tray - 100_00)
    floor.close(code="CR1")
    floor.close("17500", "RL1")
    for code, cash in ("BJ1", None), ("CR1", None), ("RL1", "4000"):
        floor.count(cash, code, number=1)
    oversight.write_finding(
        FloorException.objects.get(kind="variance", table__code="BJ1").id, by=floor.auditor, text="Seen"
    )
    periods.close_day(by=floor.auditor, day=date(2026, 3, 10))
    remedies.correct_round(
        "BJ1", 2, by=signed(floor.dealer2, floor.pit), reason="Mis-key", difference="paid_now", play=WIN
    )
    floor.close()
    Staff.objects.update(password="!", pin="")
    seal_now()
