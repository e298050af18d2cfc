"""How soon `pitbook demo` is serving, at its first start and at later ones.

Each is timed by the clock, from starting the process to the first answer of /healthz. The baseline is `pitbook serve`
on the same database. Python's bytecode is cached beforehand, as installing a package does. Last, the demo is left
running to see that its tables play on, that BJ1 stays as it was, and that its past is still worth showing.
"""

import json
import time
from collections import Counter
from contextlib import ExitStack
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.services import wait_for
from tests.site import Site

PROTECTION = {"bets_follow_count", "changes_favour_player", "side_bet_hits", "unusual_cards"}


def check_the_past(site, token):
    wins = Counter()
    for row in json.loads(site.run("report", "hold", "--by", "day", "--format", "json").stdout)["rows"]:
        wins[row["day"]] += Decimal(row["win"] or 0)
    *_, before, yesterday, _ = (wins[day] for day in sorted(wins))
    alerts = {alert["kind"] for alert in site.request("/api/v1/inbox", token)[1]["alerts"]}
    print(f"The house won {before} and {yesterday}. Alerts: {', '.join(sorted(alerts))}")
    assert min(before, yesterday) > 0
    assert alerts >= PROTECTION


def seconds_to_serve(site, command):
    start = time.perf_counter()
    server = site.start(command)
    seconds = time.perf_counter() - start
    server.terminate()
    server.wait()
    return seconds


def main():
    with ExitStack() as stack:
        scratch, folder = (Path(stack.enter_context(TemporaryDirectory())) for _ in range(2))
        cached = {"PYTHONPYCACHEPREFIX": str(scratch / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}
        warm, site = Site(scratch, stack, **cached), Site(folder, stack, **cached)
        warm.run("init")
        seconds_to_serve(warm, "serve")

        first = seconds_to_serve(site, "demo")
        later, baseline = (min(seconds_to_serve(site, command) for _ in range(3)) for command in ("demo", "serve"))
        for name, seconds in ("serve", baseline), ("demo, first start", first), ("demo, later start", later):
            print(f"{name:<20}{seconds:5.1f} s {seconds / baseline:5.1f} x")

        token = site.run("token", "pit").stdout.strip()
        site.start("demo")
        check_the_past(site, token)

        def latest(code):
            return (site.request(f"/api/v1/tables/{code}", token)[1]["round"] or {}).get("number")

        before = latest("BJ2")
        wait_for(lambda: time.sleep(1) or latest("BJ2") != before, 600)
        print(f"BJ2 went from round {before} to {latest('BJ2')}; BJ1's latest round is {latest('BJ1')}")
        assert "Traceback" not in site.log.read_text(), site.log.read_text()


if __name__ == "__main__":
    main()
