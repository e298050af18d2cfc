"""What many actions require of their arguments and their table."""

from collections.abc import Mapping, Sequence
from datetime import date

import payouts
from payouts import Invalid, Refusal, money, order
from payouts.limits import MOST_TOTAL
from tables.actor import Role
from tables.errors import Missing
from tables.facts.base import Chips
from tables.journal import sql
from tables.journal.writer import Writer
from tables.models import ClosedDay, Period, Round, RuleSet, Seat, Shoe, Staff

MOST_CHIPS = 100_000


def require_open(write: Writer) -> Period:
    period = write.period
    if not period:
        raise Refusal("table_closed", f"{write.table.code} is closed. Open it first.")
    return period


def require_between_rounds(write: Writer) -> None:
    round = write.round
    if round and round.is_open:
        raise order.round_open(round.number)


def require_round(write: Writer, number: int) -> Round:
    round = write.round
    if not (round and round.number == number):
        id = Round.objects.filter(table=write.table, number=number).values_list("id", flat=True).first()
        if id is None:
            raise Missing(f"round {number} at {write.table.code}")
        round = write.get(Round, id)
    sql.attach(round, rule_set=write.get(RuleSet, round.rule_set_id))  # the latest round's is at hand
    return round


def require_shoe(write: Writer) -> Shoe:
    require_open(write)
    shoe = write.shoe
    if not shoe:
        raise Refusal("no_shoe", "There is no shoe on the table. Start one.")
    return shoe


def require_seat(write: Writer, number: int) -> Seat:
    if not 1 <= number <= write.table.seat_count:
        raise Refusal("no_such_seat", f"{write.table.code} has seats 1 to {write.table.seat_count}, not {number}.")
    return list(write.seats())[number - 1]


def is_closed(write: Writer, day: date) -> bool:
    """Whether a gaming day is closed. It cannot close until this write is over."""
    write.lock_house()
    return ClosedDay.objects.filter(day=day).exists()


def require_past(day: date, today: date, closed: set[date]) -> None:
    if day >= today:
        raise Refusal("day_not_over", f"The gaming day {day} is not over yet.")
    if day in closed:
        raise Refusal("day_closed", f"The gaming day {day} is closed, so its figures stay as they are.")


def require_as_seen(seen: Mapping[str, str] | None, what: str, **now: object) -> None:
    """Refuse to change `what` if it is no longer as its changer saw it. Values are compared as text, None as empty."""
    for name, text in (seen or {}).items():
        if name not in now:
            raise Invalid(f"seen: Give only {', '.join(now)}.")
        value = now[name]
        if text != ("" if value is None else str(value).strip()):
            raise Refusal("changed_meanwhile", f"Someone has changed {what} since you looked. Open it afresh.")


def require_one_role(write: Writer, what: str, signed_as: Mapping[int, str]) -> None:
    """Neither person behind this act has signed `what` before in another role."""
    for person in write.by, write.by.second:
        if person and person.id and signed_as.get(person.id, person.role) != person.role:
            role = Role(signed_as[person.id]).label.lower()
            raise Refusal(
                "signed_already",
                f"No one signs in two roles. The {role} who signed {what} cannot sign now. Ask another.",
            )


def require_amount(name: str, amount: int, *, least: int = 1, most: int = money.MOST) -> int:
    if type(amount) is not int:
        raise Invalid(f"The {name} must be a whole number of hundredths.")
    if not least <= amount <= most:
        raise Invalid(f"The {name} is {money.text(amount)}. It must be from {money.text(least)} to {money.text(most)}.")
    return amount


def require_total(name: str, amount: int, *, least: int = 0) -> int:
    """What play has come to, which can be far more than any stake or buy-in."""
    return require_amount(name, amount, least=least, most=MOST_TOTAL)


def require_result(name: str, amount: int) -> int:
    """A win or a loss."""
    return require_total(name, amount, least=-MOST_TOTAL)


def require_reason(reason: str) -> str:
    if not reason.strip():
        raise Invalid("Give a reason. It goes on the record.")
    return reason.strip()


def count_chips(write: Writer, chips: Mapping[int, int], *, least: int = 0) -> tuple[Chips, int]:
    """A count by denomination, as a record holds it, and its worth."""
    for chip, count in chips.items():
        if chip not in write.casino.chips:
            ours = ", ".join(map(money.text, write.casino.chips))
            raise Invalid(f"There is no {money.text(chip)} chip. The chips are {ours}.")
        if type(count) is not int or not 0 <= count <= MOST_CHIPS:
            raise Invalid(f"The count of {money.text(chip)} chips must be from 0 to {MOST_CHIPS:,}, not {count}.")
    worth = require_total("chips' worth", sum(chip * count for chip, count in chips.items()), least=least)
    return {money.text(chip): count for chip, count in chips.items() if count}, worth


def require_period(write: Writer, number: int) -> Period:
    id = write.table.periods.filter(number=number).values_list("id", flat=True).first()
    if id is None:
        raise Missing(f"period {number} at {write.table.code}")
    return write.get(Period, id)


def read_bets(write: Writer, rules: payouts.Rules, bets: object, banker: int | None) -> Sequence[payouts.Bet]:
    read = payouts.read_bets(bets, rules)
    payouts.play(rules, read, banker=banker)  # says if the banker is missing or out of place
    require_seat(write, max(banker or 0, *(bet.seat for bet in read)))
    return read


def require_dealer_role(person: Staff) -> None:
    if person.role != Role.DEALER:
        raise Refusal("not_a_dealer", "Only someone with the role of dealer holds a licence here.")
