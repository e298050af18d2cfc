"""The bar at the top of every page: where each role may go, and how much waits in its inbox."""

from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest

from casino.dashboard.demo import is_demo_visit, signers
from tables import clock
from tables.actor import Role
from tables.models import Casino, Staff
from tables.selectors.inbox import ApprovalView, answers_to, count_waiting


@dataclass(frozen=True)
class Place:
    name: str
    path: str
    also: str = ""  # the start of other paths that belong to it

    def holds(self, path: str) -> bool:
        return path.startswith((self.path, self.also or self.path))


FLOOR = Place("Floor", "/floor", also="/tables/")
INBOX = Place("Inbox", "/inbox")
PLAYERS = Place("Players", "/players")
MARKERS = Place("Markers", "/markers")
REPORTS = Place("Reports", "/reports")
DAYS = Place("Days", "/days")
IMPORTS = Place("Imports", "/imports")
ROTATION = Place("Rotation", "/rotation")
PLACES: dict[str, tuple[Place, ...]] = {
    Role.DEALER: (Place("Tablet", "/tablet"),),
    Role.PIT_BOSS: (FLOOR, INBOX, ROTATION, PLAYERS, MARKERS, DAYS, IMPORTS, REPORTS),
    Role.CASHIER: (Place("Cage", "/cage"), MARKERS, INBOX, IMPORTS, REPORTS),
    Role.SECURITY: (Place("Fills and credits", "/carry"),),
    Role.OBSERVER: (FLOOR, INBOX, ROTATION, PLAYERS, MARKERS, DAYS, REPORTS),
    Role.AUDITOR: (
        DAYS,
        Place("Exceptions", "/exceptions"),
        Place("Trail", "/trail"),
        REPORTS,
        Place("Evidence", "/evidence"),
        FLOOR,
        INBOX,
        PLAYERS,
    ),
    Role.ADMIN: (Place("Start", "/start"), Place("Set-up", "/admin/"), IMPORTS, REPORTS),
}
"""A role's first place is its home."""


@dataclass(frozen=True)
class Menu:
    casino: Casino
    now: datetime
    places: tuple[Place, ...]
    current: Place | None
    waiting: int | None  # None for a role without an inbox
    answers: list[ApprovalView]  # to this person's own requests
    demo: bool
    signers: list[tuple[Staff, str]]  # in the demo, whose badge and PIN to key


def menu_for(request: HttpRequest) -> Menu:
    casino = Casino.objects.first() or Casino()
    places: tuple[Place, ...] = ()
    waiting = None
    answers = []
    if isinstance(request.user, Staff):
        places = PLACES[request.user.role]
        if INBOX in places:
            waiting = count_waiting(by=request.user.actor)
            answers = answers_to(by=request.user.actor)
    demo = is_demo_visit(request, casino)
    return Menu(
        casino=casino,
        now=clock.now(),
        places=places,
        current=next((place for place in places if place.holds(request.path)), None),
        waiting=waiting,
        answers=answers,
        demo=demo,
        signers=signers() if demo else [],
    )
