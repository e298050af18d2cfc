"""What a write answers with, the first time and when its key comes again."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from msgspec import Struct, structs

from payouts.views import RoundView
from tables.facts.periods import Superseded
from tables.journal import encoding
from tables.journal.past_rounds import round_as_of
from tables.models import Record
from tables.selectors.periods import is_hidden
from tables.selectors.rounds import round_view
from tables.selectors.table import ShoeView


class Receipt(Struct, frozen=True):
    """The record that the act made.

    `id` is the record's. A new pit, rule set, period, buy-in, sitting or alert has that id too. A new player, member of
    staff, table, device or token has an id of its own, in `facts` as `player`, `staff`, `table`, `device` or `token`.
    """

    id: int
    kind: str
    at: datetime
    day: date
    facts: encoding.Facts


class SecretReceipt(Receipt, frozen=True):
    """`secret` is not kept, so a repeated request gets null."""

    secret: str | None = None


class Held(Struct, frozen=True):
    """The act waits, as this approval, for someone in one of those roles."""

    approval: int
    summary: str
    needs: list[str]


@dataclass(frozen=True)
class Answer:
    shape: type[Struct]
    again: Callable[[Record], Struct]
    fresh: Callable[[Any], Struct] | None = None  # from the action's result, which saves reading the record

    def first(self, result: Any, record: Callable[[], Record]) -> Struct:
        if self.fresh:
            return self.fresh(result)
        answer = self.again(record())
        if isinstance(answer, SecretReceipt):
            _, secret = result
            return structs.replace(answer, secret=secret)
        return answer


def told_to(role: str, answer: Struct) -> Struct:
    """An answer less the old count, if it is a correction's receipt and this role counts blind."""
    if isinstance(answer, Receipt) and answer.kind == Superseded.kind and is_hidden(answer.facts["figure"], role):
        new = {name: value for name, value in answer.facts.items() if name not in ("was", "was_markers")}
        return structs.replace(answer, facts=new)
    return answer


def _receipt(record: Record) -> Receipt:
    body = encoding.decode(record.body)
    return Receipt(record.id, body.kind, body.at, body.day, body.facts)


def _shoe(record: Record) -> ShoeView:
    facts = encoding.decode(record.body).facts
    return ShoeView(facts["number"], facts["decks"], facts["cards"], facts["cut_card"], facts["burn"])


RECEIPT = Answer(Receipt, _receipt)
SECRET = Answer(SecretReceipt, lambda record: SecretReceipt(*structs.astuple(_receipt(record))))
SHOE = Answer(ShoeView, _shoe)
ROUND = Answer(RoundView, lambda record: round_view(round_as_of(record)), round_view)
