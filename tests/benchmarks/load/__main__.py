"""Requests over HTTP from this process, against real servers with their jobs running.

`postgres` is gunicorn as deploy/ sets it up, on PostgreSQL with synchronous commits, and Celery on Redis.

1. Polls with nothing new, an unchanged floor and taps take turns at full speed, eight at a time, with an empty DRF view
   behind the same middleware. Their cost in empty views is given by rate, and by the servers' CPU.
2. A floor that has changed is polled by ten pages in turn.
3. Full tables play at real pace. Each tablet is signed in at its own device, taps, sells chips now and then, polls its
   table as the real one does and asks for its version. Five pit bosses have the floor open. A request's time runs from
   when it was due. With several numbers of tables it stops at the first whose 99th percentile is 100 ms or more.

The connections are spread evenly over the web processes.
Nobody signs in, sits down or asks for a report meanwhile. There is no card reader, proxy or TLS.

`embedded` is `pitbook serve` on SQLite, with 20 tables at their real pace: alone, and while exports run.
"""

import argparse
import os
import random
import resource
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import django

from tests.services import Postgres, Redis, free_port, new_database, wait_for
from tests.site import ROOT, Site


def found(site, tables, rounds):
    os.environ.update(site.env, DJANGO_SETTINGS_MODULE="casino.settings")
    django.setup()
    from casino import database
    from tests.benchmarks.load import house

    database.prepare()
    return house.build(tables, rounds)


def connections_for(tables):
    """Two for each tablet, with room for the pages and for whatever else a process has open."""
    return 2 * max(tables) + 1000


def start(site, *command):
    process = subprocess.Popen([sys.executable, "-m", *command], env=site.env, cwd=site.folder)
    site.stack.callback(process.wait)
    site.stack.callback(process.terminate)
    return process.pid


def warmed_up(site, port, servers):
    from tests.benchmarks.load.measures import Load

    site.url = f"http://127.0.0.1:{port}"
    wait_for(lambda: site.request("/healthz"), errors=OSError)
    load = Load(port, servers)
    load.warm_up()
    return load


def postgres(stack, folder, options):
    server = stack.enter_context(Postgres(durable=True))
    redis = stack.enter_context(Redis())
    site = Site(folder, stack, DATABASE_URL=new_database(server.url), REDIS_URL=redis.url)
    found(site, max(options.tables), options.rounds)
    from django.db import connection

    connection.cursor().execute("VACUUM ANALYZE")
    port = free_port()
    gunicorn = "gunicorn", "--config", ROOT / "deploy" / "gunicorn.conf.py", "--bind", f"127.0.0.1:{port}"
    gunicorn += "--worker-connections", str(connections_for(options.tables))  # there is no nginx to gather them
    servers = {
        "web": start(site, *gunicorn, "tests.benchmarks.load.wsgi:application"),
        "PostgreSQL": server.process.pid,
        "worker": start(site, "casino", "worker"),
        "beat": start(site, "casino", "beat"),
    }
    load = warmed_up(site, port, servers)
    if options.turns:
        load.ratios(options.turns)
        load.viewers(2 * options.turns)
    held = None
    for tables in sorted(options.tables):
        if not load.paced(tables, options.seconds, every_poll=options.every_poll):
            break
        held = tables
    print(f"The most tables tried that held a 99th percentile under 100 ms: {held}")


def embedded(stack, folder, options):
    site = Site(folder, stack)
    floor = found(site, 20, options.rounds)
    from tables.models import Job

    port = free_port()
    load = warmed_up(site, port, {"serve": start(site, "tests.benchmarks.load.wsgi", "serve", "--port", str(port))})
    load.paced(20, options.seconds, "Embedded, 20 tables at real pace", pages=1)
    token = floor.token("auditor")
    for _ in range(40):
        assert site.request("/api/v1/exports", token, {"report": "trail", "format": "xlsx"})[0] == 201
    load.paced(20, options.seconds, "The same while exports run", pages=1)
    exports = Job.objects.filter(asked_by__isnull=False)
    done, failed = (exports.filter(status=status).count() for status in ("done", "failed"))
    print(f"  Of 40 exports of the trail, {done} were done by then and {failed} failed")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mode", nargs="?", choices=["postgres", "embedded"], help="default: each in turn")
    parser.add_argument("--tables", type=int, nargs="+", default=[400], help="at real pace, on PostgreSQL")
    parser.add_argument("--rounds", type=int, default=4000, help="of history")
    parser.add_argument("--turns", type=int, default=6, help="at full speed; 0 leaves out parts 1 and 2")
    parser.add_argument("--seconds", type=int, default=60, help="at real pace, for each number of tables")
    parser.add_argument("--every-poll", action="store_true", help="even one that a tap's answer stands for")
    options = parser.parse_args()
    if max(options.tables) < 8:
        parser.error("Eight tablets tap at once, so give 8 tables or more.")
    if not options.mode:
        for mode in "postgres", "embedded":
            subprocess.run([sys.executable, "-m", "tests.benchmarks.load", mode, *sys.argv[1:]], check=True)
        return
    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)  # the servers inherit it
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, connections_for(options.tables)), most))
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        {"postgres": postgres, "embedded": embedded}[options.mode](stack, Path(folder), options)


if __name__ == "__main__":
    main()
