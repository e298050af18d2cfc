"""A table's longest wait beside each kind of import: python -m tests.benchmarks.imports [--postgres] [--scale 0.1]

`pitbook import` runs in a process of its own. Meanwhile a table that it does not name enters a card, takes it back,
and sells chips, for which it needs the house's lock too. The baseline is the same table beside the file's dry run.
"""

import os
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from datetime import date, timedelta
from pathlib import Path
from uuid import uuid4

import django

from tests.services import Postgres

YEAR = [date(2020, 1, 1) + timedelta(days) for days in range(365)]
FILES = {
    "exclusions": (20_000, "name,born", lambda n: f"Demo Listed{n},{date(1940, 1, 1) + timedelta(n)}"),
    "players": (5_000, "name,card", lambda n: f"Demo {uuid4().hex},{n + 1}"),
    "staff": (5_000, "name,badge,role", lambda n: f"Demo Cashier{n},{n + 1},cashier"),
    "tables": (500, "table,game", lambda n: f"T{n},Roulette"),
    "history": (36_500, "gaming_day,table,game,drop,win", lambda n: f"{YEAR[n % 365]},H{n // 365},Craps,100,20"),
    "counts": (500, "table,day,period,cash", lambda n: f"BOX,{_box_day()},{n + 1},0"),
}


def _box_day():
    from tables.models import Period

    return Period.objects.filter(table__code="BOX").earliest("number").day


def longest_waits(floor, command):
    """The seconds of the slowest tap, of the slowest buy-in, and of the command. A 503 is sent again."""
    tablet = floor.api("dealer")

    def timed(path, body):
        start = time.perf_counter()
        while (answer := tablet.post(f"tables/BJ1/{path}", body)).status_code == 503:
            pass
        assert answer.status_code == 201, answer.content
        return time.perf_counter() - start

    start = time.perf_counter()
    tap = buy_in = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as importing:
        while importing.poll() is None:
            step = floor.table().round.step
            tap = max(tap, timed("rounds/1/entries", {"step": step, "entry": "2S"}))
            tap = max(tap, timed("rounds/1/entries", {"step": step + 1, "entry": "undo"}))
            buy_in = max(buy_in, timed("buy-ins", {"amount": "1"}))
            time.sleep(0.2)
    assert importing.returncode == 0
    return tap, buy_in, time.perf_counter() - start


def main(scale):
    django.setup()
    from django.conf import settings
    from django.core.management import call_command

    from tests.floor import Floor

    settings.ALLOWED_HOSTS = ["testserver"]
    call_command("migrate", verbosity=0)
    floor = Floor.with_open_table()
    floor.deal()
    floor.add_table("BOX", game="Roulette")
    for _ in range(round(FILES["counts"][0] * scale)):
        floor.open("BOX", floor.dealer2)
        floor.close(code="BOX")
    longest_waits(floor, [sys.executable, "-c", ""])  # the first request loads the views
    for kind, (most, headings, row) in FILES.items():
        rows = round(most * scale)
        file = Path(settings.PITBOOK_DATA, f"{kind}.csv")
        file.write_text("\n".join([headings, *map(row, range(rows))]))
        command = [sys.executable, "-m", "casino", "import", kind, file]
        idle = max(longest_waits(floor, [*command, "--dry-run"])[:2])
        tap, buy_in, took = longest_waits(floor, command)
        print(
            f"{rows:,} {kind} in {took:.0f} s: tap {tap * 1000:.0f} ms, buy-in {buy_in * 1000:.0f} ms,"
            f" {max(tap, buy_in) / idle:.1f} times the baseline's {idle * 1000:.0f} ms",
            flush=True,
        )


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--scale", type=float, default=1.0, help="of each file's rows")
    options = parser.parse_args()
    with ExitStack() as stack:
        os.environ.pop("DATABASE_URL", None)
        os.environ["PITBOOK_DATA"] = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ.update(PITBOOK_SECRET_KEY="for a benchmark", DJANGO_SETTINGS_MODULE="casino.settings")
        if options.postgres:
            os.environ["DATABASE_URL"] = stack.enter_context(Postgres(durable=True)).url
        main(options.scale)
