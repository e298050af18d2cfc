"""The reports. Each is defined once, as columns and rows, for the API, the command line and every format."""

from audit.reports.access import ACCESS
from audit.reports.card_changes import CARD_CHANGES
from audit.reports.cash import CASH
from audit.reports.dealers import DEALERS
from audit.reports.exceptions import EXCEPTIONS
from audit.reports.expected import EXPECTED
from audit.reports.hold import HOLD
from audit.reports.markers import MARKERS
from audit.reports.occupancy import OCCUPANCY
from audit.reports.penetration import PENETRATION
from audit.reports.players import PLAYERS
from audit.reports.report import Report
from audit.reports.rounds import ROUNDS
from audit.reports.side_bets import SIDE_BETS
from audit.reports.slips import SLIPS
from audit.reports.trail import TRAIL
from tables.actor import Actor
from tables.errors import Missing
from tables.permissions import require_role

REPORTS = {
    report.name: report
    for report in (
        HOLD,
        EXPECTED,
        OCCUPANCY,
        PENETRATION,
        TRAIL,
        EXCEPTIONS,
        ROUNDS,
        SLIPS,
        CARD_CHANGES,
        ACCESS,
        DEALERS,
        PLAYERS,
        CASH,
        MARKERS,
        SIDE_BETS,
    )
}
FILTERS = list(dict.fromkeys(name for report in REPORTS.values() for name in report.filters.by_name()))


def report_for(name: str, by: Actor) -> Report:
    if name not in REPORTS:
        raise Missing(f"report {name[:40]}")
    require_role(by, REPORTS[name].roles)
    return REPORTS[name]
