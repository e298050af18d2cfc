"""With a card-reading shoe the dealer taps only decisions, whichever of card and tap comes first."""

import random
from functools import partial

import pytest

import payouts
from audit.evidence.verify import verify_database
from tables.actions import access, betting, dealers, reader, remedies, rounds, shoes
from tables.models import Alert, FloorException, Record
from tests.floor import Api, at_once, refused, signed
from tests.tables.reading_shoe import ReadingShoe, other_table, pairing_code

TWO = [{"seat": 1, "main": "10"}, {"seat": 2, "main": "10"}]


@pytest.fixture
def shoe(floor):
    """At BJ1, with the opening burn drawn. Whatever a test does, the books must rebuild."""
    shoe = ReadingShoe(floor)
    assert shoe.view.behind == 1
    shoe.draw("2C")
    yield shoe
    assert floor.differences() == []
    assert verify_database().findings == []


def test_the_hole_card_is_held_and_turned_when_it_is_due(floor, shoe):
    floor.deal()
    shoe.draw("TS 9D 5H 7C")
    assert (shoe.play, shoe.stop) == ("TS 9D 5H", None)
    floor.enter("hit")
    shoe.draw("4S")
    floor.enter("stand")
    assert shoe.play == "TS 9D 5H hit 4S stand 7C"
    shoe.draw("2D")
    assert (shoe.round.net, floor.table().shoe.dealt) == ({"1": 10_00}, 7)


@pytest.mark.parametrize(("hole", "then"), [("KC", "KC"), ("9C", "clear")])
def test_the_peek_is_answered_after_the_offers(floor, shoe, hole, then):
    floor.deal()
    shoe.draw(f"TS AD 5H {hole}")
    assert shoe.play == "TS AD 5H"
    assert floor.enter("insure:1 close").play.split()[-2:] == ["close", then]


def test_a_repeat_does_nothing_and_a_gap_or_a_changed_repeat_is_refused(floor, shoe):
    floor.deal()
    assert [shoe.post(2, "10♠", "k").json() for _ in range(2)] == [{"table": "BJ1", "next": 3}] * 2
    assert shoe.post(2, "9S", "k").json()["code"] == "number_used"
    assert shoe.post(4, "9S").json()["detail"] == "Card 4 came before card 3. Send that first."
    assert (shoe.play, shoe.api.post("reader/starts").json()["next"]) == ("TS", 3)


def test_cards_may_come_before_the_bets_and_before_the_decision(floor, shoe):
    shoe.draw("TS 9D")
    assert shoe.stop == "none_due"
    assert (floor.deal().play, shoe.stop) == ("TS 9D", None)
    shoe.draw("5H 7C 4S")
    assert (shoe.stop, shoe.view.waiting) == ("none_due", 1)
    assert (floor.enter("hit").play, shoe.stop) == ("TS 9D 5H hit 4S", None)


def test_a_decision_is_not_made_stale_by_cards_but_is_by_another_tap(floor, shoe):
    floor.deal()
    shoe.draw("2S 9D 5H 7C")
    rounds.enter("BJ1", 1, by=floor.dealer, step=0, entries=["hit"])
    shoe.draw("4S")
    for step, entry in (3, "hit"), (4, "4S"), (4, "undo"), (4, "burn"), (4, "extra:4S 4S"), (6, "hit"):
        with refused("stale_step"):
            rounds.enter("BJ1", 1, by=floor.dealer, step=step, entries=entry.split())
    assert rounds.enter("BJ1", 1, by=floor.dealer, step=4, entries=["stand"]).step == 7


def test_a_repeated_tap_is_answered_as_it_first_was(floor, shoe):
    api = floor.api("dealer")
    shoe.draw("TS 9D TH 9C")
    taps = [("rounds", {"bets": TWO[:1]}), ("rounds/1/entries", {"step": 3, "entry": "stand"})]
    first = [api.post(f"tables/BJ1/{path}", body, path).json() for path, body in taps]
    assert [answer["play"] for answer in first] == ["TS 9D TH", "TS 9D TH stand 9C"]
    assert [api.post(f"tables/BJ1/{path}", body, path).json() for path, body in taps] == first


