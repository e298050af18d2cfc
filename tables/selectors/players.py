"""Finding a person: by card, by name, by description or by seat, or by a search."""

from datetime import date

from django.db import connection
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Collate
from msgspec import Struct

from tables import aliases, names
from tables.actor import Actor
from tables.clock import DAY, Calendar
from tables.errors import Missing
from tables.journal import sql
from tables.models import Alias, Casino, Player, Sitting
from tables.selectors.matches import possible_matches
from tables.selectors.paging import Page, cut, cut_list
from tables.selectors.scope import MOST_LISTED

LONGEST_REORDERED = 3
"""Words in a description that may come in any order."""
_SHARES_AN_ALIAS = """SELECT 1 FROM tables_alias own
    JOIN tables_alias alike ON alike."key" = own."key" AND alike.person_id <> own.person_id
    JOIN tables_player other ON other.id = alike.person_id
    WHERE own.person_id = %s AND (%s OR other.guest_on IS NULL) LIMIT 1"""


class PlayerView(Struct, frozen=True):
    """`exact` says that what was sought is this player's card or whole name, and not just a part of a name."""

    id: int
    name: str
    card: str
    guest: bool
    bar: str
    possible_match: bool
    exact: bool


def person(id: int) -> Player:
    """The person whose record this is."""
    found = sql.select(Player, "id", id) if 0 <= id < 2**63 else []
    if not found:
        raise Missing(f"player {id}")
    return found[0].person


def with_card(card: str) -> list[Player]:
    """There is one at most, unless two spellings of a number were stored before they counted as one."""
    found = Alias.objects.filter(kind=Alias.Kind.CARD, key=aliases.card_key(card))
    return _people(list(found.select_related("person")))


def named(name: str) -> list[Player]:
    """Everyone who goes by that name, the guests of any day too."""
    found = Alias.objects.filter(kind=Alias.Kind.NAME, key=aliases.name_key(name)).select_related("person")
    return _people([alias for alias in found if names.same_name(alias.text, name)])


def guest_described(description: str, day: date, calendar: Calendar) -> Player | None:
    """Whoever was met as a guest in those words on that gaming day, or the day before and stayed seated into it."""
    found = Alias.objects.filter(key=aliases.name_key(description)).values_list("person", flat=True)
    alike = set(found)
    if not alike:
        return None
    start = calendar.starts(day)[0]
    theirs = Sitting.objects.filter(Q(player=OuterRef("pk")) | Q(player=OuterRef("joined_to")))
    stayed = theirs.filter(Q(ended_at=None) | Q(ended_at__gte=start), started_at__lt=start)
    here = Q(met_on=day) | Q(Exists(stayed), met_on=day - DAY)
    for record in Player.objects.filter(here, Q(pk__in=alike) | Q(joined_to__in=alike)).order_by("-bar", "pk"):
        known_as = (record.description, record.name, record.person.name)
        if any(words and _same_description(words, description) for words in known_as):
            return record.person
    return None


def guest_at(seat: int, day: date) -> Player | None:
    """The undescribed guest who has bought chips at the seat with this id on that day, and has not sat down since."""
    guest = Player.objects.filter(met_on=day, seat=seat).order_by("pk").first()
    return guest.person if guest else None


def namesakes(person: Player) -> list[Player]:
    """Who else they may be: a guest and the known player whose name or card describes them, or twins of a card."""
    is_known = not person.guest_on
    if not sql.fetch(_SHARES_AN_ALIAS, [person.pk, is_known]):  # as at most buy-ins
        return []
    own = person.aliases.select_related("person")
    alike = Alias.objects.filter(key__in=own.values("key")).exclude(person=person).select_related("person")
    if person.guest_on:
        known = alike.filter(person__guest_on=None).exclude(kind=Alias.Kind.DESCRIPTION)
        pairs = aliases.matches(players=own, listed=known)
    else:
        others = alike.filter(Q(person__guest_on__isnull=False) | Q(kind=Alias.Kind.CARD))
        pairs = aliases.matches(players=others, listed=own.exclude(kind=Alias.Kind.DESCRIPTION))
    ids = {id for pair in pairs for id in pair} - {person.pk}
    return list(Player.objects.filter(pk__in=ids).order_by("pk"))


