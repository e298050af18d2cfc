"""A table that deals over HTTP, and keeps its own list of the records that it was promised."""

import random
import time
from threading import Event, Lock, Thread

from payouts.cards import PACK
from tests.drills.network import Line

BRISK, IDLE = 0.02, 2
"""Seconds between requests: while the drill waits for play, and while it waits for anything else."""
SHOWN = {
    "round_started": "round",
    "entered": "entry",
    "undone": "entry",
    "round_settled": "net",
    "bought_in": "amount",
    "slip_requested": "amount",
    "slip_issued": "number",
    "slip_signed": "number",
    "shoe_ended": "reason",
    "shoe_started": "number",
}
"""The kinds of record that a table makes, and the fact by which each is known."""


class DealingTable(Thread):
    def __init__(self, code, port, seed, *, dealer, pit, cashier):
        super().__init__(daemon=True)
        self.code, self.dealer, self.pit, self.cashier = code, dealer, pit, cashier
        self.chance, self.line = random.Random(f"{seed} {code}"), Line(port, random.Random(f"{seed} {code} line"))
        self.promised, self.shoes = [], 1
        self.closing, self.failure = Event(), None
        self.brisk = Event()
        self.sending = Lock()  # whoever holds it keeps the table between two requests
        self.cards_only = False  # no buy-ins and no fills, which need the house's lock
        self.keeps_to_cards = False  # it has seen that, and finished any that it had begun

    def run(self):
        try:
            while not self.closing.is_set():
                self.deal_a_shoe()
        except Exception as error:
            self.failure = f"{self.code}: {error!r}"

    def deal_a_shoe(self):
        cards = self.chance.sample(list(PACK) * 6, 6 * len(PACK))
        self.post(self.dealer, "shoes", reason="Drill")
        self.shoes += 1
        self.promised += [("shoe_ended", "Drill"), ("shoe_started", self.shoes)]
        while len(cards) > 270 and not self.closing.is_set():
            money = self.chance.choice([self.buy_in, self.fill])
            self.keeps_to_cards = self.cards_only
            if not self.keeps_to_cards:
                money()
            self.deal_a_round(cards)

    def deal_a_round(self, cards):
        seats = sorted(self.chance.sample(range(1, 8), self.chance.randint(1, 3)))
        bets = [{"seat": seat, "main": str(10 * self.chance.randint(1, 5)), "side": {"21+3": "5"}} for seat in seats]
        round = self.post(self.dealer, "rounds", bets=bets)
        self.promised.append(("round_started", round["number"]))
        while prompt := round.get("prompt"):
            if prompt["legal"] and cards[-1] not in prompt["cards"]:
                entry = self.chance.choice(prompt["legal"])
            else:  # after a peek, the hole card cannot be just any
                cards.remove(entry := next(card for card in reversed(cards) if card in prompt["cards"]))
            entries = [entry, "undo", entry] if round["step"] == 0 and self.chance.random() < 0.3 else [entry]
            # On PostgreSQL a lone `entry` takes no lock beforehand, and a list does. Both must stand the faults.
            keyed = {"entry": entry} if entries == [entry] and round["step"] % 4 else {"entries": entries}
            round = self.post(self.dealer, f"rounds/{round['number']}/entries", step=round["step"], **keyed)
            self.promised += [("undone" if each == "undo" else "entered", entry) for each in entries]
        self.promised.append(("round_settled", round["net"]))

    def buy_in(self):
        amount = f"{self.chance.randint(20, 500)}.00"
        self.post(self.dealer, "buy-ins", amount=amount, description="A guest who goes from table to table")
        self.promised.append(("bought_in", amount))

    def fill(self):
        count = self.chance.randint(1, 40)
        number = self.post(self.pit, "fills", chips={"25": count})["facts"]["number"]
        self.promised.append(("slip_requested", f"{25 * count}.00"))
        self.post(self.cashier, f"slips/{number}/issue")
        self.promised.append(("slip_issued", number))
        for signer in self.dealer, self.pit:
            self.post(signer, f"slips/{number}/sign")
            self.promised.append(("slip_signed", number))

    def post(self, token, path, **body):
        time.sleep(BRISK)
        self.brisk.wait(IDLE)
        with self.sending:
            return self.line.post(token, f"tables/{self.code}/{path}", **body)

    def close(self):
        """It finishes its round first."""
        self.closing.set()
        self.brisk.set()
