"""The dealer's work at a simulated table: changing shoes, taking bets, and keying and paying each round."""

from collections.abc import Callable, Sequence
from datetime import datetime
from random import Random

import payouts
from casino.simulator import dealing
from casino.simulator.floor import Waits
from casino.simulator.players import own_stakes
from casino.simulator.seating import Seating
from casino.simulator.shoe import Shoe
from casino.simulator.station import Station
from tables.actions import betting, rounds, shoes
from tables.models import Round, Staff, Table
from tables.models.table import Shuffle
from tables.selectors.cards import cards_due_at

ROUNDS_AN_HOUR = (209, 139, 105, 84, 70, 60, 52)
"""With one to seven players, shuffles included."""
SHUFFLING = 45  # seconds
CARDS_TO_A_HAND = 6  # enough, over a whole table


class Croupier:
    """Stays with the table while its dealers come and go. `rules` is None where nobody enters the hands."""

    shoe: Shoe

    def __init__(self, station: Station, seats: Seating, on_new_shoe: Callable[["Croupier"], None] | None) -> None:
        self.station = station
        self.seats = seats
        self._on_new_shoe = on_new_shoe
        rule_set = station.row.rule_set if station.row.keying else None
        self.rules = rule_set.newest.rules if rule_set else None
        self.fewest_players = 2 if self.rules and self.rules.player_banks else 1
        self.banker: int | None = None
        self.round_number = 0
        self.step = 0
        self.shoe_id = 0
        self.shoe_used = False
        self.cards_old_at: datetime | None = None

    def open_with_fresh_cards(self) -> None:
        if self.rules:
            shoes.change_cards(self.station.code, by=self.station.dealer)
        self.pick_up()

    def change_old_cards(self) -> None:
        """Between rounds, where there is no cut card to wait for."""
        if self._cards_are_old() and self.shoe.cut_card is None:
            self._change_shoe()

    def pick_up(self) -> None:
        """Finish the round that the books show open, and take up their shoe."""
        if not self.rules:
            return
        row = Table.objects.get(code=self.station.code)
        if row.round and row.round.is_open:
            self._finish(row.round)
            row = Table.objects.get(code=self.station.code)
        self._note_the_cards(row)
        shoe = row.shoe
        if shoe and not shoe.spent and shoe.cards == self.rules.size and shoe.shuffle == row.shuffle:
            self.shoe = Shoe(self.rules, self.station.chance, shoe.cut_card)
            self.shoe.skip(shoe.gone)
            self.shoe_id = shoe.id
            self.shoe_used = shoe.round_count > 0
        else:
            self._change_shoe()

    def ready_shoe(self) -> Waits:
        if self.shoe.cut_card is None:
            self._shuffle()
        yield from self._change_spent_shoe()  # one that was taken up from the books may be

    def take_bets(self) -> list[payouts.Bet]:
        seats = self.seats
        if self.fewest_players > 1 and self.banker not in seats:
            self.banker = min(seats)
        bets = [
            seats[seat].bet(seat, self.shoe, self.station.chance, self.station.limits)
            for seat in sorted(seats)
            if seat != self.banker
        ]
        for bet in bets:
            seats.cover(bet.seat, own_stakes(bet))
        return bets

    def deal(self, bets: Sequence[payouts.Bet]) -> payouts.Round:
        return dealing.deal(self.shoe, self.seats, bets, self.station.chance, self.banker)

    def time_a_round(self) -> float:
        """The seconds that the next round takes."""
        rounds_an_hour = ROUNDS_AN_HOUR[min(len(self.seats), 7) - 1]
        return 3600 / rounds_an_hour * self.station.chance.uniform(0.75, 1.17)

    def key_and_pay(self, played: payouts.Round, seconds: float) -> Waits:
        yield from self.key_round(played, seconds)
        self.pay(played)

    def key_round(self, played: payouts.Round, seconds: float, taps: Sequence[str] = ()) -> Waits:
        """Key a round's bets, and then its entries or these `taps`."""
        station = self.station
        taps = taps or played.entries
        bets = [bet.as_json() for bet in played.bets]
        self.round_number = betting.start_round(station.code, by=station.dealer, bets=bets, banker=played.banker).number
        self.step = 0
        batches = [[tap] for tap in taps] if station.floor.live else [list(taps)]
        for batch in batches:
            yield seconds * 0.75 / len(batches)
            self.key(batch)

    def key(self, taps: Sequence[str]) -> None:
        station = self.station
        self.step = rounds.enter(station.code, self.round_number, by=station.dealer, step=self.step, entries=taps).step

    def pay(self, played: payouts.Round) -> None:
        station = self.station
        dealing.pay(played, self.seats)
        station.tray.chips += dealing.house_win(played)
        if played.banker:
            self.seats[played.banker].chips -= station.row.fee
            station.tray.chips += station.row.fee

    def clear_up(self, played: payouts.Round, seconds: float) -> Waits:
        self.banker = played.next_banker
        self.shoe_used = True
        self.station.floor.rounds += 1
        for seat in self.seats:
            self.seats.cover(seat, 0)  # for a double or a split that they played on their word
        yield from self._change_spent_shoe()
        yield seconds * 0.25

    def spin(self) -> Waits:
        """A game whose hands nobody enters: bets on a column of a wheel with one zero."""
        station = self.station
        for seat, player in self.seats.items():
            stake = player.stake(station.chance.randint(1, 3), station.row.min_bet, station.row.max_bet)
            self.seats.cover(seat, stake)
            won = station.chance.randrange(37) < 12
            net = 2 * stake if won else -stake
            player.settle(stake, net)
            station.tray.chips -= net
        yield 3600 / station.row.pace

    def burn_for_new_dealer(self) -> None:
        if self.shoe_used and self.shoe.cut_card:
            self.shoe.burn(self.station.row.burn)

    def _finish(self, round: Round) -> None:
        self.round_number = round.number
        self.step = round.step
        played = round.replay(round.rule_set.rules, round.shoe.gone)
        keyed = len(played.entries)
        dealing.finish(played, self.station.chance)
        self.key(played.entries[keyed:])
        self.station.tray.chips += dealing.house_win(played) + round.fee

    def _note_the_cards(self, row: Table) -> None:
        """They are changed from halfway through their time, since a quiet table may not finish a shoe for hours."""
        due = cards_due_at(row, self.station.floor.casino)
        if due and row.cards_changed_at:
            self.cards_old_at = due - (due - row.cards_changed_at) / 2

    def _cards_are_old(self) -> bool:
        return self.cards_old_at is not None and self.station.floor.now >= self.cards_old_at

    def _change_shoe(self) -> None:
        assert self.rules
        station = self.station
        fresh_cards = self._cards_are_old()
        cut_card = self._cut(self.rules.size) if station.row.shuffle == Shuffle.CUT_CARD else None
        self.shoe_id = shoes.change_shoe(station.code, by=station.dealer, cut_card=cut_card, fresh_cards=fresh_cards).id
        if fresh_cards:
            self._note_the_cards(Table.objects.get(code=station.code))
        self.shoe = Shoe(self.rules, station.chance, cut_card)
        self.shoe_used = False
        self.shoe.burn(station.row.burn)
        if self._on_new_shoe:
            self._on_new_shoe(self)

    def _cut(self, cards: int) -> int:
        """Each dealer has a depth at which they like to cut."""
        station = self.station
        assert station.dealer.id
        badge = Staff.objects.get(pk=station.dealer.id).badge
        habit = Random(f"{station.floor.seed}/{badge}").uniform(-4, 1)
        percent = station.row.cut_percent + habit + station.chance.uniform(-1, 1)
        return round(cards * percent / 100)

    def _change_spent_shoe(self) -> Waits:
        too_few = self.shoe_used and len(self.shoe.cards) < CARDS_TO_A_HAND * (len(self.seats) + 1)
        if self.shoe.cut_card and (self.shoe.spent or too_few):
            shoes.cut_card_out(self.station.code, by=self.station.dealer)
            yield SHUFFLING
            self._change_shoe()

    def _shuffle(self) -> None:
        if self.station.row.shuffle == Shuffle.RUN_OUT and self.shoe_used:
            self._change_shoe()
        self.shoe.shuffle()
