import pytest

from tables.actions import dealers, house, remedies, shoes
from tables.models import Alert, FloorException, Shoe
from tests.floor import BLACKJACK, WIN, refused


def shoe(floor, code="BJ1"):
    return floor.table(code).shoe


def test_six_decks_have_no_seventh_ace_of_spades(floor):
    for card in "KH", "KD", "KC", "QH", "QD", "QC":
        floor.deal(f"AS 9D {card} 7C")
    floor.deal()
    with refused("too_many_copies"):
        floor.enter("AS")


def test_a_new_shoe_has_all_its_cards_again(floor):
    for _ in range(6):
        floor.deal(WIN)
    shoes.change_shoe("BJ1", by=floor.dealer, reason="A bent card")
    assert floor.deal(WIN).status == "settled"


def test_a_copy_too_many_stands_with_a_pit_boss_and_raises_an_alert(floor):
    for _ in range(6):
        shoes.burn("BJ1", by=floor.dealer, card="A♠")
    for card in "KH", "KD":
        floor.deal()
        with refused("approval_needed"):
            floor.enter("extra:AS AS")
        assert floor.enter(f"extra:AS AS 9D {card} 7C", by=floor.approved).net == {"1": 15_00}
    assert [alert.kind for alert in Alert.objects.all()] == ["extra_card"] * 2
    assert [(e.kind, e.approver_id) for e in FloorException.objects.all()] == [("extra_card", floor.pit.id)] * 2


def test_burns_are_counted_seen_or_unseen_in_a_round_or_between(floor):
    shoes.burn("BJ1", by=floor.dealer)
    shoes.burn("BJ1", by=floor.dealer, card="10h")
    floor.deal("TS burn 9D burn:2C TH stand 9C")
    assert (shoe(floor).dealt, shoe(floor).gone["??"], shoe(floor).gone["TH"]) == (9, 3, 2)
    with refused("invalid"):
        shoes.burn("BJ1", by=floor.dealer, card="1X")


def test_a_change_of_dealer_burns_a_card(floor):
    floor.deal(WIN)
    dealers.assign_dealer("BJ1", by=floor.pit, dealer=floor.dealer2.id)
    assert shoe(floor).dealt == 1 + 4 + 1


def test_after_the_cut_card_the_round_is_finished_and_the_shoe_changed(floor):
    floor.deal("TS 9D")
    shoes.cut_card_out("BJ1", by=floor.dealer)
    with refused("round_open"):
        shoes.change_shoe("BJ1", by=floor.dealer)
    floor.enter("TH stand 9C")
    with refused("shoe_finished"):
        floor.deal()
    assert shoes.change_shoe("BJ1", by=floor.dealer).number == 2
    assert Shoe.objects.get(number=1).reason == "Cut card"
    assert not FloorException.objects.exists()


def test_a_wrong_tap_on_the_cut_card_is_taken_back(floor):
    shoes.cut_card_out("BJ1", by=floor.dealer)
    shoes.cut_card_out("BJ1", by=floor.dealer, out=False)
    assert floor.deal().is_open


def test_a_shoe_that_ends_early_needs_a_reason(floor):
    with refused("reason_needed"):
        shoes.change_shoe("BJ1", by=floor.dealer, reason=" ")
    shoes.change_shoe("BJ1", by=floor.dealer, reason="Spilt drink")
    assert FloorException.objects.get().text == "Shoe 1: Spilt drink"


@pytest.mark.parametrize("options", [{"cut_card": 312}, {"cut_card": 1}, {"burn": 11}])
def test_a_cut_or_burn_out_of_range(floor, options):
    with refused("invalid"):
        shoes.change_shoe("BJ1", by=floor.dealer, reason="Test", **options)


def test_when_the_cards_run_out_the_discards_are_shuffled_and_the_round_goes_on(floor):
    floor.add_table("ONE", {"game": "blackjack", "decks": 1}, burn=0)
    floor.open("ONE", floor.dealer2)
    floor.deal(WIN, code="ONE")
    floor.deal(" ".join(["burn"] * 46 + ["2S", "3S"]), code="ONE")
    with refused("shoe_empty"):
        floor.enter("4S", "ONE")
    with refused("too_many_copies"):
        floor.enter("reshuffle 2S", "ONE")
    assert floor.enter("reshuffle TS stand TH 9D", "ONE").status == "settled"
    with refused("shoe_finished"):
        floor.deal(code="ONE")
    assert floor.differences() == []


def test_a_pack_shuffled_after_each_round_starts_each_one_whole(floor):
    floor.add_table("PN1", {"game": "pontoon", "decks": 1}, shuffle="each_round")
    floor.open("PN1", floor.dealer2)
    assert [floor.deal("AS KH clear 9D 7C", code="PN1").net for _ in range(2)] == [{"1": 20_00}] * 2


def test_a_new_version_of_the_rules_takes_effect_between_rounds(floor):
    floor.deal("AS 9D")
    house.save_rule_set(by=floor.admin, name="BJ1 rules", rules=BLACKJACK | {"blackjack_pays": "6:5"})
    assert floor.enter("KH 7C").net == {"1": 15_00}
    assert floor.deal("AS 9D KH 7C").net == {"1": 12_00}
    assert floor.differences() == []


def test_another_number_of_decks_needs_another_shoe(floor):
    house.save_rule_set(by=floor.admin, name="BJ1 rules", rules=BLACKJACK | {"decks": 8})
    with refused("shoe_finished"):
        floor.deal()
    assert shoes.change_shoe("BJ1", by=floor.dealer).cards == 416


def test_a_void_rounds_cards_still_count_as_dealt(floor):
    floor.deal("TS 9D TH")
    remedies.void_round("BJ1", 1, by=floor.approved, reason="Misdeal")
    assert (shoe(floor).dealt, shoe(floor).gone) == (5, {"??": 2, "TS": 1, "9D": 1, "TH": 1})
