"""What is on each kind of printed slip."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property

from audit.reports.names import staff_names
from payouts import money
from tables.actor import Role
from tables.errors import Missing
from tables.facts.base import Chips, hundredths
from tables.journal import encoding
from tables.models import Casino, Figure, Printing, Record, Slip, Table, record_id, stream_of
from tables.selectors.counts import corrections, corrections_of, first_count
from tables.selectors.markers import one_marker
from tables.selectors.signers import table_signers

COLUMN = 10


@dataclass(frozen=True, order=True)
class Stack:
    """A count of 0 is left blank, to be written in."""

    chip: int
    count: int

    @property
    def worth(self) -> int:
        return self.chip * self.count


@dataclass(frozen=True)
class Correction:
    """A figure that no longer stands, and how it came to be replaced."""

    was: int
    was_chips: Chips  # of the denominations whose count changed
    amount: int
    reason: str
    at: datetime
    by: str
    approver: str


@dataclass(frozen=True, kw_only=True)
class Paper:
    """`route` and `body` are the request that records a printing. `signers` has a name wherever one has signed."""

    kind: str
    subject: int
    title: str
    number: str
    table: Table
    game: str
    day: date
    shift: int | None = None
    at: datetime
    details: dict[str, str] = field(default_factory=dict)
    chips: Chips
    amount: int
    corrections: Sequence[Correction] = ()
    void: str = ""  # the reason, if it is void
    statement: str
    signers: dict[str, str]
    second_part: str  # where it goes. The first goes in the drop box
    route: str
    body: dict[str, str] = field(default_factory=dict)
    not_yet: str = ""  # why it cannot be printed

    @property
    def parts(self) -> tuple[str, str]:
        return "drop box", self.second_part

    @property
    def stack_columns(self) -> list[list[Stack]]:
        """Largest first, in two columns if half a sheet has no room for one."""
        stacks = sorted((Stack(hundredths(chip), count) for chip, count in self.chips.items()), reverse=True)
        if len(stacks) <= COLUMN:
            return [stacks]
        half = (len(stacks) + 1) // 2
        return [stacks[:half], stacks[half:]]

    @property
    def has_original(self) -> bool:
        return any(not printing.copy for printing in self.printings)

    @cached_property
    def printings(self) -> list[Printing]:
        return list(Printing.objects.filter(subject=self.subject, paper=self.kind).select_related("by").order_by("id"))


def slip_paper(table: Table, number: int) -> Paper:
    slip = table.slips.select_related("period").filter(number=number).first()
    if not slip:
        raise Missing(f"slip {number} for {table.code}")
    changes = [body for body in corrections(slip.period) if body.facts.get("slip") == slip.id] if slip.period else []
    signers = {"Cashier": slip.issued_by, "Security": slip.carrier, "Dealer": slip.dealer, "Pit boss": slip.pit_boss}
    if slip.status == Slip.Status.VOID:
        signers = {role: person for role, person in signers.items() if person}
        signers |= {"Voided by": slip.voided_by, "Void approved by": slip.void_approver}
    way = f"from the cage to {table.code}" if slip.kind == Slip.Kind.FILL else f"from {table.code} to the cage"
    return Paper(
        kind=slip.kind,
        subject=slip.id,
        title=f"{slip.kind.capitalize()} slip",
        number=f"No. {slip.number}",
        table=table,
        game=(slip.period or table).game,
        day=slip.day,
        shift=slip.period.shift if slip.period else None,
        at=slip.requested_at,
        details={"Requested by": _name(slip.requested_by)},
        chips=slip.chips,
        amount=slip.amount,
        corrections=_corrections(_maker(slip.id), changes),
        void=slip.reason,
        statement=f"These chips go {way}.",
        signers={role: _name(person) for role, person in signers.items()},
        second_part="cage",
        route=f"tables/{table.code}/slips/{number}/print",
        not_yet="It is printed once the cage has issued it." if slip.status == Slip.Status.REQUESTED else "",
    )


def count_paper(table: Table, number: int, count: Figure) -> Paper:
    """A period's opener or closer as it now stands, even if that is by an adjustment to a closed day."""
    period = table.periods.filter(number=number).first()
    first = first_count(period, count) if period else None
    if not (period and first):
        raise Missing(f"{count} of period {number} at {table.code}")
    changes = corrections_of(period, count)
    latest = changes[-1].facts if changes else {"chips": first.facts["chips"], "amount": first.facts[count]}
    return Paper(
        kind=count,
        subject=period.id,
        title=count.capitalize(),
        number=f"{table.code}, period {number}",
        table=table,
        game=period.game,
        day=period.day,
        shift=period.shift,
        at=first.at,
        chips=latest["chips"],
        amount=hundredths(latest["amount"]),
        corrections=_corrections(first, changes),
        statement=f"The tray held these chips at the {'start' if count == Figure.OPENER else 'end'} of the period.",
        signers=_at_the_table(first),
        second_part="pit",
        route=f"tables/{table.code}/periods/{number}/print",
        body={"count": count},
    )


