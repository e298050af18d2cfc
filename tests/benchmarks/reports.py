"""The reports' speed and memory on PostgreSQL: at a tenth of the size, then in full.

In full is 100,000 rounds, which make over a million records, and a year of daily figures for 100 tables. A report is
timed on the clock, so the server's work counts, as the best of three runs from its filters to its last byte of JSON.
The baseline is to have the ORM read the rows that it sums up. The trail goes to CSV in a whole process, for its CPU
time and peak memory, and rolling up is given by its CPU time. Those and the filling of the databases run side by side,
and nothing else runs while the reports are timed.
"""

import argparse
import io
import random
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from tests.benchmarks.evidence import best, on_fresh_databases, process

LAST_IMPORTED = date(2026, 3, 9)
TIMED = [
    *(("hold", {"by": by}) for by in ("table", "game", "shift", "month")),
    ("hold", {"span": "year", "to": "2026-03-31"}),
    ("hold", {"by": "day", "from": "2026-02-01", "to": "2026-02-28"}),
    ("hold", {"by": "day"}),
    ("expected", {"by": "table"}),
    *(("penetration", {"by": by}) for by in ("shoe", "dealer")),
]


def found(size):
    from casino import database
    from tests.benchmarks import history

    database.prepare()
    history.found(tables=2)


def deal(size, table):
    from tests.benchmarks import history

    rounds = int(100_000 * size)
    history.deal_days([table], rounds // 2, days=max(1, rounds // 2000), seed=table)


def import_a_year(size):
    from tables import clock
    from tables.actions.house import add_table
    from tables.actions.imports import PastDay, import_days
    from tables.actor import SYSTEM
    from tables.models import Pit
    from tests.floor import Time

    chance = random.Random(1)

    def past_day(back):
        drop, fills, credits = (100 * chance.randint(1000, most) for most in (9000, 5000, 2000))
        closer = 20_000_00 + fills - credits - 50 * chance.randint(0, drop // 40)
        day = LAST_IMPORTED - timedelta(back)
        return PastDay(day=day, opener=20_000_00, fills=fills, credits=credits, closer=closer, drop=drop)

    with clock.replaced(Time()):
        for number in range(max(1, round(100 * size))):
            table = add_table(by=SYSTEM, code=f"T{number}", pit=Pit.objects.get(), game="Roulette")
            import_days(table.code, by=SYSTEM, days=list(map(past_day, range(365))))


def settle_down(size):
    from django.db import connection

    from audit.evidence.seals import seal_now

    seal_now()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


def roll_up(size):
    from audit import rollups

    start = time.process_time()
    count = rollups.catch_up()
    print(f"Rolling up {count:,} records: {count / (time.process_time() - start):,.0f} a second", flush=True)


def time_reports(size):
    from django.db import connection

    from audit.exports.files import heading
    from audit.formats import FORMATS
    from audit.reports import REPORTS
    from tables.actor import SYSTEM
    from tables.models import Period, Record, Round, Shoe

    def write(report, filters):
        query = report.query(filters)
        FORMATS["json"].write(report.sheet(query), heading(query, SYSTEM), io.BytesIO())

    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    print(f"{Round.objects.count():,} rounds, {Record.objects.count():,} records, {Period.objects.count():,} periods")
    periods, shoes = best(lambda: list(Period.objects.all())), best(lambda: list(Shoe.objects.all()))
    for name, filters in TIMED:
        seconds, baseline = best(partial(write, REPORTS[name], filters)), shoes if name == "penetration" else periods
        what = " ".join([name, *(f"--{key} {value}" for key, value in filters.items())])
        print(f"  {what:<50}{seconds:7.3f} s (target: 1), {seconds / baseline:5.2f} of the baseline", flush=True)


STEPS = {step.__name__: step for step in (found, deal, import_a_year, settle_down, roll_up, time_reports)}


def measure(size, env):
    def step(work, *arguments):
        """In a process of its own, since a child's peak memory starts from its parent's."""
        arguments = f"--scale={size}", "--step", work.__name__, *arguments
        process(env | {"DJANGO_SETTINGS_MODULE": "tests.settings"}, "tests.benchmarks.reports", *arguments, stdout=None)

    step(found)
    with ThreadPoolExecutor() as side_by_side:
        list(side_by_side.map(lambda job: step(*job), [(deal, "BJ1"), (deal, "BJ2"), (import_a_year,)]))
        step(settle_down)
        rolled_up = side_by_side.submit(step, roll_up)
        seconds, megabytes = process(env, "casino", "report", "trail", "--output", Path(env["PITBOOK_DATA"], "all.csv"))
        rolled_up.result()
    step(time_reports)
    print(f"  {'trail to CSV':<50}{seconds:7.1f} s, {megabytes:.0f} MB (target: 200)", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="a share of the full size")
    parser.add_argument("--once", action="store_true", help="leave out the run at a tenth of it")
    parser.add_argument("--step", nargs="+", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.step:
        import django

        django.setup()
        return STEPS[args.step[0]](args.scale, *args.step[1:])
    for size, env in on_fresh_databases([args.scale] if args.once else [args.scale / 10, args.scale]):
        measure(size, env)
    return None


if __name__ == "__main__":
    main()
