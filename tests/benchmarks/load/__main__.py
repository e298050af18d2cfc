"""Taps over HTTP from this process, against real servers with their workers running and a dashboard polling.

`postgres` is gunicorn as deploy/ sets it up, on PostgreSQL with synchronous commits, and Celery on Redis. Taps and an
empty DRF view take turns at full speed, eight at a time, and the ratio is that of their totals. Then every table plays
at its real pace, its tablet polling too. It is all done again on ten times the history. Bytes for a tap are the growth
of the whole database, divided by the requests that made it.

`embedded` is `pitbook serve` on SQLite, with 20 tables at their real pace: alone, and while exports run.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks.load import client
from tests.services import Postgres, Redis, free_port, new_database, wait_for
from tests.site import ROOT, Site


class Casino:
    """Has a history, and every table open with a dealer and seven players."""

    def __init__(self, site, tables, rounds):
        os.environ.update(site.env, DJANGO_SETTINGS_MODULE="casino.settings")
        import django

        django.setup()
        from django.test import Client

        from audit import rollups
        from casino import database
        from tables.actions import seats
        from tables.models import Staff, Table
        from tests.benchmarks import history

        database.prepare()
        self.site, self.floor, self.tablets = site, history.build(rounds, tables, days=2), []
        shoes = [list(history.play_shoe(random.Random(seed), players=7)) for seed in range(10)]
        for table in Table.objects.all():
            self.floor.open(table.code, table.dealer.staff.actor, history.chips(history.OPENER))
            for seat in range(1, 8):
                seats.sit(table.code, seat, by=self.floor.pit)
            token = self.floor.token(table.dealer.staff.username)
            self.tablets.append(client.Tablet(table.code, token, random.sample(shoes, 10), table.round_count))
        rollups.catch_up()
        browser = Client()
        browser.force_login(Staff.objects.get(username="pit"))
        self.cookie, self.port = browser.cookies["sessionid"].value, free_port()
        site.url = f"http://127.0.0.1:{self.port}"

    def start(self, *command):
        process = subprocess.Popen([sys.executable, "-m", *command], env=self.site.env, cwd=self.site.folder)
        self.site.stack.callback(process.wait)
        self.site.stack.callback(process.terminate)
        return process

    def run(self, seconds, **load):
        return client.run(self.port, self.cookie, seconds, **load)

    def ready(self):
        wait_for(lambda: self.site.request("/healthz"), errors=OSError)
        self.run(10, tablets=self.tablets[:8])  # the first jobs, and each worker's first requests

    def paced(self, title, seconds):
        self.run(10, tablets=self.tablets, paced=True)  # untimed: a table that has not dealt yet starts with a new shoe
        times = self.run(seconds, tablets=self.tablets, paced=True)
        p50, p99 = (1000 * times[int(len(times) * share)] for share in (0.5, 0.99))
        print(f"{title}: {len(times)} taps, p50 {p50:.1f} ms, p99 {p99:.1f} ms", flush=True)


def family(process):
    children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    return [process, *(id for child in children for id in family(child))]


def megabytes(process):
    return sum(int(Path(f"/proc/{id}/statm").read_text().split()[1]) for id in family(process.pid)) / 256


def cpu_seconds(process):
    times = (Path(f"/proc/{id}/stat").read_text().rpartition(")")[2].split()[11:13] for id in family(process.pid))
    return sum(int(ticks) for pair in times for ticks in pair) / os.sysconf("SC_CLK_TCK")


def postgres(stack, folder, options):
    server, redis = stack.enter_context(Postgres(durable=True)), stack.enter_context(Redis())
    site = Site(folder, stack, DATABASE_URL=new_database(server.url), REDIS_URL=redis.url)
    casino = Casino(site, 100, options.rounds)
    from django.db import connection

    def size():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_database_size(current_database())")
            return cursor.fetchone()[0]

    connection.cursor().execute("VACUUM ANALYZE")
    config, bind = str(ROOT / "deploy" / "gunicorn.conf.py"), f"127.0.0.1:{casino.port}"
    web = casino.start("gunicorn", "--config", config, "--bind", bind, "tests.benchmarks.load.wsgi:application")
    casino.start("casino", "worker")
    casino.start("casino", "beat")
    casino.ready()
    before, taps, empties, memory, cpu = size(), 0, 0, [megabytes(web)], {web: 0, server.process: 0}
    for turn in range(options.turns):
        empties += len(casino.run(5, empty=8))
        started = {process: cpu_seconds(process) for process in cpu}
        taps += len(casino.run(5, tablets=casino.tablets[8 * turn % 96 :][:8]))
        cpu = {process: used + cpu_seconds(process) - started[process] for process, used in cpu.items()}
        memory.append(megabytes(web))
    seconds = 5 * options.turns
    print(
        f"History of {options.rounds} rounds: {taps / seconds:.0f} taps, {empties / seconds:.0f} empty calls a second"
    )
    print(f"  ratio 1/{empties / taps:.1f}; {(size() - before) / taps:.0f} bytes a tap")
    print(
        f"  CPU for a tap: web {1000 * cpu[web] / taps:.2f} ms, PostgreSQL {1000 * cpu[server.process] / taps:.2f} ms"
    )
    print(f"  web processes' memory, MB, over {taps} taps: {' '.join(f'{used:.0f}' for used in memory)}")
    casino.paced("  100 tables at real pace", options.seconds)


def embedded(stack, folder, options):
    casino = Casino(Site(folder, stack), 20, options.rounds)
    from tables.models import Job

    server = casino.start("tests.benchmarks.load.wsgi", "serve", "--port", str(casino.port))
    casino.ready()
    casino.paced("Embedded, 20 tables at real pace", options.seconds)
    token, exports = casino.floor.token("auditor"), Job.objects.filter(asked_by__isnull=False)
    for _ in range(40):
        assert casino.site.request("/api/v1/exports", token, {"report": "trail", "format": "xlsx"})[0] == 201
    casino.paced("  while exports run", options.seconds)
    done, failed = (exports.filter(status=status).count() for status in ("done", "failed"))
    print(f"  of 40 exports of the trail, {done} were done by then and {failed} failed; {megabytes(server):.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mode", nargs="?", choices=["postgres", "embedded"], help="default: each in turn")
    parser.add_argument("--rounds", type=int, default=4000, help="of history")
    parser.add_argument("--turns", type=int, default=6, help="of five seconds at full speed")
    parser.add_argument("--seconds", type=int, default=40, help="at real pace")
    options = parser.parse_args()
    if not options.mode:
        again = [sys.executable, "-m", "tests.benchmarks.load", *sys.argv[1:]]
        for more in ["postgres"], ["postgres", "--rounds", str(10 * options.rounds)], ["embedded"]:
            subprocess.run([*again, *more], check=True)
        return
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        {"postgres": postgres, "embedded": embedded}[options.mode](stack, Path(folder), options)


main()