def test_every_kind_of_burn_takes_its_card(floor, shoe):
    floor.deal()
    shoe.draw("TS")
    floor.enter("burn")
    shoe.draw("3C 9D TH 9C 4C")
    floor.enter("burn stand")
    shoe.draw("5C")
    shoes.burn("BJ1", by=floor.dealer)
    dealers.assign_dealer("BJ1", by=floor.pit, dealer=floor.dealer2.id)
    assert (shoe.play, shoe.stop, shoe.view.behind) == ("TS burn 9D TH burn stand 9C", None, 1)
    floor.deal()
    shoe.draw("6C 8H")
    assert (shoe.play, floor.table().shoe.dealt) == ("8H", 9)


def test_an_undone_card_waits_for_the_right_decision(floor, shoe):
    floor.deal(bets=TWO)
    shoe.draw("TS 5S 9D 7H 6H 9C")
    floor.enter("hit")
    shoe.draw("2D")
    floor.enter("undo")
    assert (shoe.stop, shoe.play.split()[-1]) == ("undone", "hit")
    floor.enter("undo")
    floor.enter("stand")
    assert floor.enter("hit").play.endswith("6H stand hit 2D")
    assert not FloorException.objects.exists()


def test_a_plausible_misread_is_undone_and_keyed(floor, shoe):
    floor.deal()
    shoe.draw("TS 9D 8H 9C")
    floor.enter("undo")
    floor.enter("undo")
    assert floor.enter("6D").play == "TS 6D 8H"
    assert floor.enter("stand").play.endswith("stand 9C")


def test_an_undo_that_hides_the_hole_card_again_is_an_exception(floor, shoe):
    floor.deal()
    shoe.draw("TS 9D 5H 2C")
    floor.enter("stand")
    floor.enter("undo")
    assert FloorException.objects.get().kind == "card_exposed"
    shoe.mend("go_on")
    assert shoe.play.endswith("stand 2C")


def test_so_is_moving_the_hole_card_to_a_seat_by_an_undo(floor, shoe):
    floor.deal()
    shoe.draw("TS 9D 5H 2C")
    floor.enter("undo")
    shoe.mend("go_on")
    assert not FloorException.objects.exists()
    floor.enter("undo")
    assert floor.enter("burn").play == "TS 9D burn 2C"
    assert FloorException.objects.get().kind == "card_exposed"


def test_a_card_and_its_tap_at_the_same_moment_make_one_round(live_floor):
    shoe = ReadingShoe(live_floor)
    live_floor.deal()
    shoe.draw("2C 2S 9D 2H 7C")
    for card in "2D", "3S", "3H", "3D":
        tap = partial(rounds.enter, "BJ1", 1, by=live_floor.dealer, step=shoe.round.step, entries=["hit"])
        post = partial(reader.read_card, by=shoe.actor, number=shoe.next, card=card, key=card)
        assert not any(isinstance(outcome, Exception) for outcome in at_once(tap, post, post))
        shoe.next += 1
    assert (shoe.play, shoe.stop) == ("2S 9D 2H hit 2D hit 3S hit 3H hit 3D", None)


def test_an_unreadable_card_is_keyed_burned_or_discarded(floor, shoe):
    floor.deal()
    shoe.draw("ERR ?? 1X 9D")
    assert (shoe.stop, shoe.play) == ("unreadable", "")
    shoe.mend("discard")
    floor.enter("burn")
    assert (floor.enter("TS").play, shoe.stop) == ("burn TS 9D", None)
    assert Record.objects.filter(kind="refused").exists()


def test_an_unreadable_hole_card_is_not_asked_for_until_it_is_needed(floor, shoe):
    floor.deal()
    shoe.draw("TS KD 9H")
    assert shoe.stop is None
    shoe.draw("ERR")
    assert shoe.stop == "unreadable"
    floor.enter("clear")
    assert shoe.stop is None
    floor.enter("stand")
    assert shoe.stop == "unreadable"
    assert floor.enter("8C").net == {"1": 10_00}


