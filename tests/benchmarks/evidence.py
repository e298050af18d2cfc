"""Verification's speed, and the memory that a bundle takes, on PostgreSQL: at a tenth of the size, then in full.

In full is 100,000 rounds, which make over a million records. The chains are read from the database and followed, as
the sealer does it, beside hashing the same bytes from a list in memory. Each is the best of three runs on the clock, so
the server's work counts, and it needs two free cores. `pitbook export` and `pitbook verify`, which also decodes every
record and settles every round, run as whole processes, for their CPU time and peak memory.

The nightly verification is measured at 28 tables, so that one has its turn each night, as their history grows
eightfold. Its CPU time, without the server's, stands beside that of verifying everything on the same night.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from hashlib import sha256
from itertools import count
from pathlib import Path

from tests.services import Postgres, new_database

HISTORIES = (4, 32)
"""In days."""


def process(env, *arguments, stdout=subprocess.DEVNULL):
    """CPU seconds and peak megabytes."""
    child = subprocess.Popen([sys.executable, "-m", *arguments], env=env, stdout=stdout)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"{arguments} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def best(work):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def build_and_follow(rounds):
    """In a process of its own, since a child's peak memory starts from its parent's."""
    import django

    django.setup()
    from django.db import connection

    from audit.evidence import journal_rows
    from audit.evidence.chain import Chain
    from casino import database
    from tests.benchmarks import history

    database.prepare()
    history.build(rounds, tables=2, days=max(1, rounds // 2000))
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    heads = journal_rows.heads()
    bodies = [[row[0] for page in journal_rows.pages(id, 0, head.length) for row in page] for id, head in heads.items()]

    def hash_in_memory():
        for stream in bodies:
            last = bytes(32)
            for body in stream:
                last = sha256(last + body).digest()

    def follow():
        for id, head in heads.items():
            chain = Chain(id, "")
            journal_rows.scan(id, 0, head.length, chain.follow)
            assert chain.head == head

    records, baseline, followed = sum(map(len, bodies)), best(hash_in_memory), best(follow)
    print(f"{rounds:,} rounds, {records:,} records")
    print(f"  {'hashing in memory':<22}{records / baseline:12,.0f} records/s")
    print(f"  {'following the chains':<22}{records / followed:12,.0f} records/s", end="")
    print(f", {baseline / followed:.2f} of that (target: 0.4)")


def nights(rounds_a_day):
    import django

    django.setup()
    from audit import rollups
    from audit.evidence.bookmarks import TURN
    from audit.evidence.seals import seal_now
    from audit.evidence.verify import verify_database, verify_in_turn
    from casino import database
    from tests.benchmarks import history

    def cpu(work):
        start = time.process_time()
        verdict = work()
        return time.process_time() - start, verdict.records

    def each_night():
        day = next(days)
        seal_now()
        if day + 1 in HISTORIES:
            rollups.catch_up()
            verify_in_turn()
        if day in HISTORIES:
            rollups.catch_up()
            (night, read), (whole, records) = cpu(verify_in_turn), cpu(verify_database)
            costs.append((night, whole))
            print(f"  after {day:2} days: the night reads {read:7,} of {records:7,} records in {night:.1f} s,", end="")
            print(f" {night / whole:.2f} of the {whole:.1f} s that all of them take", flush=True)

    days, costs = count(1), []
    database.prepare()
    history.found(TURN)
    print(f"The nightly verification, at {TURN} tables of {rounds_a_day} rounds a day")
    codes = [f"BJ{n}" for n in range(1, TURN + 1)]
    history.deal_days(codes, rounds_a_day * TURN * HISTORIES[-1], HISTORIES[-1], 1, each_night)
    night, whole = (last / first for first, last in zip(costs[0], costs[-1], strict=True))
    print(f"  the night's cost grew {night:.1f} times, and that of verifying everything {whole:.1f} times")


def on_fresh_databases(sizes):
    """Each size, with an environment that names an empty PostgreSQL database and a data folder of its own."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PITBOOK_", "REDIS_"))}
    with Postgres() as server:
        for size in sizes:
            with tempfile.TemporaryDirectory() as folder:
                yield size, inherited | {"DATABASE_URL": new_database(server.url), "PITBOOK_DATA": folder}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="a share of the full size")
    parser.add_argument("--build", type=int, help=argparse.SUPPRESS)
    parser.add_argument("--nightly", action="store_true", help="measure only the nightly verification")
    parser.add_argument("--nights", type=int, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.build:
        return build_and_follow(args.build)
    if args.nights:
        return nights(args.nights)
    for rounds, env in on_fresh_databases([max(1, int(40 * args.scale))]):
        building = env | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        process(building, "tests.benchmarks.evidence", f"--nights={rounds}", stdout=None)
    if args.nightly:
        return None
    for rounds, env in on_fresh_databases([int(10_000 * args.scale), int(100_000 * args.scale)]):
        building = env | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        process(building, "tests.benchmarks.evidence", f"--build={rounds}", stdout=None)
        bundle = str(Path(env["PITBOOK_DATA"], "bundle.zip"))
        commands = {"export": ["export", bundle], "verify the bundle": ["verify", bundle], "verify": ["verify"]}
        for name, command in commands.items():
            seconds, megabytes = process(env, "casino", *command)
            print(f"  {name:<22}{seconds:12.1f} s{megabytes:6.0f} MB (target: 200)", flush=True)
    return None


if __name__ == "__main__":
    main()
