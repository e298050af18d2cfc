"""CSV in UTF-8: a header of the columns' keys, then the rows. It has no total, so a column can be summed."""

import csv
from io import TextIOWrapper
from typing import IO

from audit.formats.cells import HUNDREDTHS, Convert, converter, exact
from audit.formats.heading import Heading
from audit.reports.sheet import Kind, Sheet
from payouts import money

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write(
    sheet: Sheet, heading: Heading, out: IO[bytes], *, delimiter: str = ",", figure: Convert = money.text
) -> None:
    ways = {
        **exact(heading.zone),
        **dict.fromkeys(HUNDREDTHS, figure),
        Kind.TEXT: _as_text,
        Kind.FLAG: lambda flag: "true" if flag else "false",
    }
    text = TextIOWrapper(out, encoding="utf-8", newline="")
    try:
        writer = csv.writer(text, delimiter=delimiter)
        writer.writerow(column.key for column in sheet.filed_columns)
        writer.writerows(map(converter(sheet.filed_columns, ways), sheet.rows))
    finally:
        text.detach()


def _as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    if text.lstrip().startswith(FORMULA_STARTS) or text.startswith(("\t", "\r")):
        return f"'{text}"
    return text
