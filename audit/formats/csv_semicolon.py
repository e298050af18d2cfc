"""CSV as a spreadsheet expects it where the comma is the decimal mark: `BJ1;-1234,50`."""

from typing import IO

from audit.formats import csv
from audit.formats.heading import Heading
from audit.reports.sheet import Sheet
from payouts import money


def write(sheet: Sheet, heading: Heading, out: IO[bytes]) -> None:
    csv.write(sheet, heading, out, delimiter=";", figure=_with_a_comma)


def _with_a_comma(hundredths: int) -> str:
    return money.text(hundredths).replace(".", ",")
