"""A record's bytes and its hash."""

from datetime import date, datetime
from hashlib import sha256
from typing import Annotated, Any

import msgspec

from tables.books import Stamp
from tables.facts import KINDS, Fact

GENESIS = bytes(32)

Facts = Annotated[dict[str, Any], msgspec.Meta(title="Facts")]
"""Their names go by the record's kind."""

canonical = msgspec.json.Encoder(order="sorted").encode
"""RFC 8785, for JSON with ASCII keys, no floats, and integers under 2^53."""


class Body(msgspec.Struct, frozen=True, omit_defaults=True):
    """A record as it is hashed. `v` is the version of its kind's facts."""

    stream: int
    seq: int
    kind: str
    v: int
    at: datetime
    day: date
    shift: int
    facts: Facts
    by: int | None = None
    approver: int | None = None
    device: int | None = None

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.stream, self.seq, self.at, self.day, self.shift, self.by, self.approver, self.device)

    @property
    def fact(self) -> Fact:
        return KINDS[self.kind, self.v].from_json(self.facts)


decode = msgspec.json.Decoder(Body).decode


def encode(stamp: Stamp, fact: Fact) -> bytes:
    return canonical(Body(kind=fact.kind, v=fact.version, facts=fact.as_json(), **stamp._asdict()))


def link(previous: bytes, body: bytes) -> bytes:
    """A record's hash: SHA-256 of the hash before it, then its body."""
    return sha256(previous + body).digest()