def marker_paper(table: Table, id: int) -> Paper:
    """Only a marker's amount is recorded, so the counts of its chips are left for the pit boss to write in."""
    marker = one_marker(id)
    buy_in = marker.buy_in
    if buy_in.table_id != table.id:
        raise Missing(f"marker {id} at {table.code}")
    first = _maker(id)
    changes = [body for body in corrections(buy_in.period) if body.facts.get("buy_in") == id]
    since = {"Repaid": marker.repaid, "With the cage": marker.with_cage}
    standing = {label: money.shown(amount) for label, amount in since.items() if amount}
    if standing:
        standing["Open in the pit"] = money.shown(marker.open)
    return Paper(
        kind=Printing.Paper.MARKER,
        subject=id,
        title="Marker",
        number=f"No. {marker.number}",
        table=table,
        game=buy_in.period.game,
        day=buy_in.day,
        shift=buy_in.period.shift,
        at=buy_in.at,
        details={"Player": str(marker.person), "Card": marker.person.card, **standing},
        chips={money.text(chip): 0 for chip in Casino.objects.get().chips if chip <= buy_in.amount},
        amount=buy_in.amount,
        corrections=_corrections(first, changes),
        void="" if buy_in.amount else changes[-1].facts["reason"],
        statement="I have had this amount in chips on credit, and promise to repay it.",
        signers={"Player": str(marker.person), **_at_the_table(first)},
        second_part="pit",
        route=f"tables/{table.code}/markers/{id}/print",
    )


def _at_the_table(record: encoding.Body) -> dict[str, str]:
    names = staff_names()
    lines = {"Dealer": "", "Pit boss": ""}
    for person, role in table_signers(record).items():
        label = Role(role).label
        lines["Second pit boss" if lines[label] else label] = names[person]
    return lines


def _name(person: object) -> str:
    return str(person or "")


def _maker(id: int) -> encoding.Body:
    """The record that made a row."""
    stream = stream_of(id)
    return encoding.decode(Record.objects.get(stream=stream, seq=id - record_id(stream, 0)).body)


def _corrections(first: encoding.Body, changes: Sequence[encoding.Body]) -> list[Correction]:
    names = staff_names()
    return [
        Correction(
            was=hundredths(change.facts["was"]),
            was_chips=_differing(before.facts.get("chips", {}), change.facts.get("chips", {})),
            amount=hundredths(change.facts["amount"]),
            reason=change.facts["reason"],
            at=change.at,
            by=names.get(change.by, ""),
            approver=names.get(change.approver, ""),
        )
        for before, change in zip([first, *changes], changes, strict=False)
    ]


def _differing(old: Chips, new: Chips) -> Chips:
    return {chip: old.get(chip, 0) for chip in old | new if old.get(chip) != new.get(chip)}
