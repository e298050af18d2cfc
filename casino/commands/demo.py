"""Fill an empty database with a small made-up casino, and serve it on loopback.

Table BJ1 is yours, and the others play on by themselves. Unless PITBOOK_DATA or DATABASE_URL is set, everything is
kept in the folder pitbook-demo.
"""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from django.conf import settings

from casino.dashboard.demo import known_pins
from casino.serving import embedded
from casino.simulator import demo, house, live
from tables import steady


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument("--new-secrets", action="store_true", help="make and print new passwords and PINs")


def run(args: Namespace) -> None:
    listener = embedded.listen("127.0.0.1", args.port)
    calendar = house.require_simulated()
    if not demo.is_ready():
        _say("Setting up the demo's casino. Only the first start does this.")
        _show(demo.fill(calendar, lambda day, rounds: _say(f"Playing {day}")))
    elif args.new_secrets:
        _show(demo.new_secrets())
    else:
        _say("The front page signs you in under any role. For new passwords and PINs, start with --new-secrets.")
    demo.add_missing_tables()
    steady.look(believe=True)  # however long it was stopped
    settings.PITBOOK_DEMO = True
    embedded.serve(listener, partial(live.keep_playing, demo.LIVE, demo.SEED))


def _show(made: list[demo.Credentials]) -> None:
    known_pins.update({row.user: row.pin for row in made})
    for row in [demo.Credentials("user", "password", "badge", "PIN"), *made]:
        print(f"{row.user:<10}{row.password:<22}{row.badge:<7}{row.pin}", flush=True)
    _say("These are shown once. `pitbook demo --new-secrets` makes new ones.")


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
