"""The routes of a table in play: rounds, shoes, dealers, seats, and the remedies."""

from datetime import datetime

from rest_framework.serializers import BooleanField, ChoiceField, DateTimeField, DictField, ListField

from payouts import Invalid
from payouts.limits import LONGEST_ENTRY
from tables.actions import betting, dealers, remedies, rounds, seats, shoes
from tables.actor import Actor, Role
from tables.api.answers import ROUND, SHOE
from tables.api.fields import Amount, Bets, BySeat, Id, Number, Seen, Text, Total
from tables.api.lists import Listing
from tables.api.polls import READ_A_TABLE, Polled
from tables.api.routes import Act, Read
from tables.models import Round
from tables.models.table import FewerTaps
from tables.permissions import OVERSEEING, allowed
from tables.procedures.differences import MID_ROUND, Difference
from tables.selectors.rotation import rotation
from tables.selectors.rounds import round_at
from tables.selectors.table import all_tables, table_view

TABLE = "tables/<code:code>"
A_ROUND = f"{TABLE}/rounds/<n:number>"
A_SEAT = f"{TABLE}/seats/<n:seat>"
WATCHING = (Role.DEALER, *OVERSEEING)
DIFFERENCES = Difference.choices


@allowed(Role.DEALER)
def enter(
    code: str,
    number: int,
    *,
    by: Actor,
    step: int,
    entry: str = "",
    entries: list[str] | None = None,
    tapped_at: datetime | None = None,
    imply: str = "",
) -> Round:
    """Enter a card, a decision or `undo`.

    `step` is the round's, as last seen. A list of `entries` is taken whole, or not at all.
    """
    if bool(entry) == bool(entries):
        raise Invalid("Give an entry, or a list of entries.")
    return rounds.enter(code, number, by=by, step=step, entries=entries or [entry], tapped_at=tapped_at, imply=imply)


def banker() -> Number:
    return Number(1, 9, required=False, allow_null=True)


PLAY = [
    Listing("tables", all_tables, (*OVERSEEING, Role.CASHIER, Role.ADMIN)),
    Polled(TABLE, table_view, READ_A_TABLE),
    Act("start_round", f"{TABLE}/rounds", betting.start_round, answer=ROUND, signed=True, bets=Bets(), banker=banker()),
    Read(A_ROUND, round_at, WATCHING),
    Act("change_bets", f"{A_ROUND}/bets", betting.change_bets, answer=ROUND, signed=True, bets=Bets(), banker=banker()),
    Act(
        "enter",
        f"{A_ROUND}/entries",
        enter,
        answer=ROUND,
        signed=True,
        step=Number(),
        entry=Text(LONGEST_ENTRY, required=False),
        entries=ListField(child=Text(LONGEST_ENTRY), max_length=rounds.MOST_STEPS, required=False),
        tapped_at=DateTimeField(required=False, help_text="By the device's clock."),
        imply=ChoiceField(
            FewerTaps.choices, required=False, allow_blank=True, help_text="At most the table's `fewer_taps`."
        ),
    ),
    Act(
        "change_shoe",
        f"{TABLE}/shoes",
        shoes.change_shoe,
        answer=SHOE,
        reason=Text(required=False),
        cut_card=Number(required=False, help_text="How many cards lie before the cut card."),
        burn=Number(required=False),
        fresh_cards=BooleanField(required=False, help_text="The shoe is of new decks."),
        seen=Seen(),
    ),
    Act("burn", f"{TABLE}/burns", shoes.burn, card=Text(10, required=False)),
    Act("undo_burn", f"{TABLE}/burns/undo", shoes.undo_burn),
    Act("cut_card_out", f"{TABLE}/cut-card", shoes.cut_card_out, out=BooleanField(required=False), seen=Seen()),
]

PEOPLE = [
    Listing("rotation", rotation, OVERSEEING),
    Act("take_table", f"{TABLE}/take", dealers.take_table),
    Act("assign_dealer", f"{TABLE}/assign", dealers.assign_dealer, dealer=Id(), seen=Seen()),
    Act("call_off_relief", f"{TABLE}/call-off-relief", dealers.call_off_relief, seen=Seen()),
    Act("leave_table", f"{TABLE}/leave", dealers.leave_table, seen=Seen()),
    Act(
        "sit",
        f"{A_SEAT}/sit",
        seats.sit,
        player=Id(required=False),
        description=Text(100, required=False),
        chips_in=Total(required=False),
    ),
    Act("move", f"{A_SEAT}/move", seats.move, to=Number(1, 9), seen=Seen()),
    Act("leave", f"{A_SEAT}/leave", seats.leave, chips_out=Total(required=False), seen=Seen()),
    Act(
        "note_chips",
        f"{TABLE}/sittings/<n:sitting>/chips",
        seats.note_chips,
        chips_in=Total(required=False),
        chips_out=Total(required=False),
        seen=Seen(),
    ),
    Act(
        "rate",
        f"{TABLE}/sittings/<n:sitting>/rating",
        seats.rate,
        average_bet=Amount(),
        result=Total(required=False),
        seen=Seen(),
    ),
]

REMEDIES = [
    Act(
        "correct_round",
        f"{A_ROUND}/correct",
        remedies.correct_round,
        answer=ROUND,
        signed=True,
        reason=Text(),
        difference=ChoiceField(DIFFERENCES),
        play=Text(10_000, required=False),
        bets=Bets(required=False),
        banker=banker(),
        seen=Seen(),
    ),
    Act(
        "void_round",
        f"{A_ROUND}/void",
        remedies.void_round,
        answer=ROUND,
        signed=True,
        reason=Text(),
        difference=ChoiceField(DIFFERENCES, required=False),
        mid_round=ChoiceField(MID_ROUND, required=False),
        seen=Seen(),
    ),
    Act(
        "close_round",
        f"{A_ROUND}/close",
        remedies.close_round,
        answer=ROUND,
        signed=True,
        reason=Text(),
        net=BySeat(),
        behind=DictField(
            child=Total(), required=False, help_text="How much of it each rated bet behind won, under `SEAT:RIDER`."
        ),
        more_cards=Number(required=False, help_text="Cards that were dealt and not entered."),
        seen=Seen(),
    ),
    Act(
        "record_payout",
        f"{A_ROUND}/payout",
        remedies.record_payout,
        answer=ROUND,
        signed=True,
        reason=Text(),
        paid=BySeat(),
        recovered=BooleanField(),
        seen=Seen(),
    ),
    Act("suspend_entry", f"{TABLE}/suspend", remedies.suspend_entry, reason=Text()),
    Act("resume_entry", f"{TABLE}/resume", remedies.resume_entry),
]
