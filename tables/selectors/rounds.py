"""A round, as the tablet and the API show it."""

import payouts
from payouts import views
from payouts.views import Ending, RoundView, by_seat
from tables import replays
from tables.actor import Actor
from tables.errors import Missing
from tables.facts.remedies import Remedy
from tables.journal.encoding import canonical, decode
from tables.models import Record, Round
from tables.selectors.scope import table_for


def round_view(round: Round) -> RoundView:
    """It rests on the round's row alone, so that a repeated request can be answered as it first was."""
    if not round.is_open:
        return _view(round, round.replay(round.rule_set.rules))
    replay = replays.resume(round, round.rule_set.rules)
    view = _view(round, replay.played)
    replay.keep()
    return view


def _view(round: Round, played: payouts.Round) -> RoundView:
    return views.round_view(
        played,
        number=round.number,
        step=round.step,
        fee=round.fee,
        recorded=_ending(round),
        implied=None if round.remedied else round.implied,  # a correction has a play of its own
        given_back=round.given_back,
    )


def round_at(code: str, number: int, *, by: Actor) -> RoundView:
    """One round of a table."""
    table = table_for(code, by)
    round = table.rounds.select_related("rule_set").filter(number=number).first()
    if not round:
        raise Missing(f"round {number} at {table.code}")
    return round_view(round)


def _ending(round: Round) -> Ending | None:
    if round.is_open:
        return None
    return Ending(
        status=str(round.status),
        lines=round.lines,
        net=by_seat(round.net),
        due=by_seat(round.due),
        next_banker=round.next_banker,
        paid=by_seat(round.paid) if round.remedied else None,
        put_right=by_seat(round.put_right) if round.remedied else None,
        moved=_last_moved(round) if round.put_right else None,
    )


def _last_moved(round: Round) -> dict[str, str] | None:
    """Only another remedy changes a remedied round, so its last record is its latest remedy."""
    body = Record.objects.values_list("body", flat=True).get(stream=round.table_id, seq=round.last_seq)
    remedy = decode(bytes(body)).fact
    assert isinstance(remedy, Remedy)
    return by_seat(remedy.moved) or None


def round_as_seen(round: Round) -> dict[str, str]:
    """What a remedy's `seen` is held against. `bets` and `paid` are the view's, as JSON with sorted keys."""
    view = round_view(round)
    return {
        "status": view.status,
        "play": view.play,
        "bets": canonical(view.bets).decode(),
        "paid": canonical(view.paid or {}).decode(),
    }
