"""The books balance, whatever acts are mixed."""

import random
from datetime import date
from functools import partial

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tables.actions import house, people
from tables.models import FloorException, Record, Round, Sitting
from tests.tables.credit_machine import PitWithCredit

MORE_SIDE_BETS = {"match_the_dealer": "spanish", "buster": "classic", "lucky_ladies": "classic"}
REDOUBLING = {"game": "spanish_21", "max_doubles": 3, "side_bets": MORE_SIDE_BETS, "side_bet_cap": "40"}
AUSTRALIAN = {"game": "australian_pontoon", "dealer_blackjack_takes": "original_each"}
QUICK = settings(max_examples=8, stateful_step_count=30, phases=[Phase.generate])  # shrinking takes minutes


def deal_instead(floor, rules):
    floor.close()
    rule_set = house.save_rule_set(by=floor.admin, name="Another", rules=rules)
    house.change_table("BJ1", by=floor.admin, rule_set=rule_set)
    for dealer in floor.dealer, floor.dealer2:
        people.license_dealer(dealer.id, by=floor.admin, expires=date(2099, 1, 1), games=[rules["game"]])
    floor.open()


@pytest.mark.parametrize("rules", [REDOUBLING, AUSTRALIAN], ids=lambda rules: rules["game"])
def test_they_balance_with_48_card_decks(floor, time, rules):
    deal_instead(floor, rules)
    pit, chance = PitWithCredit(floor, time), random.Random(1)
    pit.seat(chance, 1)
    afterwards = [
        pit.undo,
        partial(pit.correct, chance, now=True),
        partial(pit.void, chance, latest=False),
        partial(pit.overpay, chance, 5_00, recovered=False),
        partial(pit.deal, chance, most=2),
    ]
    for step in afterwards * 2:
        pit.deal(chance)
        step()
        pit.close_as_paid(10_00)
        pit.the_only_variance_is_what_was_skimmed()
        pit.the_parts_add_up()
    pit.the_journal_rebuilds_the_books()
    assert Round.objects.filter(play__contains="+").exists()
    assert Sitting.objects.filter(behind=True, rounds__gt=0).exists()


def test_they_balance_when_a_super_bonus_is_paid_and_put_right(floor, time):
    deal_instead(floor, REDOUBLING)
    pit, chance = PitWithCredit(floor, time), random.Random(1)
    pit.seat(chance, 2)
    sevens = floor.deal("7H 5S 7C 7H 6D hit 7H", [{"seat": 1, "main": "25"}, {"seat": 2, "main": "10"}])
    for step in pit.deal, partial(pit.correct, now=True), partial(pit.void, latest=True):
        step(chance)
        pit.the_only_variance_is_what_was_skimmed()
        pit.the_parts_add_up()
    settled = Record.objects.get(kind="round_settled", round=sevens.number)
    assert b"envy_bonus" in bytes(settled.body)
    assert floor.table().round.status == "void"


def test_the_books_balance_after_every_step(floor, time):
    run_state_machine_as_test(lambda: PitWithCredit(floor, time), settings=QUICK)


def test_the_machines_acts_are_done_and_not_just_refused(floor, time):
    pit, chance = PitWithCredit(floor, time), random.Random(1)
    pit.warm_up(chance)
    pit.undo()
    pit.overpay(chance, 5_00, recovered=False)
    pit.buy_in(100_00, keyed=10_00)
    pit.set_a_limit(random.Random(2), 10_00)
    pit.lend(random.Random(2), 200_00, keyed=20_00)
    pit.repay(chance, 50_00, "chips", miskeyed=True)
    pit.skim(30_00)
    pit.look_at_the_tray(miskeyed=True)
    pit.paperwork(chance, 100_00)
    pit.count(rolls=True, next_day=True)
    pit.repay(chance, 50_00, "cash", miskeyed=False)
    pit.to_the_cage_or_back(chance)
    pit.strike_out_cash(chance)
    pit.to_the_cage_or_back(chance)
    pit.to_the_cage_or_back(chance)
    pit.correct(chance, now=True)
    pit.void(chance, latest=True)
    pit.the_only_variance_is_what_was_skimmed()
    pit.the_parts_add_up()
    pit.what_is_owed_is_as_in_the_ledger()
    pit.a_closer_that_is_short_is_an_exception()
    pit.the_reports_agree()
    assert list(pit.owed.values()) == [150_00]
    assert FloorException.objects.filter(kind="over_credit_limit").count() == 4  # by each of the four ways
    done = {"undone", "wrong_payout", "superseded", "day_closed", "round_corrected", "round_voided"}
    done |= {"repayment_superseded", "marker_returned", "credit_limit_set", "interim_corrected"}
    done |= {"slip_carried", "cards_changed", "chips_noted"}
    assert done <= set(Record.objects.values_list("kind", flat=True))
