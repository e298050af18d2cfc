"""Turns a file's bytes into numbered lines of cells, within limits that are checked first."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from payouts import Invalid

LARGEST_FILE = 20 * 2**20
LARGEST_UNPACKED = 100 * 2**20
MOST_LINES = 250_000
MOST_CELLS = 5_000_000
DELIMITERS = ",;\t|"
SAVE_AGAIN = "Save it as CSV or XLSX."

Line = tuple[int, Sequence[object]]


@dataclass(frozen=True)
class Sheet:
    lines: Iterator[Line]
    name: str = ""
    delimiter: str = ""


def sheets(raw: bytes) -> list[Sheet]:
    """A workbook's visible sheets, or a text as it reads with each delimiter."""
    if len(raw) > LARGEST_FILE:
        raise Invalid(f"The file is larger than {LARGEST_FILE >> 20} MB. Split it.")
    if raw.startswith(b"PK\x03\x04"):
        return _workbook(raw)
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise Invalid(f"This is an old Excel file, or one with a password. {SAVE_AGAIN}")
    text = _decode(raw).replace("\ufeff", "").rstrip("\x1a\0")
    if not text.strip():
        raise Invalid("The file is empty.")
    if "\0" in text:
        raise Invalid(f"This is neither text nor a workbook. {SAVE_AGAIN}")
    return [Sheet(_lines(text, delimiter), delimiter=delimiter) for delimiter in DELIMITERS]


def _decode(raw: bytes) -> str:
    start = raw[:400]
    if raw.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
        encodings = ["utf-32"]
    elif raw.startswith((b"\xff\xfe", b"\xfe\xff")):
        encodings = ["utf-16"]
    elif start.count(0) > len(start) // 4:
        encodings = ["utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        # Windows-1252 reads almost any bytes, and would garble the UTF-8 part of a mixed file.
        if encoding != "cp1252" or not re.search(rb"\A\xef\xbb\xbf|[\xc3-\xc5][\x80-\xbf]", raw):
            return text
    raise Invalid("The file is not all UTF-8, UTF-16 or Windows-1252 text. Save it as CSV in UTF-8, or as XLSX.")


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    # Spaces after a closing quote are the one slip that the strict reader need not refuse.
    text = re.sub(f'" +(?=[{delimiter}\r\n]|\\Z)', '"', text)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    while True:
        try:
            cells: Sequence[object] = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = [Unreadable("A quotation mark is not closed, or is in the wrong place.")]
        yield number, cells
        number = reader.line_num + 1


@dataclass(frozen=True)
class Unreadable:
    """Stands for a line that could not be split into cells."""

    reason: str


def _workbook(raw: bytes) -> list[Sheet]:
    try:
        book = CalamineWorkbook.from_filelike(_checked(raw))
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


FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Za-z]+)([0-9]{1,12})["'][^<>]*(?<!/)>""")
UNCALCULATED = re.compile(rb'<c (r="\w+")[^<>]*(?<!t="str")><f[^<>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>')


def _checked(raw: bytes) -> io.BytesIO:
    """A copy of the workbook that is safe to load, and in which no faulty cell reads as an empty one."""
    copy, area = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(raw)) as packed, zipfile.ZipFile(copy, "w") as unpacked:
        parts = {part.filename: part for part in packed.infolist()}
        if sum(part.file_size for part in parts.values()) > LARGEST_UNPACKED:
            raise Invalid(f"The workbook unpacks to more than {LARGEST_UNPACKED >> 20} MB. Split it.")
        if "xl/workbook.xml" not in parts:
            raise Invalid(f"This is not an XLSX workbook. {SAVE_AGAIN}")
        for name, part in parts.items():
            if name.endswith((".xml", ".rels")):
                with packed.open(part) as file:
                    xml = file.read(part.file_size)
                if (area := area + _area(xml)) > MOST_CELLS:
                    raise Invalid(f"The workbook spans more than {MOST_CELLS:,} cells. Delete stray ones, or split it.")
                xml = UNCALCULATED.sub(rb'<c \1 t="str"><v>#UNCALCULATED!</v></c>', xml) if b"<f" in xml else xml
                unpacked.writestr(name, xml.replace(b' t="e"', b' t="str"'))
    copy.seek(0)
    return copy


def _area(xml: bytes) -> int:
    """A sheet is loaded as a full rectangle, so one far-off cell could take all the memory."""
    columns, height = set(), 0
    for cell in FILLED_CELL.finditer(xml):
        columns.add(cell[1][:4].upper())
        height = max(height, int(cell[2]))
        if height > MOST_LINES:
            raise Invalid(f"A sheet has more than {MOST_LINES:,} lines. Split it.")
    widths = (sum((letter - 64) * 26**place for place, letter in enumerate(name[::-1])) for name in columns)
    return height * int(max(widths, default=0))
