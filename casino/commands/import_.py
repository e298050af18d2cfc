"""Import staff, tables, players, the exclusion list, drop counts or past days from a CSV or XLSX file.

If any row is bad it stores nothing, and names each. Rows that are stored already add nothing, so an import that was
interrupted is finished by running it again.
"""

import shlex
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from rich.console import Console

from casino import database
from casino.commands import CommandError
from casino.decoding import add_encoding_option
from casino.imports import amounts, dates
from casino.imports.batch import Kind
from casino.imports.headings import IGNORE, read_meaning
from casino.imports.importing import KINDS, import_file, remarks, summary
from casino.imports.preview import Unclear
from casino.imports.rows import Conventions
from casino.imports.sheets import LARGEST_FILE
from payouts import Invalid
from tables.actor import SYSTEM
from tables.waits import Unavailable

AGAIN = "Import the file again, which adds what is missing."
ADVICE = {
    "dates": "Give --dates day-first or --dates month-first.",
    "decimal": "Give --decimal point or --decimal comma.",
    "supersede": "If the file is right, give --supersede REASON.",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("kind", metavar="KIND", choices=KINDS, help=", ".join(KINDS))
    parser.add_argument("file", metavar="FILE", help="- is standard input")
    parser.add_argument("--dry-run", action="store_true", help="check the file, and store nothing")
    parser.add_argument("--dates", choices=dates.ORDERS, help="how to read 03/04/2026, if the file does not show")
    parser.add_argument("--decimal", choices=amounts.MARKS, help="the decimal mark, if the file does not show it")
    add_encoding_option(parser)
    parser.add_argument(
        "--column",
        metavar="HEADING=FIELD",
        type=_meaning,
        action="append",
        default=[],
        help=f"say what a column is, or pass it over with HEADING={IGNORE}; may be repeated",
    )
    parser.add_argument(
        "--supersede", metavar="REASON", default="", help="let history replace imported days that differ"
    )
    parser.epilog = " ".join(f"Headings for {name}: {_headings(kind)}." for name, kind in KINDS.items())


def _meaning(given: str) -> tuple[str, str]:
    try:
        return read_meaning(given)
    except Invalid as error:
        raise ArgumentTypeError(error.message) from None


def _headings(kind: Kind) -> str:
    return ", ".join(column.name if column.required else f"[{column.name}]" for column in kind.columns)


def run(args: Namespace) -> None:
    database.require_casino()
    with sys.stdin.buffer if args.file == "-" else Path(args.file).open("rb") as file:
        raw = file.read(LARGEST_FILE + 1)
    kind = KINDS[args.kind]
    conventions = Conventions(args.dates, args.decimal, args.encoding, dict(args.column))
    try:
        with Console(stderr=True).status(f"Importing {args.kind}"):
            batch = import_file(
                kind,
                raw,
                by=SYSTEM,
                dry_run=args.dry_run,
                conventions=conventions,
                supersede=args.supersede,
                before_parts=_warn_of_parts,
            )
    except Unclear as question:
        raise CommandError(f"{question.message} {_how_to_answer(question, kind)}") from None
    except Unavailable as outage:
        cause = f" ({str(outage.__cause__).splitlines()[0]})" if outage.__cause__ else ""
        raise CommandError(f"{outage} {AGAIN}{cause}") from None
    except KeyboardInterrupt:
        if not args.dry_run:
            print(f"Part of the file may have been imported. {AGAIN}", file=sys.stderr)
        raise
    for remark in remarks(batch):
        print(remark, file=sys.stderr)
    for place, cause, flag in batch.faults:
        advice = f" {ADVICE[flag]}" if flag else ""
        print(f"{place}: {cause}{advice}", file=sys.stderr)
    if batch.faults:
        raise CommandError(summary(batch))
    print(summary(batch))


def _warn_of_parts() -> None:
    print("Storing it in parts. If this ends without its counts, import the file again.", file=sys.stderr, flush=True)


def _how_to_answer(question: Unclear, kind: Kind) -> str:
    fields = ", ".join(column.name for column in kind.columns)
    option = shlex.quote(f"{question.heading}=FIELD")
    return f"Say what a column is with --column {option}, where FIELD is {fields} or {IGNORE}."
