from functools import partial
from threading import Event, Thread

import pytest
from django.db import connection, connections

from tables import waits
from tables.actions import bars, buy_ins, dealers, joins, oversight, people, seats, slips
from tables.exclusions import Excluded
from tables.journal import sql, tap_sql
from tables.journal.transaction import writing
from tables.models import Alert, BuyIn, Player, Record, Sitting, Slip, Staff, Table
from tests.floor import BLACKJACK, Api, at_once, chips, refused
from tests.services import wait_for


@pytest.fixture
def two_tables(live_floor):
    live_floor.add_table("BJ2", BLACKJACK)
    live_floor.open("BJ2", live_floor.dealer2)
    return live_floor


def posts(token, *requests):
    return at_once(*(partial(Api(token).post, *request) for request in requests))


def test_of_requests_racing_for_one_step_one_wins(live_floor):
    live_floor.deal()
    requests = [("tables/BJ1/rounds/1/entries", {"step": 0, "entry": f"{rank}S"}) for rank in "234567"]
    answers = posts(live_floor.token("dealer"), *requests)
    assert sorted(answer.status_code for answer in answers) == [201] + [409] * 5
    assert live_floor.table().round.step == 1
    assert live_floor.differences() == []


def test_a_list_that_is_overtaken_between_its_read_and_its_lock_is_stale(postgres, live_floor, monkeypatch):
    """One statement does both, so here it is made to pause between them."""
    live_floor.deal()
    tap = partial(Api(live_floor.token("dealer")).post, "tables/BJ1/rounds/1/entries")
    pausing = tap_sql._TAKE_TABLE.replace("SELECT", "SELECT pg_advisory_xact_lock_shared(1) IS NOT NULL AND", 1)
    monkeypatch.setattr(tap_sql, "_TAKE_TABLE", pausing)
    monkeypatch.setattr(waits, "longest", lambda: 60)
    paused = Event()

    def overtake():
        sql.fetch("SELECT pg_advisory_lock(1)")
        paused.set()
        wait_for(lambda: sql.fetch("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"))
        answer = tap({"step": 0, "entry": "2S"})
        sql.fetch("SELECT pg_advisory_unlock(1)")
        return answer

    answers = at_once(overtake, lambda: paused.wait() and tap({"step": 0, "entries": ["3S", "4S"]}))
    assert [answer.status_code for answer in answers] == [201, 409]
    assert live_floor.differences() == []


@pytest.mark.parametrize(
    ("path", "body", "kind"),
    [
        ("rounds/1/entries", {"step": 0, "entry": "2S"}, "entered"),
        ("rounds/1/entries", {"step": 0, "entry": "hit"}, "refused"),
        ("buy-ins", {"amount": "100"}, "bought_in"),
    ],
)
def test_copies_of_one_request_are_applied_once(live_floor, path, body, kind):
    live_floor.deal()
    answers = posts(live_floor.token("dealer"), *[(f"tables/BJ1/{path}", body, "one key")] * 6)
    assert len({(answer.status_code, answer.content) for answer in answers}) == 1
    assert Record.objects.filter(kind=kind).count() == 1


def test_one_key_at_two_tables_is_used_once(two_tables):
    requests = [(f"tables/{code}/buy-ins", {"amount": "100"}, "one key") for code in ("BJ1", "BJ2")]
    assert sorted(answer.status_code for answer in posts(two_tables.token("pit"), *requests)) == [201, 422]
    assert BuyIn.objects.count() == 1


def test_fills_requested_at_once_get_distinct_slips_with_no_gap(two_tables):
    fills = [partial(slips.request_fill, code, by=two_tables.pit, chips=chips("500")) for code in ("BJ1", "BJ2") * 4]
    assert sorted(slip.number for slip in at_once(*fills)) == list(range(1, 9))
    assert Slip.objects.count() == 8


def test_a_dealer_sent_to_two_tables_at_once_gets_one(two_tables):
    free = two_tables.hire("dealer3")
    answers = at_once(*(partial(dealers.assign_dealer, c, by=two_tables.pit, dealer=free.id) for c in ("BJ1", "BJ2")))
    assert sorted(getattr(answer, "code", "") for answer in answers) == ["", "dealer_at_table"]
    assert Table.objects.filter(dealer=free.id).count() == 1


def test_cash_at_two_tables_at_once_raises_one_alert(two_tables):
    player = people.save_player(by=two_tables.pit, name="Made-up Player").pk
    at_once(*(partial(buy_ins.buy_in, c, by=two_tables.pit, amount=2000_00, player=player) for c in ("BJ1", "BJ2")))
    assert [alert.kind for alert in Alert.objects.all()] == ["cash"]


