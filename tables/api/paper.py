"""The routes of what a regulator wants signed, printed or logged."""

from rest_framework.serializers import ChoiceField

from tables.actions import printings, shoes, slips
from tables.api.fields import Seen, Text
from tables.api.money import A_PERIOD, A_SLIP
from tables.api.play import TABLE
from tables.api.routes import Act

PAPER = [
    Act("carry_slip", f"{A_SLIP}/carry", slips.carry_slip, signed=True),
    Act("print_slip", f"{A_SLIP}/print", printings.print_slip),
    Act("print_count", f"{A_PERIOD}/print", printings.print_count, count=ChoiceField(["opener", "closer"])),
    Act("print_marker", f"{TABLE}/markers/<n:marker>/print", printings.print_marker),
    Act("change_cards", f"{TABLE}/card-changes", shoes.change_cards, note=Text(required=False), seen=Seen()),
]
