"""Works out stored odds again, since every theoretical win in a report rests on them."""

from collections.abc import Callable
from math import isclose

from django.db.models import QuerySet

from audit.evidence.comparing import read
from audit.evidence.verdict import Broken
from audit.odds import worked_out
from tables.models import Odds

WORDS = frozenset({"chart", "changes", "label"})
"""Only Set-up shows these, and a later version may word them otherwise."""
SINCE_0_1_0 = frozenset({"covariance", "covariance_with_main"})
"""Release 0.1.0 stored side bets without them."""


def check_odds(stored: QuerySet[Odds], report: Callable[[], None]) -> None:
    for odds in read(stored.select_related("rule_set").order_by("pk")):
        report()
        edges, analysis = worked_out(odds.rule_set.rules)
        if not edges:
            continue  # nothing reads what is stored for a game without odds
        if not (_agrees(odds.edges, edges) and _agrees(odds.analysis, analysis)):
            raise Broken(f"The odds of rule set {odds.pk} were changed: its rules give others.")


def _agrees(has: object, due: object) -> bool:
    if isinstance(has, dict) and isinstance(due, dict):
        excused = WORDS | (SINCE_0_1_0 - has.keys() if "lines" in due else set())
        return all(_agrees(has.get(name), due.get(name)) for name in (has.keys() | due.keys()) - excused)
    if isinstance(has, list) and isinstance(due, list):
        return len(has) == len(due) and all(map(_agrees, has, due))
    if isinstance(has, int | float) and isinstance(due, float):
        return isclose(has, due, abs_tol=2e-6)  # the last digit differs from one processor to another
    return has == due
