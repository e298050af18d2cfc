"""What the simulated tables share: the time, the staff on duty, and the auditor who closes the days."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta

from django.db.models import F, Max, Q

from casino.simulator.house import STAFF, VISITOR
from payouts import Refusal
from tables.actions import periods
from tables.actor import Actor, Role, Signer
from tables.clock import DAY
from tables.models import Casino, ClosedDay, Dealer, Period, Staff

Waits = Iterator[float]
"""Someone's work. It yields the seconds that pass before it goes on."""

HOUR = timedelta(hours=1)
ON_DUTY = (Role.PIT_BOSS, Role.CASHIER, Role.SECURITY, Role.AUDITOR)


def signed(by: Actor, second: Actor) -> Actor:
    assert second.id
    return replace(by, second=Signer(second.id, second.role))


class Floor:
    def __init__(self, seed: int, now: datetime, *, last_day: date | None = None, live: bool = False) -> None:
        """Every table closes at the end of `last_day`. A `live` floor keys each tap in its own time."""
        self.seed = seed
        self.now = now
        self.last_day = last_day
        self.live = live
        self.casino = Casino.objects.get()
        self.calendar = self.casino.calendar
        self.rounds = 0
        self._staff = {role: self._working(role) for role in ON_DUTY}

    def passes(self, seconds: float) -> None:
        """Let time pass within a piece of work that must not be left half done."""
        self.now += timedelta(seconds=seconds)

    @property
    def day(self) -> date:
        return self.calendar.place(self.now)[0]

    @property
    def hour(self) -> float:
        """How far the gaming day has come."""
        return (self.now - self.calendar.starts(self.day)[0]) / HOUR

    def on_duty(self, role: Role, nth: int = 0) -> Actor:
        staff = self._staff[role]
        if not staff:
            raise Refusal("nobody_on_duty", f"No made-up {role.label.lower()} is active, and the simulator needs one.")
        _, shift = self.calendar.place(self.now)
        return staff[(shift + nth) % len(staff)]

    @property
    def pit_boss(self) -> Actor:
        return self.on_duty(Role.PIT_BOSS)

    def rested_dealer(self, game: str) -> Actor | None:
        """Of this shift's crew, the dealer who has been on a break for longest."""
        day, shift = self.calendar.place(self.now)
        hired = Dealer.objects.filter(staff__username__startswith=VISITOR).exclude(staff__username=VISITOR)
        everyone = list(hired.order_by("pk").values_list("pk", flat=True))
        crew = everyone[shift - 1 :: len(self.casino.shifts)]
        free = hired.filter(table=None, staff__is_active=True, staff__role=Role.DEALER)
        rested = free.annotate(since=Max("assignments__ended_at")).filter(Q(since=None) | Q(since__lte=self.now))
        longest_first = rested.order_by(F("since").asc(nulls_first=True), "pk")
        able = [dealer.pk for dealer in longest_first if dealer.may_deal(game, day)]
        candidates = [id for id in able if id in crew] or able
        return Actor(candidates[0], Role.DEALER) if candidates else None

    def audit(self, today: date | None = None) -> Waits:
        """Close each day once its boxes are counted. The day before `today` is left for a real auditor."""
        while True:
            before = min(self.day, (today or self.day) - DAY)
            played = Period.objects.filter(day__lt=before, imported=False)
            played = played.exclude(day__in=ClosedDay.objects.values("day"))
            uncounted = set(played.filter(counted=None).values_list("day", flat=True))
            for day in sorted(set(played.values_list("day", flat=True)) - uncounted):
                periods.close_day(by=self.on_duty(Role.AUDITOR), day=day)
            yield 4 * HOUR.total_seconds()

    @staticmethod
    def _working(role: Role) -> list[Actor]:
        made_up = Staff.objects.filter(role=role, is_active=True, username__in=STAFF)
        return [person.actor for person in made_up.order_by("pk")]
