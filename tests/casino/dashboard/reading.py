"""What a person reads on a page, and what in a text is not for people."""

import re
from html.parser import HTMLParser

UNREAD = ("script", "style", "code", "textarea")  # a record's own bytes, a command, a round's notation
READ_ATTRIBUTES = ("title", "alt", "aria-label", "placeholder", "data-about", "data-done")
FAULTS = {
    "an inner name": r"\b[a-z]+(_[a-z]+)+\b|\b(min|max) (bet|side)\b|\b(seat count|cut percent|is active)\b",
    "a program's value": r"\b(True|False|null)\b|: (true|false)\b|[{}]|\['|\bedge \d{3}",
    "a row's id": r"\b(?i:request|alert|exception) \d{11}",
    "UTC": r"\bUTC\b|\+00:00|\dT\d\d:\d\d",
    "a program's amount": r"(?<![\w.,:-])(-\d[\d,]*|\d{4,})\.\d\d\b",
}
NO_AMOUNTS = "On 10.03.2026, M-1000.00, 1,000.00, 01000.00, 2026.10.3 or 1234.567"
PROSE = {
    "From 1000.00 to -1234567.50 (-0.50).": "From 1,000.00 to −1,234,567.50 (−0.50).",
    NO_AMOUNTS: NO_AMOUNTS,
}


def faults(text):
    """Each fault, with the words around it."""
    return [
        f"{fault}: {text[max(found.start() - 40, 0) : found.end() + 20]!r}"
        for fault, pattern in FAULTS.items()
        for found in re.finditer(pattern, text)
    ]


class Reading(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.pieces, self.links, self.skipping = [], [], None
        self.feed(html)

    @property
    def text(self):
        return " ".join(" ".join(self.pieces).split())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.pieces += [attributes[name] for name in READ_ATTRIBUTES if attributes.get(name)]
        is_icon = "material-symbols" in (attributes.get("class") or "")
        if not self.skipping and (tag in UNREAD or is_icon or attributes.get("name") == "time_zone"):
            self.skipping = tag
        if tag == "a" and attributes.get("href"):
            self.links.append(attributes["href"])

    def handle_endtag(self, tag):
        if tag == self.skipping:
            self.skipping = None

    def handle_data(self, data):
        if not self.skipping:
            self.pieces.append(data)
