"""Figures as a person reads them: by the words beside them on a page, or over them in a file."""

import csv
import io
import json
import re
from dataclasses import dataclass, field
from decimal import Decimal
from html.parser import HTMLParser

import openpyxl
from pypdf import PdfReader

from tests.audit.report_json import written

UNCLOSED = {"br", "img", "input", "link", "meta"}


@dataclass
class Element:
    tag: str
    attributes: dict = field(default_factory=dict)
    parts: list = field(default_factory=list)

    def __str__(self):
        return " ".join(" ".join(map(str, self.parts)).split())

    def all(self, *tags):
        for part in self.parts:
            if isinstance(part, Element):
                if not tags or part.tag in tags:
                    yield part
                yield from part.all(*tags)

    def __getitem__(self, id):
        (found,) = [element for element in self.all() if element.attributes.get("id") == id]
        return found

    def labelled(self):
        """Each term's figure."""
        return {str(term): figure(value) for term, value in zip(self.all("dt"), self.all("dd"), strict=True)}

    def row(self, name):
        """The cells of the row that has this name, under their headings."""
        for table in self.all("table"):
            headings, *rows = ([str(cell) for cell in row.all("th", "td")] for row in table.all("tr"))
            for cells in rows:
                if cells[0] == name:
                    return dict(zip(headings, cells, strict=True))
        raise LookupError(name)


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("page")]

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs))
        self.open[-1].parts.append(element)
        if tag not in UNCLOSED:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag == self.open[-1].tag:
            self.open.pop()

    def handle_data(self, data):
        self.open[-1].parts.append(data)


def page(client, path, **query):
    response = client.get(path, query)
    assert response.status_code == 200, path
    parser = _Parser()
    parser.feed(response.text)
    return parser.open[0]


def figure(text):
    """The number that a cell ends with, such as −1,234.50 or 12.50%. None for a dash."""
    found = re.search(r"([-−+]?\d[\d,]*(\.\d\d)?) ?%?$", str(text))
    return Decimal(found[1].replace(",", "").replace("−", "-")) if found else None


def report_totals(client, name, days, columns, **filters):
    """For the page and each format, the totals of `columns`, which gives the heading of each key.

    CSV has no total, so its rows are summed. A PDF's cells have no headings, so its total is held to the page's.
    """
    filters |= {"from": days[0], "to": days[-1]}
    on_page = page(client, f"/reports/{name}", **filters).row("Total")
    found = {"page": {key: figure(on_page[heading]) for key, heading in columns.items()}}

    total = json.loads(written(name, "json", **filters))["total"]
    found["json"] = {key: figure(total[key]) for key in columns}

    headings, *_, last = openpyxl.load_workbook(io.BytesIO(written(name, "xlsx", **filters)))["Report"].values
    found["xlsx"] = {key: Decimal(str(last[headings.index(heading)])) for key, heading in columns.items()}

    for format, between, point in ("csv", ",", "."), ("csv-semicolon", ";", ","):
        rows = list(csv.DictReader(io.StringIO(written(name, format, **filters).decode()), delimiter=between))
        adding_up = [key for key in columns if not key.endswith("percent")]
        found[format] = {key: sum(Decimal(row[key].replace(point, ".") or 0) for row in rows) for key in adding_up}

    text = PdfReader(io.BytesIO(written(name, "pdf", **filters))).pages[-1].extract_text(extraction_mode="layout")
    (line,) = [line for line in text.splitlines() if line.split()[:1] == ["Total"]]
    printed = [figure(word) for word in line.split() if figure(word) is not None]
    assert printed == [figure(cell) for cell in on_page.values() if figure(cell) is not None], (name, line, on_page)
    return found
