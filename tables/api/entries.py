"""One entry in mid-round, as a tablet sends it, taken from a bare WSGI request. Nineteen taps in twenty are such."""

import re
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, ValidationError, convert
from rest_framework.exceptions import ParseError

from payouts import Invalid
from payouts.limits import LONGEST_ENTRY
from tables.actions import rounds
from tables.api import wire
from tables.api.keys import read_key
from tables.api.polls import Environ, bearers_secret
from tables.digests import digest
from tables.errors import Denied
from tables.journal import unlocked
from tables.selectors.rounds import round_view
from tables.selectors.table_tag import tag_start_after

ENTRIES = re.compile(r"/api/v1/tables/(?P<code>[A-Z0-9_-]{1,12})/rounds/(?P<number>[1-9][0-9]{0,15})/entries")
IN_UTC = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]{1,6})?Z\Z"


class Plain(Struct, forbid_unknown_fields=True):
    """Only such bodies as the route's fields would take, and leave as they are."""

    step: int
    entry: Annotated[str, Meta(pattern=r"^[!-~]+\Z", max_length=LONGEST_ENTRY)]
    tapped_at: Annotated[str, Meta(pattern=IN_UTC)] = ""
    imply: Literal["", "hits", "stands"] = ""


class Taken(NamedTuple):
    body: bytes
    tag_start: str  # how the table's ETag now begins


def enter_if_plain(environ: Environ, raw: bytes) -> Taken | None:
    """The route's answer. With None nothing was done, and it is for the route to do it or to say why not."""
    place = ENTRIES.fullmatch(environ["PATH_INFO"])
    secret = bearers_secret(environ)
    if not (place and secret):
        return None
    code, number = place["code"], int(place["number"])
    try:
        body = wire.read(raw)
        tap = convert(body, Plain)
        tapped_at = datetime.fromisoformat(tap.tapped_at) if tap.tapped_at else None
    except (ParseError, ValidationError, ValueError):
        return None
    glance = unlocked.glance_at(code, number, tap.step, digest(secret))
    if not glance or glance.bearer.service:  # the route notes a system's use of its token
        return None
    by = glance.bearer
    try:
        key = read_key(environ.get("HTTP_IDEMPOTENCY_KEY", ""), by, "enter", {"code": code, "number": number}, body)
        by = replace(by, key=key)
        stored = rounds.enter_unlocked(
            glance, number, by=by, step=tap.step, entry=tap.entry, tapped_at=tapped_at, imply=tap.imply
        )
    except (Invalid, Denied):
        return None
    return Taken(wire.write(round_view(stored.round)), tag_start_after(stored, by)) if stored else None
