"""Play whole gaming days of a made-up casino, ending yesterday, through the real actions.

It prints the rounds played, the faults planted and each table's variance from them, as JSON. Days that a table has
played already are left as they are.
"""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from casino.commands import CommandError
from casino.commands.edge import written_rules
from casino.simulator import days, house
from casino.simulator.faults import Faults
from payouts import money, read_rules
from tables import steady
from tables.clock import DAY
from tables.models import RuleSet, Table

MOST_TABLES = 200
MOST_DAYS = 2000
SMALLEST_CHIPS = (50, 1_00)
"""Players bet in ones, and the trays hold nothing below a half."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--tables", type=_whole(MOST_TABLES), default=2, metavar="N", help="default: 2")
    parser.add_argument("--days", type=_whole(MOST_DAYS), default=1, metavar="D", help="default: 1")
    parser.add_argument("--seed", type=int, default=1, metavar="S", help="the same seed gives the same play")
    parser.add_argument("--faults", action="store_true", help="plant mistakes and cheats, and list them")
    parser.add_argument("--cover", type=_share, metavar="SHARE", help="the card counter's share of cover bets, 0 to 1")
    parser.add_argument(
        "--rules",
        action="append",
        default=[],
        help="a game's name, a JSON object or a file of one. Give several, and the tables take them in turn",
    )
    parser.add_argument("--behind", type=_share, default=0, metavar="SHARE", help="the share of players with a backer")


def run(args: Namespace) -> None:
    if args.cover is not None and not args.faults:
        raise CommandError("--cover needs --faults: without them, nobody counts cards.")
    plans = [replace(plan, behind=args.behind) for plan in _plans(args.rules, args.tables)]
    calendar = house.require_simulated()
    _require_same_rules(plans)
    today = calendar.today()
    faults = Faults(plans[0].code, args.cover or 0)
    rounds = days.play_days(calendar, plans, args.days, args.seed, faults if args.faults else None, _progress)
    steady.look(believe=True)  # it has just played up to that time
    variances = faults.variances()
    outcome = {
        "from": str(today - args.days * DAY),
        "to": str(today - DAY),
        "rounds": rounds,
        "variance": {plan.code: money.text(variances[plan.code]) for plan in plans},
        "planted": [fault.as_json() for fault in faults.planted],
    }
    print(json.dumps(outcome, indent=2))
    if rounds:
        print(f"Played {rounds:,} rounds.", file=sys.stderr)
    else:
        print("These tables have played these days already. For other play, use an empty database.", file=sys.stderr)


def _plans(given: Sequence[str], tables: int) -> list[house.TablePlan]:
    if not given:
        return house.usual_tables(tables)
    if len(given) > tables:
        raise CommandError(f"{len(given)} rule sets need a table each. Add --tables {len(given)}.")
    rule_sets = [read_rules(written_rules(text)) for text in given]
    for rules in rule_sets:
        if rules.player_banks:
            raise CommandError(f"A player banks {rules.title}. --rules takes the games that the house banks.")
        if rules.smallest_chip not in SMALLEST_CHIPS:
            chips = " or ".join(map(money.text, SMALLEST_CHIPS))
            raise CommandError(
                f"smallest_chip: The simulator plays with {chips}, not {money.text(rules.smallest_chip)}."
            )
    return house.tables_of(rule_sets, tables)


def _require_same_rules(plans: Sequence[house.TablePlan]) -> None:
    """A table or a rule set that is there already is never changed, so it must be the one that was asked for."""
    for plan in plans:
        if not plan.rules:
            continue
        table = Table.objects.filter(code=plan.code).first()
        there = table.rule_set if table else RuleSet.objects.filter(name=plan.game).first()
        if there and there.newest.rules != plan.dealt_by:
            raise CommandError(f"{plan.code} would deal {there.newest}, which has other rules. Use an empty database.")


def _progress(day: date, rounds: int) -> None:
    print(f"{day}: {rounds:,} rounds so far", file=sys.stderr, flush=True)


def _whole(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
            raise ArgumentTypeError(f"give a whole number from 1 to {most}, not {text!r}")
        return int(text)

    return read


def _share(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"give a share from 0 to 1, such as 0.2, not {text!r}")
