"""The routes of markers and credit limits."""

from rest_framework.serializers import ChoiceField, DateField, ListField

from tables.actions import buy_ins, markers
from tables.actor import Role
from tables.api.fields import Amount, Id, Number, Seen, Text
from tables.api.lists import Listing
from tables.api.money import WITH_THE_CAGE
from tables.api.play import TABLE
from tables.api.players import A_PLAYER
from tables.api.routes import Act
from tables.models import Repayment
from tables.permissions import OVERSEEING
from tables.selectors.markers import list_markers, markers_to_repay, player_credit

MOST_CHOSEN = 500

MARKERS = [
    Listing(f"{TABLE}/markers", markers_to_repay, (Role.DEALER, *OVERSEEING), number=Text(30, required=False)),
    Act(
        "issue_marker",
        f"{TABLE}/markers",
        buy_ins.issue_marker,
        signed=True,
        amount=Amount(),
        seat=Number(1, 9, required=False),
        player=Id(required=False),
        number=Text(30, required=False, help_text="That of a printed form. Without it, the next of the sequence."),
    ),
    Act(
        "repay_marker",
        f"{TABLE}/markers/<n:marker>/repay",
        markers.repay_marker,
        signed=True,
        amount=Amount(),
        paid_in=ChoiceField(Repayment.PaidIn.values),
        seen=Seen(),
    ),
    Act(
        "correct_repayment",
        f"{TABLE}/repayments/<n:repayment>/correct",
        markers.correct_repayment,
        signed=True,
        amount=Amount(),
        paid_in=ChoiceField(Repayment.PaidIn.values, required=False),
        reason=Text(),
        seen=Seen(),
    ),
    Listing("markers", list_markers, WITH_THE_CAGE, number=Text(30, required=False)),
    Act(
        "transfer_markers",
        "markers/transfer",
        markers.transfer_markers,
        signed=True,
        markers=ListField(child=Id(), max_length=MOST_CHOSEN, required=False),
        through=DateField(required=False),
    ),
    Act("return_marker", "markers/<n:marker>/return", markers.return_marker, signed=True, reason=Text()),
    Listing(f"{A_PLAYER}/credit", player_credit, OVERSEEING),
    Act(
        "set_credit_limit",
        f"{A_PLAYER}/credit",
        markers.set_credit_limit,
        signed=True,
        amount=Amount(),
        reason=Text(),
        seen=Seen(),
    ),
]
