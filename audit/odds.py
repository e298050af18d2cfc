"""Works out a rule set's odds once, and what each change of one option would do to its edge."""

from typing import Any

from payouts import Rules, odds
from tables import jobs
from tables.models import Job, Odds, RuleSet
from tables.selectors.odds import millionths, stored_analysis, twins_odds

CHANGES = "audit.work_out_changes"


def work_out(rule_set: int) -> Odds:
    """Store a rule set's edges and analysis. Identical rules share one result. A game without odds has none."""
    row = RuleSet.objects.get(pk=rule_set)
    twin = twins_odds(row).first() if odds.has_odds(row.rules) else None
    edges, analysis = (twin.edges, twin.analysis) if twin else worked_out(row.rules)
    stored, _ = Odds.objects.get_or_create(rule_set=row, defaults={"edges": edges, "analysis": analysis})
    return stored


def worked_out(rules: Rules) -> tuple[dict[str, int], dict[str, Any]]:
    """The edges and the analysis, as they are stored."""
    if rules.player_banks:
        return {"main": 0}, {}
    if not odds.has_odds(rules):
        return {}, {}
    analysis = odds.analyse(rules)
    edges = {name: millionths(bet.edge_percent) for name, bet in analysis.side_bets.items()}
    return {"main": millionths(analysis.edge_percent), **edges}, analysis.as_json()


def ask_for_changes(rule_set: RuleSet) -> Job:
    """They take some twenty times the work of the edge, so they wait until somebody wants to see them."""
    return jobs.queue(CHANGES, str(rule_set.id), rule_set=rule_set.id)


def work_out_changes(rule_set: int) -> None:
    """Add `changes` to the stored analysis: a list of each change's label and the edge that it gives, in %."""
    stored = work_out(rule_set)
    if not stored_analysis(stored.rule_set) or "changes" in stored.analysis:
        return
    twins = twins_odds(stored.rule_set)
    twin = twins.filter(analysis__has_key="changes").first()
    changes = twin.analysis["changes"] if twin else _changes(stored.rule_set.rules)
    twins.update(analysis=stored.analysis | {"changes": changes})


def _changes(rules: Rules) -> list[tuple[str, float]]:
    return [(label, odds.analyse(changed).edge_percent) for label, changed in odds.changes(rules)]