def test_a_card_that_the_shoe_cannot_hold_is_keyed_or_approved(floor):
    code = other_table(floor, {"game": "blackjack", "decks": 1}, burn=0)
    shoe = ReadingShoe(floor, code)
    floor.deal(code=code)
    shoe.draw("TS TS TS 9C")
    assert shoe.stop == "misread"
    floor.enter("9D", code)
    with refused("approval_needed"):
        floor.enter("extra:TS TS", code)
    floor.enter("extra:TS TS", code, by=signed(floor.dealer_at(code), floor.pit))
    assert floor.enter("stand", code).play == "TS 9D extra:TS TS stand 9C"
    assert Alert.objects.get().kind == "extra_card"


def test_cards_keyed_during_the_readers_outage_are_not_entered_twice(floor, shoe):
    floor.deal("TS 9D TH stand 9C")
    floor.deal("5S")
    assert (shoe.view.behind, shoe.view.overtaken) == (5, True)
    shoe.draw("TS 9D TH 9C 5S 6D")
    assert (shoe.play, shoe.view.behind, shoe.stop) == ("5S 6D", 0, None)


def test_a_card_that_the_reader_missed_is_keyed_in_its_place(floor, shoe):
    floor.deal("TS")
    shoe.draw("9D 9C")  # and it missed the TH between them
    floor.enter("undo")
    shoe.mend("missed")  # the hole card, which the books had counted, went back with the undo
    floor.enter("TH")
    assert floor.enter("stand").play == "TS 9D TH stand 9C"


def test_a_void_forgets_the_hole_card_whether_or_not_it_was_drawn(floor, shoe):
    for number, cards in enumerate(("TS 9D 5H", "TS 9D 5H 7C"), 1):
        floor.deal()
        shoe.draw(cards)
        assert remedies.void_round("BJ1", number, by=floor.approved, reason="Misdeal").cards == "TS 9D 5H ??"
    floor.deal()
    shoe.draw("8S")
    assert shoe.play == "8S"


@pytest.mark.parametrize(("remedy", "play"), [("go_on", "4S 5S"), ("discard", "")])
def test_the_dealer_says_whose_cards_were_waiting_at_a_change_of_shoe(floor, shoe, remedy, play):
    shoe.draw("3S 4S")
    shoes.change_shoe("BJ1", by=floor.dealer, reason="Dropped")
    floor.deal()
    shoe.draw("5S")
    assert (shoe.stop, shoe.play) == ("shoe_changed", "")
    shoe.mend(remedy)
    assert (shoe.play, shoe.stop, shoe.view.behind) == (play, None, 0)


def test_the_dealer_carries_on_by_hand_and_goes_back_in_mid_round(floor, shoe):
    floor.deal()
    shoe.draw("TS 9D 2H 7C")
    reader.use_reader("BJ1", by=floor.dealer, on=False)
    floor.enter("hit")
    shoe.draw("3S")
    floor.enter("3S hit")
    reader.use_reader("BJ1", by=floor.dealer, on=True)
    shoe.draw("4S")
    floor.enter("stand")
    assert (shoe.play, shoe.stop) == ("TS 9D 2H hit 3S hit 4S stand", "unreadable")


def test_cards_read_while_the_table_is_closed_are_forgotten(floor, shoe):
    shoe.draw("3S")
    floor.close()
    shoe.draw("4S")
    floor.open()
    assert (shoe.view.waiting, shoe.view.behind, shoe.stop) == (0, 1, None)


def test_a_second_reader_takes_over_only_from_a_revoked_one(floor, shoe):
    second = Api(access.pair_device(by=floor.admin, pairing_code=pairing_code(floor))[1])
    assert second.post("reader/starts").json()["code"] == "other_reader"
    access.revoke_device(shoe.device.pk, by=floor.pit)
    assert shoe.post(2, "TS").status_code == 401
    assert ReadingShoe(floor).device.pk == floor.table().reader_id


def test_at_a_pitch_table_the_players_cards_are_held_until_they_are_turned(floor):
    code = other_table(floor, {"game": "blackjack", "decks": 2}, burn=0, face_down="dealt")
    shoe = ReadingShoe(floor, code)
    floor.deal(bets=TWO, code=code)
    shoe.draw("TS 5S 9D 6H 6D 9C KS 8S")
    floor.enter("hit", code)
    reader.turn_cards(code, 1, by=floor.dealer_at(code), seat=1)
    assert shoe.play == "?? ?? 9D ?? ?? hit KS show:1:TS:6H"
    round = floor.enter("double", code)
    assert round.play.endswith("double ?? 9C show:2:5S:6D:8S")
    assert round.net == {"1": -10_00, "2": 20_00}


