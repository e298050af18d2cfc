"""The admin site: its addresses, its menu, and the checklist on its first page."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.views.generic import RedirectView
from unfold.sites import UnfoldAdminSite

from tables.actor import Role
from tables.models import Casino, Device, Pit, RuleSet, Staff, Table

BYPASSING = {"login", "logout", "password_change", "password_change_done", "autocomplete", "view_on_site"}
"""Django's own views that would go round Pitbook's sign-in and its record, or that nothing here uses."""

MENU = [
    ("Back to Pitbook", "arrow_back", "/"),
    ("Checklist", "checklist", "/admin/"),
    ("Settings", "settings", "/admin/tables/casino/"),
    ("Pits", "location_on", "/admin/tables/pit/"),
    ("Rule sets", "rule", "/admin/tables/ruleset/"),
    ("Tables", "table_restaurant", "/admin/tables/table/"),
    ("Staff", "badge", "/admin/tables/staff/"),
    ("Players", "group", "/admin/tables/player/"),
    ("Devices", "tablet", "/admin/tables/device/"),
    ("Tokens", "key", "/admin/tables/token/"),
    ("Import", "upload_file", "/imports"),
]


def menu(request: HttpRequest) -> list[dict[str, Any]]:
    here = max((link for *_, link in MENU if request.path.startswith(link)), key=len)
    return [
        {"items": [{"title": title, "icon": icon, "link": link, "active": link == here} for title, icon, link in MENU]}
    ]


class Step(NamedTuple):
    title: str
    advice: str
    page: str
    done: bool


class Site(UnfoldAdminSite):  # type: ignore[misc]
    index_template, index_title = "casino/admin/index.html", "Set-up"

    def get_urls(self) -> list[URLPattern]:
        kept = [url for url in super().get_urls() if getattr(url, "name", "") not in BYPASSING]
        return [path("login/", RedirectView.as_view(pattern_name="admin:index"), name="login"), *kept]

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        steps = checklist()
        left = sum(not step.done for step in steps)
        page: HttpResponse = super().index(request, {"casino": Casino.objects.get(), "steps": steps, "left": left})
        return page

    def app_index(self, request: HttpRequest, app_label: str, extra_context: object = None) -> HttpResponse:
        return self.index(request)


def checklist() -> list[Step]:
    """What a casino needs before its first round and its first count, in the order in which it is easiest done."""
    staff = Staff.objects.filter(is_active=True)
    signers = staff.exclude(pin="")
    steps = [
        ("Add a pit", "Every table stands in one.", "pit", Pit.objects.exists()),
        ("Add a rule set", "Choose a game and its options, and see the edge.", "ruleset", RuleSet.objects.exists()),
        ("Add a table", "Give it a code, a rule set and limits.", "table", Table.objects.exists()),
        (
            "Add a dealer",
            "They need a PIN, and a licence for the table's game.",
            "staff",
            signers.filter(role=Role.DEALER, dealer__isnull=False).exists(),
        ),
        (
            "Add a pit boss",
            "They sign the opener with a PIN, and run the floor with a password.",
            "staff",
            signers.filter(role=Role.PIT_BOSS).exists(),
        ),
        (
            "Pair a tablet",
            "Add it here, and key the code on the tablet.",
            "device",
            Device.objects.filter(revoked=False).exclude(secret="").exists(),
        ),
        ("Add two cashiers", "A drop box is counted by two.", "staff", signers.filter(role=Role.CASHIER).count() > 1),
        ("Add an auditor", "They close each gaming day.", "staff", staff.filter(role=Role.AUDITOR).exists()),
    ]
    return [Step(title, advice, reverse(f"admin:tables_{model}_add"), done) for title, advice, model, done in steps]


site = Site()
