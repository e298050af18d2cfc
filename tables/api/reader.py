"""The routes of a card-reading shoe, and of the dealer who works with one."""

from typing import Any

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, ChoiceField

from tables.actions import reader
from tables.api.answers import RECEIPT, ROUND, Answer
from tables.api.callers import actor_of, note_seen
from tables.api.fields import Id, Number, Text
from tables.api.keys import given_key
from tables.api.play import A_ROUND, TABLE, WATCHING
from tables.api.polls import Polled
from tables.api.routes import Act
from tables.models import Device
from tables.selectors.reader import Position, reader_at


class Post(Act):
    """A reader's own act. Its key and body stay out of the journal, where 52 guesses would undo a digest of them."""

    def __init__(self, name: str, path: str, action: Any, /, **body: Any) -> None:
        super().__init__(name, path, action, answer=Answer(Position, RECEIPT.again), **body)

    def respond(self, request: Request, path: dict[str, Any]) -> HttpResponseBase:
        by = actor_of(request)
        key = given_key(request.headers.get("Idempotency-Key", ""))
        arguments = self.arguments(dict(request.data))
        note_seen(by)
        return Response(self.handler(by=by, **arguments, **({"key": key} if arguments else {})), status=201)


READER = [
    Post("start_reading", "reader/starts", reader.start_reading),
    Post("read_card", "reader/cards", reader.read_card, number=Id(), card=Text(40), late=BooleanField(required=False)),
    Polled(f"{TABLE}/reader", reader_at, (*WATCHING, Device.Kind.TABLET)),
    Act("use_reader", f"{TABLE}/reader", reader.use_reader, on=BooleanField()),
    Act(
        "mend_reader",
        f"{TABLE}/reader/remedies",
        reader.mend_reader,
        remedy=ChoiceField(list(map(str, reader.REMEDIES))),
    ),
    Act("turn_cards", f"{A_ROUND}/turn", reader.turn_cards, answer=ROUND, seat=Number(1, 9)),
]
