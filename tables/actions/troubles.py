"""Puts on the record a trouble's beginning and end, for `tables.troubles`, and the loss of seals."""

from datetime import datetime

from tables.actor import Actor, Role
from tables.facts.troubles import SealsLost, TroubleBegan, TroubleEnded
from tables.journal.transaction import writing
from tables.models import Trouble
from tables.permissions import allowed


@allowed()
def begin_trouble(key: str, text: str, *, by: Actor, since: datetime | None = None) -> None:
    """It takes the place of one that stands under this key in other words."""
    with writing(None, by=by) as write:
        if standing := Trouble.objects.filter(key=key, ended_at=None).first():
            if standing.text == text:
                return
            write(TroubleEnded(trouble=standing.pk, key=key))
        write(TroubleBegan(key=key, text=text, since=since))


@allowed()
def end_trouble(key: str, *, by: Actor) -> None:
    with writing(None, by=by) as write:
        if standing := Trouble.objects.filter(key=key, ended_at=None).first():
            write(TroubleEnded(trouble=standing.pk, key=key))


@allowed(Role.ADMIN, Role.AUDITOR)
def give_up_seals(lost: SealsLost, *, by: Actor) -> None:
    with writing(None, by=by) as write:
        write(lost)
