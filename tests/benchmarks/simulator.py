"""How fast `pitbook simulate` writes, and what its days look like.

The command plays two tables for two days into a new SQLite database, timed as a whole process by the clock and by
CPU time: start-up, migration and the odds are all included. The baseline is dealing rounds to four players with no
database. With --postgres it writes to a private PostgreSQL instead.
"""

import json
import os
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from casino.simulator import betting, dealing
from casino.simulator.shoe import Shoe
from payouts import read_rules
from tests.services import Postgres
from tests.site import Site


def dealt_a_second():
    rules, chance = read_rules({"game": "blackjack", "side_bets": {"21+3": "classic"}}), Random(1)
    seats = {seat: betting.anyone(chance) for seat in (1, 2, 3, 4)}

    def shoes(count):
        return sum(1 for _ in range(count) for _ in dealing.deal_shoe(Shoe(rules, chance, 218), seats, chance))

    shoes(20)
    start = time.process_time()
    return shoes(200) / (time.process_time() - start)


def children_cpu():
    return os.times().children_user + os.times().children_system


def main():
    baseline = dealt_a_second()
    print(f"dealing alone        {baseline:6.0f} rounds a second")
    with ExitStack() as stack:
        url = stack.enter_context(Postgres(durable=True)).url if "--postgres" in sys.argv else ""
        site = Site(Path(stack.enter_context(TemporaryDirectory())), stack, DATABASE_URL=url)
        start, cpu = time.perf_counter(), children_cpu()
        rounds = json.loads(site.run("simulate", "--tables", 2, "--days", 2, "--seed", 1).stdout)["rounds"]
        for name, seconds in ("by the clock", time.perf_counter() - start), ("by CPU time", children_cpu() - cpu):
            rate = rounds / seconds
            print(f"written, {name:<12}{rate:6.0f} rounds a second ({seconds:.1f} s; {baseline / rate:.1f} x dealing)")
        total = json.loads(site.run("report", "hold", "--format", "json").stdout)["total"]
        print(f"{rounds:,} rounds; drop {total['drop']}, hold {total['hold_percent']} %, variance {total['variance']}")


if __name__ == "__main__":
    main()
