"""How soon `pitbook demo` is serving, at its first start and at later ones.

Each is timed by the clock, from starting the process to the first answer of /healthz. The baseline is `pitbook serve`
on the same database. Python's bytecode is cached beforehand, as installing a package does. Last, the demo is left
running to see that its tables play on, and that BJ1 stays as it was.
"""

import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.services import wait_for
from tests.site import Site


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

        def latest(code):
            return (site.request(f"/api/v1/tables/{code}", token)[1]["round"] or {}).get("number")

        before = latest("BJ2")
        wait_for(lambda: time.sleep(1) or latest("BJ2") != before, 600)
        print(f"BJ2 went from round {before} to {latest('BJ2')}; BJ1's latest round is {latest('BJ1')}")
        assert "Traceback" not in site.log.read_text(), site.log.read_text()


if __name__ == "__main__":
    main()
