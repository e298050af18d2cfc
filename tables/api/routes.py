"""The two kinds of route: a `Read` answers with a selector, and an `Act` does an action once for each key."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from inspect import getdoc
from typing import Any, ClassVar, get_type_hints

from django.http import HttpResponseBase
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from payouts import Refusal
from tables.actions.access import prove_pin
from tables.actor import Actor, Ask, Key
from tables.api import problems, wire
from tables.api.answers import RECEIPT, Answer, Held, told_to
from tables.api.callers import actor_of, note_seen
from tables.api.fields import Body, SecondSignature
from tables.api.keys import read_key
from tables.browsers import keep_session
from tables.errors import Problem, Repeated
from tables.facts.oversight import ApprovalAsked, Refused
from tables.journal import encoding
from tables.models import Record, Staff

PREVIEW = {"preview": True}


class Route:
    method: ClassVar[str]
    parser: ClassVar[type[BaseParser]] = wire.Parser

    def __init__(
        self, name: str, path: str, handler: Callable[..., Any], roles: tuple[str, ...], fields: dict[str, Any]
    ) -> None:
        self.name = name
        self.path = path
        self.handler = handler
        self.roles = roles
        self.description = getdoc(handler) or ""
        self.fields: type[Body] = type(name.title().replace("_", ""), (Body,), {"__doc__": self.description, **fields})

    @cached_property
    def _reader(self) -> Body:
        """One serves every request, since making a serializer copies all its fields. It keeps nothing it reads."""
        return self.fields()

    def arguments(self, given: object) -> dict[str, Any]:
        return dict(self._reader.run_validation(given))

    def respond(self, request: Request, path: dict[str, Any]) -> HttpResponseBase:
        raise NotImplementedError


class Read(Route):
    method = "GET"

    def __init__(self, path: str, selector: Callable[..., Any], roles: tuple[str, ...], /, **query: Any) -> None:
        super().__init__(selector.__name__, path, selector, roles, query)
        self.shape = get_type_hints(selector)["return"]

    def respond(self, request: Request, path: dict[str, Any]) -> HttpResponseBase:
        by = actor_of(request)
        note_seen(by)
        found = self.handler(by=by, **path, **self.arguments(request.query_params.dict()))
        if isinstance(found, HttpResponseBase):
            return found
        return Response(found, headers={"Cache-Control": "no-store"})


class Download(Read):
    """It answers with a file, in one of `media_types`."""

    def __init__(self, path: str, selector: Callable[..., Any], roles: tuple[str, ...], media_types: list[str]) -> None:
        super().__init__(path, selector, roles)
        self.media_types = media_types


class Act(Route):
    """With `signed`, its body may carry an `approval`. Its roles are its action's, unless they are given.

    Its `name` is stored, in the digest of each request and in held approvals, so a released one never changes.
    """

    method = "POST"
    by_name: ClassVar[dict[str, "Act"]] = {}

    def __init__(
        self,
        name: str,
        path: str,
        action: Callable[..., Any],
        /,
        *,
        answer: Answer = RECEIPT,
        signed: bool = False,
        roles: tuple[str, ...] = (),
        **body: Any,
    ) -> None:
        signature = {"approval": SecondSignature(required=False)} if signed else {}
        super().__init__(name, path, action, roles or vars(action)["roles"], body | signature)
        self.answer = answer
        self.signed = signed
        if signed:
            self.by_name[self.name] = self

    def respond(self, request: Request, path: dict[str, Any]) -> HttpResponseBase:
        by = actor_of(request)
        body = dict(request.data)
        if body.get("approval") == PREVIEW:  # any act takes it, so a caller need not know which ones are signed
            del body["approval"]
            by = replace(by, previews=True)
        key = read_key(request.META.get("HTTP_IDEMPOTENCY_KEY", ""), by, self.name, path, body)
        try:
            result = self._do(replace(by, key=key), path, body)
        except Repeated as repeated:
            return self._again(repeated.record, key, by)
        except Refusal:
            if record := _record(key):
                return self._again(record, key, by)
            raise
        if isinstance(result, Staff):
            keep_session(request, result)
        answer = self.answer.first(result, lambda: Record.objects.get(key=key.digest))
        return Response(told_to(by.role, answer), status=201)

    def _do(self, by: Actor, path: dict[str, Any], body: Mapping[str, Any]) -> Any:
        # The writer looks the key up within a statement that it makes anyway, which is soon enough for a tap.
        is_tap = self.answer.fresh and "approval" not in body
        if by.key and not is_tap:
            record = _record(by.key)
            if record:
                raise Repeated(record)
        arguments = self.arguments(body)
        approval = arguments.pop("approval", {})
        if approval.get("ask"):
            held = {"path": path, "body": {name: body[name] for name in arguments}}
            by = replace(by, ask=Ask(self.name, wire.write(held).decode()))
        elif approval:
            signer = prove_pin(by=by, badge=approval["badge"], pin=approval["pin"])
            by = replace(by, second=replace(signer, summary=approval.get("summary")))
        return self.handler(by=by, **path, **arguments)

    def _again(self, record: Record, key: Key, by: Actor) -> HttpResponseBase:
        if record.request != key.request:
            raise Problem("key_reused", "That Idempotency-Key came with another request before. Use a new one.")
        match fact := encoding.decode(record.body).fact:
            case Refused():
                return problems.refused(fact)
            case ApprovalAsked():
                return Response(Held(record.id, fact.summary, fact.needs), status=202)
        return Response(told_to(by.role, self.answer.again(record)), status=201)


def do_held(held: Ask, by: Actor) -> None:
    """Do an act that was held for approval, from its request as it came."""
    act = Act.by_name[held.act]
    request = wire.read(held.arguments.encode())
    act.handler(by=by, **request["path"], **act.arguments(request["body"]))


def _record(key: Key) -> Record | None:
    return Record.objects.filter(key=key.digest).first()
