"""The feed of ratings, as they close or change."""

from collections.abc import Collection, Sequence
from datetime import date

from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from msgspec import Struct, structs

from audit.feed import following
from audit.feed.following import Found, Run
from tables.actor import Actor
from tables.models import HOUSE, Period, Player, RatingChange, Sitting
from tables.selectors.ratings import Rating, RatingView, rate_every, rating_view

USUAL = 200
MOST = 1000


class RevisedRating(RatingView, frozen=True, omit_defaults=True, kw_only=True):
    """`revision` rises with each change to the sitting. Keep the one with the highest."""

    revision: int
    card: str
    game: str
    day: date


class RatingsPage(Struct, frozen=True):
    """No ratings is the end for now. Keep `next` even then."""

    ratings: list[RevisedRating]
    next: str


def follow_ratings(*, by: Actor, after: str = "", since: date | None = None, limit: int = USUAL) -> RatingsPage:
    """The ratings that have closed or changed since a cursor, as they now stand."""
    page = following.page("ratings", _take, after=after, since=since, tables=(), limit=limit)
    return RatingsPage(_revised(page.things), page.next)


def _take(run: Run, most: int) -> Sequence[Found[int]]:
    """Sittings. One that changed again later in the run comes only then."""
    so_far = RatingChange.objects.filter(stream=run.stream, seq__lte=run.through)
    later = so_far.filter(sitting=OuterRef("sitting"), seq__gt=OuterRef("seq"))
    unseen = Q(seq__gt=run.after)
    if run.after_part is not None:
        unseen = Q(seq__gte=run.after) & (unseen | Q(sitting__gt=run.after_part))
    changes = so_far.filter(unseen).exclude(Exists(later)).order_by("seq", "sitting")
    if run.stream == HOUSE:  # one that goes on will come when it closes
        changes = changes.exclude(sitting__ended_at=None)
    return [Found(sitting, seq, part=sitting) for seq, sitting in changes.values_list("seq", "sitting")[:most]]


def _revised(ids: Collection[int]) -> list[RevisedRating]:
    """Its revision is counted in the statement that reads a sitting, so the two agree."""
    periods = Period.objects.filter(table=OuterRef("table"), id__lt=OuterRef("id"), imported=False).order_by("-id")
    game = Subquery(periods.values("game")[:1])
    changes = RatingChange.objects.filter(sitting=OuterRef("id")).values("sitting")
    revision = Subquery(changes.annotate(count=Count("seq")).values("count"))
    joined = Player.objects.filter(joined_to=Coalesce(OuterRef("player__joined_to"), OuterRef("player")))
    joined_card = Subquery(joined.exclude(card="").order_by("id").values("card")[:1])
    sittings = Sitting.objects.filter(id__in=ids).annotate(game=game, revision=revision, joined_card=joined_card)
    found = {rating.sitting.id: _view(rating) for rating in rate_every(sittings)}
    return [found[id] for id in dict.fromkeys(ids)]


def _view(rating: Rating) -> RevisedRating:
    sitting = rating.sitting
    return RevisedRating(
        **structs.asdict(rating_view(rating)),
        revision=vars(sitting)["revision"],
        card=sitting.player.person.card or sitting.player.card or vars(sitting)["joined_card"] or "",
        game=vars(sitting)["game"],
        day=sitting.day,
    )
