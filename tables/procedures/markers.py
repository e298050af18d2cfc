"""A marker's number, and what a new amount for a marker must leave standing."""

from itertools import count

from django.db.models import Max, Q

from payouts import Invalid, Refusal, money
from tables.models import BuyIn
from tables.selectors.markers import Marker, every_marker, numbered


def serial_number(serial: int) -> str:
    """The prefix keeps the sequence clear of the numbers on a casino's printed forms."""
    return f"PB-{serial}"


def next_serial() -> int:
    """In the house's turn. It passes over a number only if a marker that was keyed by hand has it."""
    last: int = BuyIn.objects.aggregate(last=Max("serial", default=0))["last"]
    return next(serial for serial in count(last + 1) if not _is_used(serial_number(serial)))


def require_form_number(number: str) -> None:
    if not (number.isprintable() and any(map(str.isdigit, number))):
        raise Invalid("That is not a printed form's number, which is one line and has a digit in it.")


def require_unused(number: str) -> None:
    """In the house's turn."""
    if _is_used(number):
        raise Refusal("marker_used", f"Marker {number} has been used. Check its number.")


def require_correctable(marker: Marker, amount: int) -> None:
    """In the house's turn."""
    settled = marker.repaid + marker.with_cage
    if amount < settled:
        way = "Have the cage return it" if marker.with_cage else "Correct its repayments"
        raise Refusal(
            "marker_settled", f"{money.shown(settled)} of marker {marker.number} is no longer open. {way} first."
        )
    if amount and not (marker.buy_in.amount or marker.buy_in.serial):
        require_unused(marker.number)


def _is_used(number: str) -> bool:
    """A printed form whose marker never happened can be used again. A number of the sequence cannot."""
    return every_marker().filter(numbered(number), Q(amount__gt=0) | Q(serial__isnull=False)).exists()
