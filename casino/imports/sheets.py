"""Turns a file's bytes into numbered lines of cells, within limits that are checked first."""

import csv
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from casino.decoding import encoding_of
from casino.imports.workbooks import SAVE_AGAIN, safe_copy
from payouts import Invalid

LARGEST_FILE = 20 * 2**20
LONGEST_LINE = 200_000
MOST_COLUMNS = 1000
NAME_ENCODING = "name its encoding: under “Encoding” on the page, or as in --encoding cp1250."
DELIMITERS = ",;\t|"
UTF8_ACCENT = re.compile(rb"[\xc3-\xc5][\x80-\xbf]")  # which Windows-1252 would garble, in a file that mixes the two
TEXT_LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n|\Z)")

Line = tuple[int, Sequence[object]]


@dataclass(frozen=True)
class Sheet:
    lines: Iterator[Line]
    name: str = ""
    delimiter: str = ""
    code_page: str = ""  # the encoding of a text that is not Unicode


def sheets(raw: bytes, encoding: str | None = None) -> list[Sheet]:
    """A workbook's visible sheets, or a text as it reads with each delimiter."""
    if len(raw) > LARGEST_FILE:
        raise Invalid(f"The file is larger than {LARGEST_FILE >> 20} MB. Split it.")
    if raw.startswith(b"PK\x03\x04"):
        return _workbook(raw)
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise Invalid(f"This is an old Excel file, or one with a password. {SAVE_AGAIN}")
    named = encoding
    encoding = named or encoding_of(raw.rstrip(b"\x1a"))  # DOS ends a text with that byte
    text = _decode(raw, encoding).replace("\ufeff", "").rstrip("\x1a\0")
    if not named and encoding == "cp1252" and UTF8_ACCENT.search(raw):
        raise _not_all("utf-8")
    if not text.strip():
        raise Invalid("The file is empty.")
    if "\0" in text:
        raise Invalid(f"This is neither text nor a workbook. {SAVE_AGAIN}")
    code_page = "" if encoding.startswith("utf") or text.isascii() else encoding
    return [Sheet(_lines(text, delimiter), delimiter=delimiter, code_page=code_page) for delimiter in DELIMITERS]


def _decode(raw: bytes, encoding: str) -> str:
    try:
        text = raw.decode(encoding)
        text.encode()  # UTF-7 and escapes can spell half of a surrogate pair, which cannot be stored
    except UnicodeError:
        raise _not_all(encoding) from None
    return text


def _not_all(encoding: str) -> Invalid:
    return Invalid(f"The file is not all {encoding.upper()} text. Save it as XLSX, or {NAME_ENCODING}")


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    # Spaces after a closing quote are the one slip that the strict reader need not refuse.
    slip = re.compile(f'" +(?=[{delimiter}\n])')
    number = 1
    length = 0

    def pieces() -> Iterator[str]:
        nonlocal length
        for piece in TEXT_LINE.finditer(text):
            length += piece.end() - piece.start()
            if length > LONGEST_LINE:
                raise Invalid(f"Line {number} is longer than {LONGEST_LINE:,} characters. {SAVE_AGAIN}")
            yield slip.sub('"', f"{piece[1]}\n")

    reader = csv.reader(pieces(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        try:
            cells: Sequence[object] = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = [Unreadable("A quotation mark is not closed, or is in the wrong place.")]
        if len(cells) > MOST_COLUMNS and any(cells[MOST_COLUMNS:]):
            raise Invalid(f"Line {number} has more than {MOST_COLUMNS:,} columns. {SAVE_AGAIN}")
        yield number, cells[:MOST_COLUMNS]
        number = reader.line_num + 1
        length = 0


@dataclass(frozen=True)
class Unreadable:
    """Stands for a line that could not be split into cells."""

    reason: str


def _workbook(raw: bytes) -> list[Sheet]:
    try:
        book = CalamineWorkbook.from_filelike(safe_copy(raw))
        shown = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
        cells = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in shown}
    except Invalid:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise Invalid(f"The workbook is damaged or locked. {SAVE_AGAIN}") from None
    return [Sheet(enumerate(rows, 1), name) for name, rows in cells.items()]
