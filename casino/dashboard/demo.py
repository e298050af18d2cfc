"""Who may be let in without a password: a visitor to the demo, at the machine that runs it."""

from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from tables.actor import Role
from tables.models import Casino, Staff

USERS = {
    "pit": "Watch the floor, answer the inbox, replay any round.",
    "dealer": "Deal at BJ1, on the tablet.",
    "cashier": "Issue fills, and count the drop boxes blind.",
    "security": "Carry a fill from the cage, and sign that its chips match.",
    "observer": "Watch all that a pit boss sees, and change nothing.",
    "auditor": "Read the reports, close the day, verify the journal.",
    "admin": "Set up tables, rules, staff and tablets.",
    "pit2": "Give the second signature on a void or a correction.",
    "cashier2": "Give the second signature on a count.",
}
PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip")

known_pins: dict[str, str] = {}
"""By user name, those that this process made, for the demo to show. Only their hashes are stored."""


def is_demo_visit(request: HttpRequest, casino: Casino) -> bool:
    """A proxy on this machine calls from loopback too, so the host's name must be local and no header a proxy's."""
    if not (settings.PITBOOK_DEMO and casino.simulated):
        return False
    if any(name.lower().startswith(PROXY_HEADERS) for name in request.headers):
        return False
    host, _ = split_domain_port(request.get_host())
    local_name = host == "localhost" or _is_loopback(host.strip("[]"))
    return local_name and _is_loopback(request.META.get("REMOTE_ADDR", ""))


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False


def signers() -> list[tuple[Staff, str]]:
    """Those whose PIN the visitor may need, each with it."""
    roles = (Role.DEALER, Role.PIT_BOSS, Role.CASHIER, Role.SECURITY)
    return [(one, known_pins[one.username]) for one in Staff.objects.filter(username__in=known_pins, role__in=roles)]
