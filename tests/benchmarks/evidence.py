"""Verification's speed, and the memory that a bundle takes, on PostgreSQL: at a tenth of the size, then in full.

In full is 100,000 rounds, which make over a million records. The chains are read from the database and followed, as
the sealer does it, beside hashing the same bytes from a list in memory. Each is the best of three runs on the clock, so
the server's work counts, and it needs two free cores. `pitbook export` and `pitbook verify`, which also decodes every
record and settles every round, run as whole processes, for their CPU time and peak memory.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from hashlib import sha256
from pathlib import Path

from tests.services import Postgres, new_database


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

    count, baseline, followed = sum(map(len, bodies)), best(hash_in_memory), best(follow)
    print(f"{rounds:,} rounds, {count:,} records")
    print(f"  {'hashing in memory':<22}{count / baseline:12,.0f} records/s")
    print(f"  {'following the chains':<22}{count / followed:12,.0f} records/s", end="")
    print(f", {baseline / followed:.2f} of that (target: 0.4)")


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
    args = parser.parse_args()
    if args.build:
        return build_and_follow(args.build)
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
