"""How long the odds take.

`pitbook edge` is timed as a whole process, by the least CPU time of three runs, beside a process that only
imports NumPy. Then advice and the cost of mistakes are timed beside playing the same three-seat rounds.
"""

import json
import os
import random
import subprocess
import sys
import time

from payouts import odds, play
from payouts.cards import PACK
from tests.payouts.odds.dealing import bets, blackjack, play_out

RULE_SETS = {
    "default Blackjack": {"game": "blackjack"},
    "one deck": {"game": "blackjack", "decks": 1},
    "eight decks, every option": {
        "game": "blackjack",
        "decks": 8,
        "hole_card": "peek_ace",
        "dealer_blackjack_takes": "original",
        "resplit_aces": True,
        "hit_split_aces": True,
        "surrender": "early",
        "side_bets": {"21+3": "tiered"},
    },
    "default Pontoon": {"game": "pontoon"},
}


def process(*arguments):
    """CPU seconds and peak megabytes."""
    runs = []
    for _ in range(3):
        child = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            sys.exit(f"{arguments} failed")
        runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(runs)


def microseconds(call, items):
    for item in items:  # the first time fills the caches
        call(item)
    start = time.process_time()
    for item in items:
        call(item)
    return (time.process_time() - start) / len(items) * 1e6


def main():
    baseline, _ = process("-c", "import numpy")
    print(f"{'import numpy':<28}{baseline:6.2f} s")
    for name, rules in RULE_SETS.items():
        seconds, megabytes = process("-m", "casino", "edge", json.dumps(rules), "--json")
        print(f"{name:<28}{seconds:6.2f} s {seconds / baseline:5.1f} x {megabytes:5.0f} MB")

    rules, chance = blackjack(), random.Random(1)
    wagers, undecided = bets(rules, 3), []

    def decide(round_):
        undecided.append(play(rules, wagers, round_.entries))
        return odds.best(round_)

    rounds = [play_out(play(rules, wagers), chance.sample(PACK * 6, 80), decide).entries for _ in range(1000)]
    baseline = microseconds(lambda entries: play(rules, wagers, entries).net, rounds)
    print(f"{'play and settle a round':<28}{baseline:6.0f} µs")
    for name, taken in (
        ("cost_of_mistakes, a round", microseconds(lambda e: odds.cost_of_mistakes(rules, wagers, e), rounds)),
        ("best, a decision", microseconds(odds.best, undecided)),
    ):
        print(f"{name:<28}{taken:6.0f} µs {taken / baseline:4.1f} x")


if __name__ == "__main__":
    main()