def test_an_illegal_decision_stops_at_the_show_and_its_cards_still_count(floor):
    code = other_table(floor, {"game": "blackjack", "double_on": "10-11"}, burn=0, face_down="all")
    shoe = ReadingShoe(floor, code)
    floor.deal(code=code)
    shoe.draw("5S 9D 3H 9C KS")
    floor.enter("double", code)
    assert shoe.stop == "illegal_when_shown"
    assert (
        remedies.void_round(code, 1, by=signed(floor.dealer_at(code), floor.pit), reason="Doubled on 8").cards
        == "5S 9D 3H 9C KS"
    )
    assert shoe.stop is None


def test_the_discards_are_shuffled_when_the_shoe_runs_out(floor):
    code = other_table(floor, {"game": "siebzehn_und_vier"}, shuffle="run_out")
    shoe, by = ReadingShoe(floor, code), floor.dealer_at(code)
    shoes.change_shoe(code, by=by, burn=10)
    for _ in range(21):
        shoes.burn(code, by=by)
    floor.deal(code=code, banker=2)
    shoe.draw("ERR " * 31 + "TS 9D")
    assert (shoe.stop, shoe.play) == ("shoe_empty", "TS")
    assert floor.enter("reshuffle", code).play == "TS reshuffle 9D"


@pytest.mark.parametrize("face_down", ["", "dealt"])
@pytest.mark.parametrize("game", payouts.GAMES)
def test_any_game_comes_out_as_if_every_card_had_been_keyed(floor, game, face_down):
    """Each round is dealt on paper first. Then its cards are read early or late, and only its decisions are tapped."""
    chance, rules = random.Random(game + face_down), payouts.read_rules({"game": game})
    code = other_table(floor, {"game": game}, burn=0, shuffle="each_round", face_down=face_down)
    shoe, by = ReadingShoe(floor, code), floor.dealer_at(code)
    banker = (2 if rules.banker_bets else 3) if rules.player_banks else None
    for number in 1, 2, 3:
        pack = chance.sample(rules.pack, len(rules.pack))
        paper = payouts.play(rules, payouts.read_bets(TWO, rules), banker=banker)
        while next := paper.next:
            held = [pack[place] for place in paper.unseen_places(None)]
            if next.turns:
                paper.enter(paper.peek_entries(held)[0] if next.expect == "peek" else held[0])
            else:
                paper.enter(chance.choice(next.legal) if next.legal else pack[len(paper.cards)])
        cards = pack[: len(paper.cards)]
        taps = [entry for entry in paper.entries if len(entry) > 2 and entry != "clear"]
        shoe.draw(" ".join(cards[: (early := chance.randrange(4))]))
        del cards[:early]
        betting.start_round(code, by=by, bets=TWO, banker=banker)
        while (round := shoe.round).is_open:
            now = payouts.play(rules, paper.bets, round.play.split(), banker=banker)
            if seat := _ends_face_down(now, pack):
                reader.turn_cards(code, number, by=by, seat=seat)
            elif now.next.expect in ("card", "peek", "show") or (cards and chance.random() < 0.3):
                shoe.draw(cards.pop(0))
            else:
                floor.enter(taps.pop(0), code)
        assert (round.net, cards, shoe.stop) == ({str(seat): net for seat, net in paper.net.items()}, [], None)


def _ends_face_down(game, pack):
    """A seat whose cards change the course of play once they are seen, so that its player would turn them."""
    for seat in {hand.seat for hand in game.hands if hand.seat and "??" in hand.cards}:
        again = payouts.play(game.rules, game.bets, game.entries, banker=game.banker)
        again.enter(":".join(["show", str(seat), *(pack[place] for place in game.unseen_places(seat))]))
        if not again.next or (again.next.expect, again.next.seat, again.next.hand) != (
            (game.next.expect, game.next.seat, game.next.hand)
        ):
            return seat
    return None
