"""Who may be let in without a password: a visitor to the demo, at the machine that runs it."""

from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from tables.models import Casino

USERS = {
    "pit": "Watch the floor, answer the inbox, replay any round.",
    "dealer": "Deal at BJ1, on the tablet.",
    "cashier": "Issue fills, and count the drop boxes blind.",
    "auditor": "Read the reports, close the day, verify the journal.",
    "admin": "Set up tables, rules, staff and tablets.",
    "pit2": "Give the second signature on a void or a correction.",
    "cashier2": "Give the second signature on a count.",
}
PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip")


def is_demo_visit(request: HttpRequest, casino: Casino) -> bool:
    """A proxy on this machine calls from loopback too, so the host's name must be local and no header a proxy's."""
    if not (getattr(settings, "PITBOOK_DEMO", False) and casino.simulated):
        return False
    if any(name.lower().startswith(PROXY_HEADERS) for name in request.headers):
        return False
    host, _ = split_domain_port(request.get_host())
    return _is_loopback(request.META.get("REMOTE_ADDR", "")) and (host == "localhost" or _is_loopback(host.strip("[]")))


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False
