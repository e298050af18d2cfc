"""The alerts that a person's cash raises."""

from datetime import date

from payouts import money
from tables.facts.oversight import AlertRaised
from tables.journal.writer import Writer
from tables.models import Player
from tables.selectors import players
from tables.selectors.cash import cash_by_day


def watch_cash(write: Writer, person: Player | None, day: date, more: int) -> None:
    """Before `more` cash is stored. That of nobody in particular is judged by itself."""
    before = cash_by_day(person, write.casino.calendar, day)[day] if person else 0
    _alert_on_lines(write, person, day, before, before + more)
    if person:
        _watch_namesakes(write, person, day, before, before + more)


def watch_joined_cash(write: Writer, other: Player, person: Player) -> None:
    """Before two are joined: on any day, their cash together may be over a line that neither's was."""
    theirs = cash_by_day(other, write.casino.calendar)
    own = cash_by_day(person, write.casino.calendar)
    for day in sorted(theirs.keys() & own.keys()):
        _alert_on_lines(write, person, day, max(theirs[day], own[day]), theirs[day] + own[day])


def _watch_namesakes(write: Writer, person: Player, day: date, before: int, after: int) -> None:
    """A known player may have been entered as a guest. Only a pit boss can say so, by joining the two."""
    for other in players.namesakes(person):
        theirs = cash_by_day(other, write.casino.calendar, day)[day]
        if theirs and before + theirs <= write.casino.cash_report < after + theirs:
            text = (
                f"Players {person.pk} and {other.pk} share a name or a card. Together, their cash buy-ins and"
                f" repayments on {day} stand at {money.text(after + theirs)}. If they are one person, join them."
            )
            write.also(AlertRaised(topic="cash", text=text, player=person.pk))


def _alert_on_lines(write: Writer, person: Player | None, day: date, before: int, after: int) -> None:
    whose = "A player's" if person and person.name else "An undescribed guest's"

    def alert(topic: str, crossed: str) -> None:
        text = f"{whose} cash buy-ins and repayments on {day} have {crossed}, and stand at {money.text(after)}."
        write.also(AlertRaised(topic=topic, text=text, player=person.pk if person else None))

    casino = write.casino
    if before < casino.cash_alert <= after:
        alert("cash", f"reached {money.text(casino.cash_alert)}")
    if before <= casino.cash_report < after:  # the law says "more than"
        alert("cash_report", f"passed {money.text(casino.cash_report)}")