def test_guesses_sent_at_once_get_no_extra_tries(live_floor):
    wrong = {"reason": "Misdeal", "approval": {"badge": "pit", "pin": "0000"}}
    live_floor.deal("2S")
    answers = posts(live_floor.token("dealer"), *[("tables/BJ1/rounds/1/void", wrong)] * 8)
    assert {answer.status_code for answer in answers} == {403}
    assert Staff.objects.get(username="pit").lockouts.get().failures == 5
    assert Alert.objects.filter(kind="locked_out").count() == 1


def test_a_tap_goes_through_while_another_table_and_the_house_are_held(two_tables):
    """SQLite has one writer at a time, so there the tap comes next."""
    two_tables.deal()
    holding, tapped = Event(), Event()

    def hold():
        with writing("BJ2", by=two_tables.pit) as write:
            write.lock_house()
            holding.set()
            order.append("tap" if tapped.wait(30 if connection.vendor == "postgresql" else 0.2) else "hold")
        connections.close_all()

    order, holder = [], Thread(target=hold)
    holder.start()
    holding.wait()
    two_tables.enter("2S")
    tapped.set()
    holder.join()
    assert order == ["tap" if connection.vendor == "postgresql" else "hold"]


@pytest.mark.parametrize("by_list", [False, True])
def test_a_player_barred_and_seated_at_once_is_refused_or_flagged(live_floor, by_list):
    pit = live_floor.pit
    for number in range(20):
        name = f"Made-up {number}"
        player = people.save_player(by=pit, name=name).pk
        if by_list:  # by name alone, which makes them a possible match
            bar = partial(bars.load_exclusions, by=pit, people=[Excluded(name)])
        else:
            bar = partial(people.save_player, player, by=pit, bar="self_excluded")
        barred, seated = at_once(bar, partial(seats.sit, "BJ1", 1, by=live_floor.dealer, player=player))
        assert not isinstance(barred, Exception)
        alert = Alert.objects.get(player=player)
        if isinstance(seated, Sitting):
            assert alert.text.endswith("is seated at BJ1.")
            seats.leave("BJ1", 1, by=live_floor.dealer)
        else:
            assert seated.code == alert.kind


def test_one_new_guest_buying_in_at_two_tables_at_once_is_one_person(two_tables):
    for number in range(5):
        who = {"by": two_tables.pit, "amount": 6000_00, "description": f"Hat {number}"}
        one, other = at_once(*(partial(buy_ins.buy_in, code, **who) for code in ("BJ1", "BJ2")))
        assert one.player_id == other.player_id
        assert Alert.objects.filter(kind="cash_report", player=one.player_id).count() == 1


def test_a_join_and_a_buy_in_at_once_raise_the_alert_once(live_floor):
    pit = live_floor.pit
    for number in range(10):
        one, other = (people.save_player(by=pit, name=f"{name} {number}").pk for name in ("One", "Other"))
        buy_ins.buy_in("BJ1", by=pit, amount=6000_00, player=one)
        buy = partial(buy_ins.buy_in, "BJ1", by=pit, amount=6000_00, player=other)
        at_once(buy, partial(joins.join_players, other, by=pit, into=one))
        assert Alert.objects.filter(kind="cash_report", player=one).count() == 1


def test_two_spellings_of_a_card_saved_at_once_make_one_player(live_floor):
    at_once(
        *(partial(people.save_player, by=live_floor.pit, name="Al Roe", card=card) for card in ("88", "0088", "8 8"))
    )
    assert Player.objects.count() == 1


def test_a_match_answered_both_ways_at_once_has_one_answer_while_its_tables_go_on(two_tables):
    floor = two_tables
    for number in range(8):
        player, listed = (people.save_player(by=floor.pit, name=f"Al {number}", bar=bar).pk for bar in ("", "barred"))
        for code in "BJ2", "BJ1":
            with refused("possible_match"):
                seats.sit(code, 1, by=floor.pit, player=player)
        alerts = list(Alert.objects.filter(player=player).values_list("id", flat=True))
        same, other, bought, by_hand = at_once(
            partial(bars.answer_match, player, listed, by=floor.pit, same=True),
            partial(bars.answer_match, player, listed, by=floor.pit2, same=False),
            partial(buy_ins.buy_in, "BJ2", by=floor.dealer2, amount=100_00, player=player),
            partial(oversight.answer_alert, alerts[0], by=floor.pit),
        )
        assert [answer.code for answer in (same, other) if answer] == ["already_answered"]
        assert by_hand is None or by_hand.code == "already_answered"
        barred = same is None
        assert bool(Player.objects.get(pk=player).bar) == barred
        assert not barred if isinstance(bought, BuyIn) else bought.code in ("barred", "possible_match")
        assert not Alert.objects.filter(pk__in=alerts, answered_at=None).exists()
        assert Record.objects.filter(kind="alert_answered").count() == Alert.objects.exclude(answered_at=None).count()
    assert floor.differences() == []
