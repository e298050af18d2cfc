"""The feed of records to one follower, over HTTP from gunicorn on PostgreSQL: at a tenth of the size, then in full.

The follower parses each page. Beside it, in the same run, the same records are read straight from the database and
parsed. A page's time is the median of nine, and should not differ between the two sizes.
"""

import argparse
import json
import subprocess
import sys
import time
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlencode

from tests.benchmarks.evidence import on_fresh_databases, process
from tests.services import free_port, wait_for

TABLES = 20


def follow(rounds):
    import django

    django.setup()
    from django.db import connection

    from audit.evidence import journal_rows
    from casino import database
    from tests.benchmarks import history

    database.prepare()
    token = history.build(rounds, tables=TABLES, days=max(1, rounds // 5000)).token("auditor")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    began = time.perf_counter()
    heads = journal_rows.heads()
    for id, head in heads.items():
        for rows in journal_rows.pages(id, 0, head.length):
            json.loads(b"[%b]" % b",".join(row[0] for row in rows))
    count = sum(head.length for head in heads.values())
    straight = count / (time.perf_counter() - began)
    print(f"{rounds:,} rounds, {count:,} records at {TABLES} tables")
    print(f"  {'straight from the database':<30}{straight:10,.0f} records/s")

    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "--bind", f"127.0.0.1:{port}", "--threads", "2", "casino.wsgi"]
    server = subprocess.Popen([*command, "--log-level", "warning"])
    try:
        measure(port, token, count, straight)
    finally:
        server.terminate()
        server.wait()


def measure(port, token, count, straight):
    link = HTTPConnection("127.0.0.1", port)

    def page(**query):
        try:
            link.request("GET", f"/api/v1/records?{urlencode(query)}", headers={"Authorization": f"Bearer {token}"})
        except OSError:
            link.close()
            raise
        return json.load(link.getresponse())

    def milliseconds(**query):
        times = []
        for _ in range(9):
            began = time.perf_counter()
            page(**query)
            times.append(time.perf_counter() - began)
        return 1000 * median(times)

    wait_for(lambda: page(limit=1), 60, errors=OSError)
    began = time.perf_counter()
    cursors, seen = [""], 0
    while records := (answer := page(after=cursors[-1]))["records"]:
        cursors.append(answer["next"])
        seen += len(records)
    assert seen == count
    rate = count / (time.perf_counter() - began)
    print(f"  {'through the feed':<30}{rate:10,.0f} records/s (target: 20,000), {rate / straight:.2f} of that")
    pages = {
        "the first page": {},
        "a page near the end": {"after": cursors[-3]},
        "nothing new": {"after": answer["next"]},
        "a kind that never occurs": {"kind": "round_voided"},
    }
    for name, query in pages.items():
        print(f"  {name:<30}{milliseconds(**query):10.1f} ms", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="a share of the full size")
    parser.add_argument("--build", type=int, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.build:
        return follow(args.build)
    for rounds, env in on_fresh_databases([int(10_000 * args.scale), int(100_000 * args.scale)]):
        building = env | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        process(building, "tests.benchmarks.feed", f"--build={rounds}", stdout=None)
    return None


if __name__ == "__main__":
    main()
