"""The formats that any report can be written in. Each is a module with a `write`, loaded when it is first used."""

from dataclasses import dataclass
from importlib import import_module
from typing import IO

from audit.formats.heading import Heading
from audit.reports.sheet import Sheet


@dataclass(frozen=True)
class Format:
    name: str
    media_type: str
    binary: bool = False
    mark: bytes = b""  # opens a file, but not a pipe

    def write(self, sheet: Sheet, heading: Heading, out: IO[bytes]) -> None:
        import_module(f"{__name__}.{self.name}").write(sheet, heading, out)


FORMATS = {
    format.name: format
    for format in (
        Format("json", "application/json"),
        Format("csv", "text/csv; charset=utf-8", mark="\N{BYTE ORDER MARK}".encode()),  # or Excel misreads UTF-8
        Format("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", binary=True),
        Format("pdf", "application/pdf", binary=True),
    )
}
