"""Write a report as JSON, CSV, XLSX or PDF.

With no days given, it covers them all. All but JSON on standard output is sealed first, and recorded with its hash.
"""

import shutil
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from audit.exports.files import heading, make_file, watched
from audit.exports.order import Order, read_order
from audit.formats import FORMATS
from audit.reports import FILTERS, REPORTS
from casino import database
from casino.commands import CommandError
from casino.commands._progress import showing
from tables.actor import SYSTEM

HELP = {
    "from": ("DAY", "the first gaming day, as 2026-03-10"),
    "to": ("DAY", "the last gaming day"),
    "by": ("GROUP", "what a row stands for; for hold it is table, pit, game, shift, day or month"),
    "span": ("month|year", "the month or year to date, beside the year before"),
    "table": ("CODE", "one table"),
    "pit": ("NAME", "one pit"),
    "game": ("NAME", "one game"),
    "shift": ("N", "one shift, counted from 1"),
    "person": ("USER", "a member of staff's user name or id"),
    "player": ("PLAYER", "a player's id or card number"),
    "round": ("N", "a round's number"),
    "kind": ("KIND", "one kind of record, exception or slip, or one status of round"),
    "omit": ("play|tables", "leave out bets, cards and settlements, or all but the house's records"),
    "since": ("TIME", "the first date or time, as 2026-03-10T21:30 in the casino's time zone"),
    "until": ("TIME", "the last date or time, which is included whole"),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", choices=REPORTS, help=", ".join(REPORTS))
    formats = "json, unless the output's name ends in another; csv-semicolon has decimal commas"
    parser.add_argument("--format", choices=FORMATS, help=formats)
    parser.add_argument("--output", metavar="FILE", type=Path, help="instead of standard output")
    filters = parser.add_argument_group("filters")
    for name in FILTERS:
        metavar, text = HELP.get(name, (name.upper(), name))
        takers = [report.name for report in REPORTS.values() if name in report.filters.by_name()]
        if len(takers) < len(REPORTS):
            text += f" ({', '.join(takers)})"
        filters.add_argument(f"--{name}", metavar=metavar, help=text)


def run(args: Namespace) -> None:
    output = None if args.output == Path("-") else args.output
    format = FORMATS[args.format or _format_of(output)]
    if format.binary and not output and sys.stdout.isatty():
        raise CommandError(f"{format.name.upper()} is not for a terminal. Give --output FILE.")
    database.require_casino()
    order = read_order(args.name, format.name, {name: getattr(args, name) for name in FILTERS}, SYSTEM)
    if output:
        _to_file(order, output)
    else:
        _to_standard_output(order)


def _format_of(output: Path | None) -> str:
    suffix = output.suffix[1:].lower() if output else ""
    return suffix if suffix in FORMATS else "json"


def _to_file(order: Order, output: Path) -> None:
    if not output.parent.is_dir():
        raise CommandError(f"There is no folder {output.parent}.")
    if output.exists() and not output.is_file():
        raise CommandError(f"{output} is not a file. Name one, or leave --output out.")
    with showing("Reporting") as progress:
        made = make_file(order, output.resolve(), by=SYSTEM, progress=progress)
    print(f"{made.sha256}  {output}", file=sys.stderr)


def _to_standard_output(order: Order) -> None:
    with showing("Reporting") as progress:
        if order.format == "json":
            sheet = watched(REPORTS[order.report].sheet(order.query, progress), progress)
            FORMATS["json"].write(sheet, heading(order.query, SYSTEM), sys.stdout.buffer)
        else:
            with TemporaryDirectory() as folder:
                path = Path(folder, order.file_name)
                make_file(order, path, by=SYSTEM, progress=progress, piped=True)
                with path.open("rb") as file:
                    shutil.copyfileobj(file, sys.stdout.buffer)
    sys.stdout.flush()
