"""A slip's printing. It holds no amount, since those who count blind are given its receipt."""

from tables.books import Books
from tables.facts.base import Fact
from tables.models import Printing


class SlipPrinted(Fact, frozen=True, kw_only=True):
    kind = "slip_printed"

    paper: str  # a `Printing.Paper`
    subject: int
    number: str  # the slip's, the period's or the marker's
    printing: int  # counts from 1
    copy: bool = False

    def apply(self, books: Books) -> None:
        stamp = books.stamp
        books.add(Printing, paper=self.paper, subject=self.subject, copy=self.copy, at=stamp.at, by_id=stamp.by)
