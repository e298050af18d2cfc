"""Check and settle rounds written as JSON Lines, without a database.

Each round is answered with one line: settled, open, refused or invalid. Blank lines are passed over.
"""

import io
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from payouts.replay import answer_line


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="one round on each line; - is standard input")


def run(args: Namespace) -> None:
    piped = args.file == "-"
    with io.BufferedReader(io.FileIO(sys.stdin.fileno() if piped else Path(args.file), closefd=not piped)) as raw:
        for line in io.TextIOWrapper(raw, encoding(raw.peek(4)), errors="replace"):
            # Files that were joined together have a byte order mark in the middle.
            if text := line.strip().lstrip("\ufeff"):
                print(answer_line(text), flush=piped)


def encoding(start: bytes) -> str:
    """From the byte order mark or, without one, from the zeros around the first character."""
    for name in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if start.startswith(tuple(first.encode(name) for first in "\ufeff{ \r\n")):
            return name
    return "utf-8"
