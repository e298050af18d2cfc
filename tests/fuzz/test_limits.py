"""Past each limit of size or nesting, a real `pitbook` process refuses in a line, under caps on memory and CPU time."""

import io
import json
import os
import struct
import subprocess
import sys
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from tests.casino.imports.test_reading import HEAD, TYPED, workbook
from tests.migrated import copy_migrated
from tests.site import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on a process's memory.")

MIB = 2**20
SHEET, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"


def huge(path, start=b""):
    """A gibibyte that takes no room on disk."""
    path.write_bytes(start)
    os.truncate(path, 1024 * MIB)


def holding(raw):
    return lambda path: path.write_bytes(raw() if callable(raw) else raw)


def zipped(parts, method=ZIP_DEFLATED, *, claims=None):
    """`parts` are lists of blocks. With `claims`, the directory gives that as the last one's unpacked size."""
    with ZipFile(raw := io.BytesIO(), "w", method, compresslevel=1) as packed:
        for name, blocks in parts.items():
            with packed.open(name, "w") as member:
                member.writelines(blocks)
    raw = bytearray(raw.getvalue())
    if claims:
        struct.pack_into("<I", raw, raw.rindex(b"PK\x01\x02") + 24, claims)
    return bytes(raw)


def book(parts, *how, **options):
    with ZipFile(io.BytesIO(workbook(TYPED))) as whole:
        others = {name: [whole.read(name)] for name in whole.namelist() if name not in parts}
    return zipped(others | parts, *how, **options)


def sheet(*rows):
    return {SHEET: [b"<worksheet><sheetData>", *rows, b"</sheetData></worksheet>"]}


def strings(*texts, count=1):
    return {STRINGS: [b'<sst uniqueCount="%d">' % count, *(b"<si><t>%s</t></si>" % text for text in texts), b"</sst>"]}


ZEROS = [bytes(MIB)] * 120
CELL = b"<c><v>1</v></c>"
ROW = b"2025-03-04,BJ1,Blackjack,1,0,0,1,0\n"
IMPORTS = {
    "a huge file": (huge, "larger than 20 MB"),
    "too many lines": (holding(lambda: HEAD.encode() + b"\n" * 19 * MIB + ROW), "250,000 lines"),
    "too many rows": (holding(lambda: HEAD.encode() + ROW * 200_001), "200,000 rows"),
    "one endless line": (holding(lambda: b"ab," * 6 * MIB), "longer than 200,000 characters"),
    "too many columns": (holding(lambda: (b"ab," * 60_000 + b"\n") * 100), "1,000 columns"),
    "a zip bomb": (holding(lambda: book({SHEET: ZEROS})), "unpacks to more than 100 MB"),
    "one that lies": (holding(lambda: book({SHEET: ZEROS}, claims=100)), "damaged"),
    "one in bzip2": (holding(lambda: book({SHEET: ZEROS[:1]}, ZIP_BZIP2, claims=100)), "other than deflate"),
    "a far cell": (holding(lambda: book(sheet(b'<c r="A1"><v>1</v></c><c r="XFD200000"><v>1</v></c>'))), "cells"),
    "one without its place": (
        holding(lambda: book(sheet(b"<row>", CELL * 900, b'</row><row r="200000">', CELL, b"</row>"))),
        "cells",
    ),
    "a text used over and over": (
        holding(lambda: book(strings(b"x" * 30_000) | sheet(b'<row><c t="s"><v>0</v></c></row>' * 50_000))),
        "unpacks to more than 100 MB",
    ),
    "a false count of texts": (holding(lambda: book(strings(b"x", count=4_000_000_000) | sheet())), "No headings"),
}
BUNDLES = {
    "a huge file": (huge, "not a zip file"),
    "a zip bomb": (holding(lambda: zipped({"manifest.json": ZEROS})), "zip bomb"),
    "one that lies": (holding(lambda: zipped({"manifest.json": ZEROS}, claims=100)), "damaged"),
    "too many members": (holding(lambda: zipped({str(n): [] for n in range(20_001)})), "20,001 members"),
    "a huge directory": (
        lambda path: huge(path) or append(path, struct.pack("<4s4H2IH", b"PK\x05\x06", 0, 0, 1, 1, 1024 * MIB, 0, 0)),
        "too long to be real",
    ),
    "deep nesting": (holding(lambda: zipped({"manifest.json": [b'{"signed":' + b"[" * MIB]})), "cannot be read"),
}
RULES = {"a huge file": (huge, "too long"), "deep nesting": (holding(b"[" * 50_000), "nested")}


def append(path, raw):
    with path.open("ab") as file:
        file.write(raw)


def capped(folder, files, *command, **env):
    """The status, output and complaint of the command on each file."""
    (folder := folder / "files").mkdir()
    for name, make in files.items():
        make(folder / name)
    run("tests.fuzz.capped", folder, *command, MALLOC_ARENA_MAX="2", **env)
    return [[(folder / f"{name}.{part}").read_text() for part in ("status", "out", "err")] for name in files]


def run(*module, **env):
    inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    subprocess.run([sys.executable, "-m", *module], env=inherited | env, cwd=ROOT, input=b"", check=True)


@pytest.mark.parametrize(("command", "cases"), [("import history", IMPORTS), ("verify", BUNDLES), ("edge", RULES)])
def test_a_file_is_refused(command, cases, subtests, tmp_path):
    data = {"PITBOOK_DATA": str(tmp_path / "data")}
    if cases is IMPORTS:
        copy_migrated(tmp_path / "data")
        run("casino", "init", **data)
    answers = capped(tmp_path, {name: make for name, (make, _) in cases.items()}, *command.split(), **data)
    for (name, (_, cause)), (status, _, complaint) in zip(cases.items(), answers, strict=True):
        with subtests.test(name):
            assert (status, len(complaint.splitlines())) == ("1", 1), complaint[-500:]
            assert cause in complaint


def test_replay_refuses_a_line_and_answers_the_next(tmp_path):
    good = {"rules": {"game": "blackjack"}, "bets": [{"seat": 1, "main": "10"}], "play": "AS 9D KH 7C"}

    def make(path):
        path.write_bytes(b'{"play": "')
        os.truncate(path, 600 * MIB)
        append(path, "\n".join(["", "[" * 100_000, json.dumps(good)]).encode())

    ((status, answers, complaint),) = capped(tmp_path, {"rounds": make}, "replay")
    assert (status, complaint) == ("0", "")
    long, deep, last = map(json.loads, answers.splitlines())
    assert "longer than 1,000,000 characters" in long["message"]
    assert "nested too deeply" in deep["message"]
    assert last["status"] == "settled"
