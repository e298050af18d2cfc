"""Those whom Django has let in to the floor, so that their next polls can be answered ahead of it.

Such a poll is answered only while the session lives, and its person's password and role are as Django found them.
"""

from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from django.http import HttpRequest
from django.utils import timezone

from tables.journal import marks
from tables.journal.marks import FloorMark, SignedIn
from tables.models import Staff

MOST = 1000


class Viewer(NamedTuple):
    signed_in: SignedIn
    csrf_secret: str | None


_by_cookies: dict[str, Viewer] = {}


def admitted(request: HttpRequest) -> Viewer:
    """For a view that Django has opened to them."""
    person = request.user
    assert isinstance(person, Staff)
    signed_in = SignedIn(request.session.session_key, person.pk, person.role, person.password, person.roles_ended)
    viewer = Viewer(signed_in, request.META.get("CSRF_COOKIE"))
    if len(_by_cookies) >= MOST:
        _by_cookies.clear()
    _by_cookies[request.META["HTTP_COOKIE"]] = viewer
    return viewer


def still_admitted(environ: WSGIEnvironment) -> tuple[Viewer, FloorMark] | None:
    """With the floor's mark, which the same statement reads."""
    viewer = _by_cookies.get(environ.get("HTTP_COOKIE", ""))
    mark = viewer and marks.of_floor_for(viewer.signed_in, now=timezone.now())
    return (viewer, mark) if viewer and mark else None
