"""The formats that any report can be written in. Each is a module with a `write`, loaded when it is first used."""

from dataclasses import dataclass
from importlib import import_module
from typing import IO

from audit.formats.heading import Heading
from audit.reports.sheet import Sheet


@dataclass(frozen=True)
class Format:
    name: str
    label: str
    media_type: str
    ending: str  # of a file's name
    binary: bool = False
    for_people: bool = False  # as `Query` has it
    mark: bytes = b""  # opens a file, but not a pipe

    def write(self, sheet: Sheet, heading: Heading, out: IO[bytes]) -> None:
        import_module(f"{__name__}.{self.name.replace('-', '_')}").write(sheet, heading, out)


CSV = "text/csv; charset=utf-8"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
UTF8_MARK = "\N{BYTE ORDER MARK}".encode()
"""Without it, Excel misreads UTF-8."""

FORMATS = {
    format.name: format
    for format in (
        Format("json", "JSON", "application/json", ".json"),
        Format("csv", "CSV", CSV, ".csv", mark=UTF8_MARK),
        Format("csv-semicolon", "CSV with semicolons", CSV, "-semicolon.csv", mark=UTF8_MARK),
        Format("xlsx", "XLSX", XLSX, ".xlsx", binary=True, for_people=True),
        Format("pdf", "PDF", "application/pdf", ".pdf", binary=True, for_people=True),
    )
}
