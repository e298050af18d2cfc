"""The routes of players: who they are, and who may not play."""

from typing import Any

from rest_framework.serializers import BooleanField, ChoiceField, DateField, ListField

from tables.actions import bars, joins, people
from tables.actor import Role
from tables.api.fields import Body, Id, Seen, Text, fields_of
from tables.api.lists import Listing
from tables.api.routes import Act, Read
from tables.exclusions import Excluded
from tables.models import Player
from tables.models.players import LONGEST_NAME, MOST_OTHER_NAMES
from tables.permissions import OVERSEEING
from tables.selectors.matches import list_matches
from tables.selectors.players import find_players, read_player

A_PLAYER = "players/<n:player>"


def other_names() -> ListField:
    return ListField(child=Text(LONGEST_NAME), max_length=MOST_OTHER_NAMES, required=False)


class ExcludedPerson(Body):
    name = Text(LONGEST_NAME)
    other_names = other_names()
    born = DateField(required=False, allow_null=True)
    card = Text(30, required=False)
    until = DateField(required=False, allow_null=True, help_text="It is shown, and lifts nothing.")
    bar = ChoiceField(Player.Bar.choices, required=False, help_text="By default, self-excluded.")

    def validate(self, attrs: dict[str, Any]) -> Any:
        return Excluded(**attrs)


PLAYERS = [
    Listing(
        "players",
        find_players,
        (Role.DEALER, *OVERSEEING, Role.ADMIN),
        q=Text(100, required=False),
        order=ChoiceField(["name", "id"], required=False, help_text="To copy them all, use `id`, which never changes."),
    ),
    Read(A_PLAYER, read_player, (*OVERSEEING, Role.ADMIN)),
    Act(
        "save_player",
        "players",
        people.save_player,
        player=Id(required=False, help_text="The one to change."),
        born=DateField(required=False, allow_null=True),
        other_names=other_names(),
        seen=Seen(),
        **fields_of(Player, ["name", "card", "bar"]),
    ),
    Act("erase_player", f"{A_PLAYER}/erase", people.erase_player),
    Act("join_players", f"{A_PLAYER}/join", joins.join_players, into=Id()),
    Act("part_player", f"{A_PLAYER}/part", joins.part_player, reason=Text()),
    Act(
        "lift_bar",
        f"{A_PLAYER}/lift",
        bars.lift_bar,
        signed=True,
        reason=Text(),
        bar=ChoiceField(Player.Bar.choices, required=False),
    ),
    Act("load_exclusions", "exclusions", bars.load_exclusions, people=ListField(child=ExcludedPerson(), min_length=1)),
    Listing("matches", list_matches, (*OVERSEEING, Role.ADMIN)),
    Act("answer_match", f"{A_PLAYER}/matches/<n:listed>", bars.answer_match, same=BooleanField()),
]
