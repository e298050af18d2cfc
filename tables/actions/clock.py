"""Confirming a clock that has leapt, and undoing what was done by one that was ahead."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session

from tables import steady
from tables.actions.access import revoke_token
from tables.actor import Actor, Role
from tables.facts.clock import ClockConfirmed
from tables.journal.transaction import writing
from tables.models import Casino, Lockout, Token
from tables.permissions import allowed, require_person
from tables.procedures import rebooking


@allowed(Role.ADMIN, Role.AUDITOR)
def confirm_clock(*, by: Actor) -> None:
    """Say that the clock is right, after a leap that Pitbook doubts. Packs are filed by it again."""
    require_person(by, "confirm the clock")
    with writing(None, by=by) as write:
        steady.look(believe=True)
        write(ClockConfirmed())


@allowed()
def rebook(code: str, *, by: Actor, mistake: steady.Mistake) -> None:
    """Give their true days to a table's periods and cash, and their true times to its sittings. It can run twice."""
    with writing(code, by=by) as write:
        if wrong := rebooking.find_wrong_records(write, mistake):
            write(wrong)
            rebooking.rebook_periods(write, wrong)
            rebooking.redate_cash(write, wrong)


@allowed()
def end_what_began_after(moment: datetime, *, by: Actor) -> None:
    """End the sign-ins and lock-outs that are dated after a moment which is yet to come. They would last until then."""
    sign_ins = Token.objects.filter(device__isnull=False, revoked=False, issued_at__gt=moment)
    for token in sign_ins.values_list("pk", flat=True):
        revoke_token(token, by=by)
    # Each is looked for first, since on SQLite even a write of no rows waits for the one writer.
    sessions = Session.objects.filter(expire_date__gt=moment + timedelta(seconds=settings.SESSION_COOKIE_AGE))
    if sessions.exists():
        sessions.delete()
    locks = Lockout.objects.filter(locked_until__gt=moment + timedelta(minutes=Casino.objects.get().lockout_minutes))
    if locks.exists():
        locks.update(failures=0, locked_until=None)
