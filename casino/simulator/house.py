"""Setting up the made-up casino: whatever is missing of its staff, players and tables."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import cycle
from math import ceil
from typing import Any

from django.db import transaction

from casino import database
from casino.commands import CommandError
from payouts import Rules, read_rules
from tables import clock
from tables.actions import house, people
from tables.actor import SYSTEM, Role
from tables.models import Casino, Dealer, Pit, Player, RuleSet, Staff, Table
from tables.models.casino import usual_shifts
from tables.models.table import Shuffle


@dataclass(frozen=True)
class Hire:
    name: str
    role: Role
    badge: str


VISITOR = "dealer"
"""The one dealer whom the simulator never plays. It keeps away from their table."""
STAFF = {
    VISITOR: Hire("Demo Dealer 1", Role.DEALER, "101"),
    "pit": Hire("Demo Pit Boss 1", Role.PIT_BOSS, "201"),
    "pit2": Hire("Demo Pit Boss 2", Role.PIT_BOSS, "202"),
    "cashier": Hire("Demo Cashier 1", Role.CASHIER, "301"),
    "cashier2": Hire("Demo Cashier 2", Role.CASHIER, "302"),
    "security": Hire("Demo Security Officer", Role.SECURITY, "351"),
    "auditor": Hire("Demo Auditor", Role.AUDITOR, "401"),
    "admin": Hire("Demo Administrator", Role.ADMIN, "501"),
    "observer": Hire("Demo Observer", Role.OBSERVER, "601"),
}
GAMES = ["Blackjack", "Pontoon", "Home Pontoon", "Roulette"]
RULES = {
    "Blackjack": {"game": "blackjack", "side_bets": {"21+3": "classic"}},
    "Pontoon": {"game": "pontoon"},
    "Home Pontoon": {"game": "home_pontoon"},
}
LETTERS = {"Blackjack": "BJ", "Pontoon": "PT"}
CARD = "DEMO-"
REGULARS_TO_A_TABLE = 15
CARDS_TO_A_SEAT = 16


@dataclass(frozen=True)
class TablePlan:
    """`busy` is when players come, in hours from the start of the gaming day. Unless the table stays open round the
    clock, it opens and closes with them.

    `game` names its rule set, which is the one in `RULES` unless it has `rules`. With neither, no hands are entered.
    """

    code: str
    game: str
    busy: tuple[float, float] = (0, 25)
    stays_open: bool = True
    pit: str = "Main pit"
    settings: Mapping[str, Any] = field(default_factory=dict)
    rules: Mapping[str, Any] | None = None
    behind: float = 0  # the share of players who have someone betting behind them

    @property
    def dealt_by(self) -> Rules | None:
        written = self.rules or RULES.get(self.game)
        return read_rules(written) if written else None

    @property
    def title(self) -> str:
        """What its dealers must be licensed for."""
        rules = self.dealt_by
        return rules.title if rules else self.game


def usual_tables(count: int) -> list[TablePlan]:
    """Two Blackjack tables to each of Pontoon."""
    return _laid_out([TablePlan("", game) for game in ("Blackjack", "Pontoon", "Blackjack")], count)


def tables_of(rule_sets: Sequence[Rules], count: int) -> list[TablePlan]:
    """The tables take the rule sets in turn."""
    kinds = [
        TablePlan("", f"{rules.title}, rules {number}", settings=_seats_for(rules), rules=rules.as_json())
        for number, rules in enumerate(rule_sets, 1)
    ]
    return _laid_out(kinds, count)


def _seats_for(rules: Rules) -> dict[str, int]:
    """So few that a round cannot use up a small shoe."""
    return {"seat_count": min(7, rules.size // CARDS_TO_A_SEAT)}


def _laid_out(kinds: Sequence[TablePlan], count: int) -> list[TablePlan]:
    """Eight to a pit. Every other one stays open all night."""
    plans = []
    numbers = Counter[str]()
    for index, kind in zip(range(count), cycle(kinds)):
        letters = LETTERS.get(kind.title) or kind.title[:2].upper()
        numbers[letters] += 1
        stays_open = index % 2 == 1
        plans.append(
            replace(
                kind,
                code=f"{letters}{numbers[letters]}",
                busy=(5, 21) if stays_open else (7, 19),
                stays_open=stays_open,
                pit=f"Pit {index // 8 + 1}" if index >= 8 else TablePlan.pit,
            )
        )
    return plans


def require_simulated() -> clock.Calendar:
    """Get the database ready, unless it is a real casino's, and give its calendar."""
    casino = database.prepare()
    if casino and not casino.simulated:
        raise CommandError(
            f"This database is a real casino's ({casino.name}), and made-up play cannot be taken out of its books."
            " Point PITBOOK_DATA or DATABASE_URL at an empty one."
        )
    return casino.calendar if casino else clock.Calendar("UTC", tuple(usual_shifts()))


@transaction.atomic
def set_up(plans: Sequence[TablePlan]) -> None:
    casino = Casino.objects.first() or house.found_casino(by=SYSTEM, simulated=True, name="Demo Casino")
    on_a_shift = len(plans) + ceil(len(plans) / 3)  # a relief to three tables
    dealers = len(casino.shifts) * on_a_shift
    crews = {f"dealer{n}": Hire(f"Demo Dealer {n}", Role.DEALER, str(1000 + n)) for n in range(2, dealers + 2)}
    hired = set(Staff.people.values_list("username", flat=True))
    expires = casino.calendar.today() + timedelta(days=3650)
    games = list(dict.fromkeys([*GAMES, *(plan.title for plan in plans)]))
    for username, hire in (STAFF | crews).items():
        if username not in hired:
            _hire(username, hire, expires, games)
    carded = set(Player.objects.values_list("card", flat=True))
    for number in range(1, REGULARS_TO_A_TABLE * len(plans) + 1):
        card = f"{CARD}{number:04}"
        if card not in carded:
            people.save_player(by=SYSTEM, name=f"Demo Player {number}", card=card)
    for plan in plans:
        if not Table.objects.filter(code=plan.code).exists():
            _license_everyone(plan.title)
            _add_table(plan)


def _hire(username: str, hire: Hire, expires: date, games: list[str]) -> None:
    staff = people.save_staff(by=SYSTEM, username=username, name=hire.name, role=hire.role, badge=hire.badge)
    if hire.role == Role.DEALER:
        people.license_dealer(staff.pk, by=SYSTEM, expires=expires, games=games, licence=f"DEMO-{hire.badge}")


def _license_everyone(game: str) -> None:
    """For a game that came to the floor after its dealers did."""
    for dealer in Dealer.objects.filter(staff__username__startswith=VISITOR, staff__role=Role.DEALER):
        if game not in dealer.games:
            games = [*dealer.games, game]
            people.license_dealer(dealer.pk, by=SYSTEM, expires=dealer.expires, games=games, licence=dealer.licence)


def _add_table(plan: TablePlan) -> None:
    pit = Pit.objects.filter(name=plan.pit).first() or house.save_pit(by=SYSTEM, name=plan.pit)
    rules = plan.dealt_by
    settings = {"pit": pit, "game": plan.game, "enters_hands": rules is not None, **plan.settings}
    if rules:
        saved = RuleSet.objects.filter(name=plan.game, replaced_by=None).first()
        settings["rule_set"] = saved or house.save_rule_set(by=SYSTEM, name=plan.game, rules=rules.as_json())
        from_a_shoe = rules.has_up_card and not rules.player_banks
        settings["shuffle"] = Shuffle.CUT_CARD if from_a_shoe else Shuffle.EACH_ROUND
    house.add_table(by=SYSTEM, code=plan.code, **settings)