def exactly(sought: str) -> list[Player]:
    """Those of `search` whose card or whole name it is."""
    today = Casino.objects.get().calendar.today()
    found = {*with_card(sought), *named(sought)}
    return [person for person in found if not person.guest_on or person.guest_on >= today]


def search(sought: str) -> QuerySet[Player]:
    """Known players and today's guests, by card or by parts of their names, in the same order on either database."""
    holders = [holder.pk for holder in with_card(sought)]
    return _in_order(_holding(sought) | Q(pk__in=holders))


def find_players(*, by: Actor, q: str = "", order: str = "name", page: Page | None = None) -> list[PlayerView]:
    """Known players and today's described guests, by card or by parts of the name. Exact matches come first."""
    exact = exactly(q)
    if order == "id":
        wanted = _holding(q) | Q(pk__in=[person.pk for person in exact])
        found = list(cut(_in_order(wanted), page, "id", usual=MOST_LISTED))
    else:
        found = _by_name(q, exact, page or Page())
    return _views(found, exact)


def read_player(player: int, *, by: Actor) -> PlayerView:
    """Any player whom a record names, a guest of an earlier day too. A joined record gives the one that it joined."""
    (view,) = _views([person(player)], exact=[])
    return view


def _views(found: list[Player], exact: list[Player]) -> list[PlayerView]:
    doubtful = {match.player.pk for match in possible_matches(of=[row.pk for row in found])}
    return [
        PlayerView(
            id=row.pk,
            name=row.name,
            card=row.card,
            guest=row.guest_on is not None,
            bar=row.bar,
            possible_match=row.pk in doubtful,
            exact=row in exact,
        )
        for row in found
    ]


def _by_name(sought: str, exact: list[Player], page: Page) -> list[Player]:
    """The exact ones are put first here, so that the database can walk its index of names and stop at a full page."""

    def place(person: Player) -> tuple[int, str, int]:
        if person in exact:
            return 0 if person.bar else 1, "", person.pk
        return 2, person.search, person.pk

    page.limit = page.limit or MOST_LISTED
    others = _in_order(_holding(sought)).exclude(pk__in=[person.pk for person in exact])
    name_and_id = page.after[1:] if page.after else None
    nearest = cut(others.annotate(bytewise=F("bytewise")), Page(name_and_id, page.limit + 1), "bytewise", "id")
    return cut_list([*exact, *nearest], page, place)


def _holding(sought: str) -> Q:
    """Whose names hold every word. A record that is joined, erased or unnamed has no `search`."""
    words = names.words(sought) or sought.casefold().split()
    return Q(*(Q(search__contains=word) for word in words)) & ~Q(search="")


def _in_order(wanted: Q) -> QuerySet[Player]:
    today = Casino.objects.get().calendar.today()
    bytewise = Collate("search", "C") if connection.vendor == "postgresql" else F("search")
    return Player.objects.filter(wanted).exclude(guest_on__lt=today).alias(bytewise=bytewise).order_by("bytewise", "pk")


def _people(found: list[Alias]) -> list[Player]:
    return sorted({alias.person for alias in found}, key=lambda person: person.pk)


def _same_description(one: str, other: str) -> bool:
    """A long one may begin anywhere, as a name does with its surname first, but otherwise keeps its order.

    A red cap and a blue coat are a blue coat and a red cap, and are not a blue cap and a red coat.
    """
    if not names.same_name(one, other):
        return False
    ours = names.words(one)
    theirs = names.words(other)
    return min(len(ours), len(theirs)) <= LONGEST_REORDERED or "".join(theirs) in "".join(ours + ours)
