"""Check and settle rounds written as JSON Lines, without a database.

Each round is answered with one line: settled, open, refused or invalid. Blank lines are passed over.
"""

import codecs
import io
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from payouts.limits import LONGEST_LINE
from payouts.replay import answer_line


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="one round on each line; - is standard input")


def run(args: Namespace) -> None:
    piped = args.file == "-"
    with open(0 if piped else args.file, "rb", closefd=not piped) as raw:
        for line in lines(raw):
            print(answer_line(line), flush=piped)


def lines(raw: io.BufferedReader) -> Iterator[str]:
    codecs.register_error("windows", as_windows_text)
    wide = wide_encoding(raw.peek(4))
    file = io.TextIOWrapper(raw, wide or "utf-8", errors="replace" if wide else "windows")
    while line := file.readline(LONGEST_LINE + 1):
        if len(line.removesuffix("\n")) > LONGEST_LINE:
            yield line  # enough of it to be refused
            while line and not line.endswith("\n"):
                line = file.readline(LONGEST_LINE)
        # Files that were joined together have a byte order mark in the middle.
        elif text := line.lstrip("\ufeff").strip():
            yield text


def wide_encoding(start: bytes) -> str | None:
    """From the byte order mark or, without one, from the zeros around the first character."""
    for name in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if start.startswith(tuple(first.encode(name) for first in "\ufeff{ \r\n")):
            return name
    return None


def as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 were most likely saved by Windows in its Western code page."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end
