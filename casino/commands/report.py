"""Write a report as JSON."""

import sys
from argparse import ArgumentParser, Namespace

from audit.formats import json
from audit.formats.heading import Heading
from audit.reports import FILTERS, REPORTS
from casino import database
from tables import clock


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", choices=REPORTS, help=", ".join(REPORTS))
    for name in FILTERS:
        parser.add_argument(f"--{name}")
    parser.add_argument("--format", choices=["json"], default="json")


def run(args: Namespace) -> None:
    casino, report = database.require_casino(), REPORTS[args.name]
    sheet = report.sheet(report.query({name: getattr(args, name) for name in FILTERS}))
    json.write(sheet, Heading(casino, "", "", clock.now(), ""), sys.stdout.buffer)
