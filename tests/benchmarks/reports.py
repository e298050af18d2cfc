"""The reports' speed and memory on PostgreSQL: at a tenth of the size, then in full.

In full is 100,000 rounds, which make over a million records, and a year of daily figures for 100 tables. A report is
timed on the clock, so the server's work counts, as the best of three runs from its filters to its last byte of JSON.
The baseline is to have the ORM read the rows that it sums up. The trail goes to CSV in a whole process, for its CPU
time and peak memory.
"""

import argparse
import io
import os
import random
import tempfile
import time
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from tests.benchmarks.evidence import best, process
from tests.services import Postgres, new_database

LAST_IMPORTED = date(2026, 3, 9)
TIMED = [
    *(("hold", {"by": by}) for by in ("table", "game", "shift", "month")),
    ("hold", {"span": "year", "to": "2026-03-31"}),
    ("hold", {"by": "day", "from": "2026-02-01", "to": "2026-02-28"}),
    ("hold", {"by": "day"}),
    *(("penetration", {"by": by}) for by in ("shoe", "dealer")),
]


def build(rounds, tables):
    from tables.actions.imports import PastDay, import_days
    from tests.benchmarks import history

    floor, chance = history.build(rounds, tables=2, days=max(1, rounds // 2000)), random.Random(1)
    for number in range(tables):
        days = [
            PastDay(day=LAST_IMPORTED - timedelta(back), opener=20_000_00, closer=20_000_00 - drop * 4 // 5, drop=drop)
            for back, drop in enumerate(100 * chance.randint(1000, 9000) for _ in range(365))
        ]
        import_days(floor.add_table(f"T{number}", game="Roulette").code, by=floor.admin, days=days)


def build_and_time(size):
    """In a process of its own, since a child's peak memory starts from its parent's."""
    import django

    django.setup()
    from django.db import connection

    from audit import rollups
    from audit.exports.files import heading
    from audit.formats import FORMATS
    from audit.reports import REPORTS
    from casino import database
    from tables.actor import SYSTEM
    from tables.models import Period, Record, Round, Shoe

    database.prepare()
    build(int(100_000 * size), max(1, round(100 * size)))
    print(f"{Round.objects.count():,} rounds, {Record.objects.count():,} records, {Period.objects.count():,} periods")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        start = time.perf_counter()
        count = rollups.catch_up()
        print(f"  rolling up: {count / (time.perf_counter() - start):,.0f} records/s")
        cursor.execute("ANALYZE")

    def write(report, filters):
        query = report.query(filters)
        FORMATS["json"].write(report.sheet(query), heading(query, SYSTEM), io.BytesIO())

    baselines = {
        "hold": best(lambda: list(Period.objects.all())),
        "penetration": best(lambda: list(Shoe.objects.all())),
    }
    for name, filters in TIMED:
        seconds = best(partial(write, REPORTS[name], filters))
        what = " ".join([name, *(f"--{key} {value}" for key, value in filters.items())])
        print(f"  {what:<50}{seconds:7.3f} s (target: 1), {seconds / baselines[name]:5.2f} of the baseline", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="a share of the full size")
    parser.add_argument("--build", type=float, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.build:
        return build_and_time(args.build)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PITBOOK_", "REDIS_"))}
    with Postgres() as server:
        for size in args.scale / 10, args.scale:
            with tempfile.TemporaryDirectory() as folder:
                env = inherited | {"DATABASE_URL": new_database(server.url), "PITBOOK_DATA": folder}
                building = env | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
                process(building, "tests.benchmarks.reports", f"--build={size}", stdout=None)
                seconds, megabytes = process(env, "casino", "report", "trail", "--output", Path(folder, "trail.csv"))
                print(f"  {'trail to CSV':<50}{seconds:7.1f} s, {megabytes:.0f} MB (target: 200)", flush=True)
    return None


if __name__ == "__main__":
    main()
