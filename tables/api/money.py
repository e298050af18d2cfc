"""The routes of a table's money: counts, slips, buy-ins, drop boxes and the close of the day."""

from typing import Any

from rest_framework.serializers import BooleanField, ChoiceField, DateField

from tables.actions import buy_ins, interims, periods, slips, superseding
from tables.actor import Role
from tables.api.fields import Amount, Chips, Id, Number, Seen, SideLimits, Text, Total, fields_of
from tables.api.lists import Listing
from tables.api.play import TABLE
from tables.api.routes import Act
from tables.models import Table
from tables.permissions import OVERSEEING
from tables.procedures.counting_moment import Counted
from tables.selectors import periods as books
from tables.selectors.cash_outs import cash_outs
from tables.selectors.counts import box_counts
from tables.selectors.interims import interim_counts
from tables.selectors.ratings import ratings

A_PERIOD = f"{TABLE}/periods/<n:number>"
AN_INTERIM = f"{TABLE}/interim-counts/<n:count>"
A_SLIP = f"{TABLE}/slips/<n:number>"
WITH_THE_CAGE = (*OVERSEEING, Role.CASHIER)


def _box() -> dict[str, Any]:
    return {
        "notes": Chips(required=False, help_text="How many there are of each banknote."),
        "coin": Total(required=False, help_text="Coin, and whatever else is not among the notes."),
        "cash": Total(required=False, help_text="All the cash, in place of the notes and coin or as a check on them."),
        "markers": Total(required=False),
    }


def _tray() -> dict[str, Any]:
    return {
        "chips": Chips(required=False),
        "tray": Total(required=False, help_text="Their worth, in place of the chips or as a check on them."),
    }


MONEY = [
    Act("open_table", f"{TABLE}/open", periods.open_table, signed=True, chips=Chips()),
    Act("roll_over", f"{TABLE}/roll-over", periods.roll_over, signed=True, chips=Chips(), seen=Seen()),
    Act("close_table", f"{TABLE}/close", periods.close_table, signed=True, chips=Chips(), seen=Seen()),
    Act(
        "set_limits",
        f"{TABLE}/limits",
        periods.set_limits,
        keep_seated=BooleanField(required=False),
        seen=Seen(),
        side_limits=SideLimits(),
        **fields_of(Table, periods.LIMIT_SETTINGS),
    ),
    Listing(f"{TABLE}/periods", books.periods, OVERSEEING, day=DateField(required=False)),
    Act(
        "correct_count",
        f"{A_PERIOD}/correct",
        superseding.correct_count,
        signed=True,
        count=ChoiceField(["opener", "closer"]),
        chips=Chips(),
        reason=Text(),
        seen=Seen(),
    ),
    Act(
        "buy_in",
        f"{TABLE}/buy-ins",
        buy_ins.buy_in,
        signed=True,
        amount=Amount(),
        seat=Number(1, 9, required=False),
        player=Id(required=False),
        description=Text(100, required=False),
        marker=Text(30, required=False),
    ),
    Listing(f"{A_PERIOD}/buy-ins", books.buy_ins, OVERSEEING),
    Act(
        "correct_buy_in",
        f"{TABLE}/buy-ins/<n:buy_in>/correct",
        superseding.correct_buy_in,
        signed=True,
        amount=Amount(),
        reason=Text(),
        seen=Seen(),
    ),
    Listing("slips", books.slips, WITH_THE_CAGE, day=DateField(required=False)),
    Act("request_fill", f"{TABLE}/fills", slips.request_fill, chips=Chips()),
    Act("request_credit", f"{TABLE}/credits", slips.request_credit, chips=Chips()),
    Act("issue_slip", f"{A_SLIP}/issue", slips.issue_slip),
    Act("sign_slip", f"{A_SLIP}/sign", slips.sign_slip, signed=True),
    Act("void_slip", f"{A_SLIP}/void", slips.void_slip, signed=True, reason=Text()),
    Act(
        "correct_slip",
        f"{A_SLIP}/correct",
        superseding.correct_slip,
        signed=True,
        chips=Chips(),
        reason=Text(),
        seen=Seen(),
    ),
    Listing("boxes", books.boxes, WITH_THE_CAGE, day=DateField(required=False)),
    Act(
        "count_drop",
        f"{A_PERIOD}/count",
        periods.count_drop,
        signed=True,
        **_box(),
    ),
    Act(
        "recount_drop",
        f"{A_PERIOD}/recount",
        superseding.recount_drop,
        signed=True,
        **_box(),
        reason=Text(),
    ),
    Listing("cash-outs", cash_outs, WITH_THE_CAGE, q=Text(100)),
    Listing(f"{A_PERIOD}/box-counts", box_counts, OVERSEEING),
    Act(
        "count_tray",
        f"{TABLE}/interim-counts",
        interims.count_tray,
        **_tray(),
        since=Id(required=False, help_text="The `seq` of the table's latest record when the count was begun."),
        counted=ChoiceField(Counted.choices, required=False, help_text="The answer to `tray_moved`."),
    ),
    Listing(f"{A_PERIOD}/interim-counts", interim_counts, OVERSEEING),
    Act("correct_interim", f"{AN_INTERIM}/correct", interims.correct_interim, **_tray(), reason=Text(), seen=Seen()),
    Act("strike_out_interim", f"{AN_INTERIM}/strike-out", interims.strike_out_interim, reason=Text(), seen=Seen()),
    Act("close_day", "closed-days", periods.close_day, day=DateField()),
    Listing(
        "ratings",
        ratings,
        OVERSEEING,
        day=DateField(required=False),
        table=Text(12, required=False),
        player=Id(required=False),
    ),
]
