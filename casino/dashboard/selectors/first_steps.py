"""What a new casino has to do before its first round, and how far it has got."""

from dataclasses import dataclass

from tables.actor import Role
from tables.facts.house import ControlsChanged
from tables.models import Casino, Dealer, Device, Period, Pit, RuleSet, Staff, Table
from tables.tablet import pyodide


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    done: bool
    path: str = ""  # where an administrator does it


@dataclass(frozen=True)
class Control:
    title: str
    text: str
    on: bool
    path: str  # where an administrator turns it on


def controls(casino: Casino) -> list[Control]:
    """The checks that a casino may choose. None is needed to deal, so they are not steps."""
    anchor = f"/admin/tables/casino/{casino.pk}/change/#id_"
    house_wide = [
        Control(str(field.verbose_name), str(field.help_text), getattr(casino, field.name), anchor + field.name)
        for field in Casino._meta.fields
        if field.name in ControlsChanged.__struct_fields__
    ]
    text = "The floor shows a table whose tray is due to be counted, once you say how often that is."
    interims = Control("interim counts", text, on=casino.interim_minutes > 0, path=f"{anchor}interim_minutes")
    text = "Old exports, finished jobs and dead sign-ins are deleted, once you say after how many days."
    pruning = Control("pruning", text, on=casino.prune_days > 0, path=f"{anchor}prune_days")
    return [*house_wide, interims, pruning, _box_limit()]


def _box_limit() -> Control:
    field = Table._meta.get_field("box_limit")
    tables = Table.objects.filter(retired=False)
    held = tables.filter(box_limit=True).count()
    text = f"{field.help_text} Each table has its own setting"
    text += f": it is on at {held} of {tables.count()}." if held else "."
    return Control(str(field.verbose_name), text, on=held > 0, path="/admin/tables/table/")


def first_steps() -> list[Step]:
    if pyodide.installed():
        return casinos_steps()
    return [*casinos_steps(), Step("Bring the rules to the tablets", pyodide.MISSING, done=False)]


def casinos_steps() -> list[Step]:
    roles = set(Staff.people.filter(is_active=True).values_list("role", flat=True))
    staffed = {Role.PIT_BOSS, Role.CASHIER} <= roles and Dealer.objects.exists()
    paired = Device.objects.filter(revoked=False).exclude(secret="").exists()
    return [
        Step("Name a pit", "Every table stands in one.", Pit.objects.exists(), "/admin/tables/pit/add/"),
        Step(
            "Save a rule set",
            "The game, its decks, its payouts and its side bets.",
            RuleSet.objects.exists(),
            "/admin/tables/ruleset/add/",
        ),
        Step("Add a table", "Its code, rules, seats and limits.", Table.objects.exists(), "/admin/tables/table/add/"),
        Step(
            "Add the staff",
            "A licensed dealer, two pit bosses, two cashiers and an auditor, each with a badge and a PIN.",
            staffed,
            "/admin/tables/staff/add/",
        ),
        Step(
            "Pair a tablet",
            "Add a device for the table, then key its code at /tablet on the tablet itself.",
            paired,
            "/admin/tables/device/add/",
        ),
        Step(
            "Open the table",
            "A pit boss and a dealer count the tray, on the table's page or at its tablet.",
            Period.objects.filter(imported=False).exists(),
        ),
    ]
