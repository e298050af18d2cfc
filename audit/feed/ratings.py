"""The feed of ratings, as they close or change."""

from collections.abc import Collection, Sequence
from datetime import date

from django.db.models import Count, Exists, OuterRef, Subquery
from msgspec import Struct, structs

from audit.feed import following
from audit.feed.following import Run
from tables.actor import Actor
from tables.models import HOUSE, Period, RatingChange, Sitting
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
    """The ratings that have closed or changed since a cursor, as they now stand.

    The ratings that one act changed come together, so a page may be longer than `limit`.
    """
    page = following.page("ratings", _take, after=after, since=since, tables=(), limit=limit)
    return RatingsPage(_revised(page.things), page.next)


def _take(run: Run, most: int) -> Sequence[tuple[int, int]]:
    """Sittings. One that changed again later in the run comes only then."""
    changes = RatingChange.objects.filter(stream=run.stream, seq__gt=run.after, seq__lte=run.through)
    later = changes.filter(sitting=OuterRef("sitting"), seq__gt=OuterRef("seq"))
    changes = changes.exclude(Exists(later)).order_by("seq", "sitting")
    if run.stream == HOUSE:  # one that goes on will come when it closes
        changes = changes.exclude(sitting__ended_at=None)
    rows = changes.values_list("seq", "sitting")
    first = list(rows[:most])
    if len(first) < most:
        return first
    last_seq, last_sitting = first[-1]
    return [*first, *rows.filter(seq=last_seq, sitting__gt=last_sitting)]


def _revised(ids: Collection[int]) -> list[RevisedRating]:
    """Its revision is counted in the statement that reads a sitting, so the two agree."""
    periods = Period.objects.filter(table=OuterRef("table"), id__lt=OuterRef("id"), imported=False).order_by("-id")
    game = Subquery(periods.values("game")[:1])
    changes = RatingChange.objects.filter(sitting=OuterRef("id")).values("sitting")
    revision = Subquery(changes.annotate(count=Count("seq")).values("count"))
    sittings = Sitting.objects.filter(id__in=ids).annotate(game=game, revision=revision)
    found = {rating.sitting.id: _view(rating) for rating in rate_every(sittings)}
    return [found[id] for id in dict.fromkeys(ids)]


def _view(rating: Rating) -> RevisedRating:
    sitting = rating.sitting
    return RevisedRating(
        **structs.asdict(rating_view(rating)),
        revision=vars(sitting)["revision"],
        card=sitting.player.person.card or sitting.player.card,
        game=vars(sitting)["game"],
        day=sitting.day,
    )
