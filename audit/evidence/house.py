"""What the house's stream says that its books do not hold: tables, rule sets, roles, licences, bars and joins."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct

from audit.evidence.comparing import read
from audit.evidence.verdict import Broken
from tables.facts import Fact
from tables.facts.exports import Exported
from tables.facts.house import (
    DealerLicensed,
    PlayerSaved,
    RuleSetSaved,
    ServiceTokenIssued,
    SettingsChanged,
    StaffSaved,
    TableListed,
)
from tables.facts.players import PlayerParted, PlayersJoined
from tables.journal.encoding import Body
from tables.models import Dealer, Player, Staff, Table

HOUR = timedelta(hours=1)


class House(Struct):
    """All of it still stands, so the house's bookmark carries it whole."""

    tables: dict[int, str] = {}
    rule_sets: dict[int, dict[str, Any]] = {}
    seal_relied_on: int = 0
    zones: list[tuple[datetime, str]] = []
    roles: dict[int, tuple[str, bool]] = {}
    systems: dict[int, tuple[str]] = {}
    licences: dict[int, tuple[date, list[str]]] = {}
    bars: dict[int, tuple[str]] = {}
    joins: dict[int, tuple[int]] = {}

    def take(self, body: Body, fact: Fact) -> None:
        match fact:
            case TableListed():
                self.tables[fact.table] = fact.code
            case RuleSetSaved():
                self.rule_sets[body.stamp.id] = fact.rules
            case SettingsChanged():
                self.zones.append((body.at, fact.time_zone))
            case Exported():
                self.seal_relied_on = max(self.seal_relied_on, fact.seal or 0)
            case StaffSaved():
                self.roles[fact.staff] = fact.role, fact.active
            case ServiceTokenIssued():
                self.roles[fact.staff] = fact.role, True
                self.systems[fact.staff] = (fact.system,)
            case DealerLicensed():
                self.licences[fact.staff] = fact.expires, fact.games
            case PlayersJoined():
                theirs = [record for record, (person,) in self.joins.items() if person == fact.player]
                self.joins |= dict.fromkeys([fact.player, *theirs], (fact.into,))
            case PlayerParted():
                self.joins.pop(fact.player, None)
            case PlayerSaved(bar=""):
                self.bars.pop(fact.player, None)
            case PlayerSaved():
                self.bars[fact.player] = (fact.bar,)

    def compare(self) -> None:
        """Hold the database's lists against the last record of each entry."""
        tables = {id: (code,) for id, code in self.tables.items()}
        _compare("The code of table", Table.objects.values_list("pk", "code"), tables)
        _compare("The role of member of staff", Staff.objects.values_list("pk", "role", "is_active"), self.roles)
        _compare("The name of system", Staff.objects.exclude(system="").values_list("pk", "system"), self.systems)
        _compare("The licence of dealer", Dealer.objects.values_list("pk", "expires", "games"), self.licences)
        _compare("The bar on player", Player.objects.exclude(bar="").values_list("pk", "bar"), self.bars)
        joins = Player.objects.exclude(joined_to=None).values_list("pk", "joined_to")
        _compare("The person behind player", joins, self.joins)

    @property
    def hours_from(self) -> datetime | None:
        """An hour after the last move to a time zone whose hours begin at other minutes, if there was one."""
        moves = [at for (_, old), (at, new) in pairwise(self.zones) if _minute(at, old) != _minute(at, new)]
        return max(moves) + HOUR if moves else None


def _minute(at: datetime, zone: str) -> int:
    return at.astimezone(ZoneInfo(zone)).minute


def _compare(what: str, rows: Any, recorded: Mapping[int, tuple[object, ...]]) -> None:
    live = {row[0]: row[1:] for row in read(rows)}
    for id in sorted(live.keys() | recorded.keys()):
        if live.get(id) != recorded.get(id):
            has = _show(live.get(id))
            gives = _show(recorded.get(id))
            raise Broken(f"{what} {id} was changed: the books have {has}, but the house's journal gives {gives}.")


def _show(values: tuple[object, ...] | None) -> str:
    return "none" if values is None else ", ".join(map(str, values))
