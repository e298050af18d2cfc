"""What an administrator has set up. Each view names its fields, so that no secret, or digest of one, gets out."""

from datetime import date, datetime
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet
from msgspec import Struct

from payouts import money, written
from tables.actor import Actor, Role
from tables.errors import Missing
from tables.models import Casino, Device, MoneyField, Pit, RuleSet, Staff
from tables.selectors.paging import Page, cut
from tables.selectors.periods import amount
from tables.selectors.scope import table_for

M = TypeVar("M", bound=Model)
USUAL = 500


class Licence(Struct, frozen=True):
    licence: str
    expires: date
    games: list[str]


class StaffView(Struct, frozen=True):
    """A person or, with `is_system`, the holder of service tokens.

    A person's `username` and `badge` are each half of a way in, so only auditors and administrators are given them.
    """

    id: int
    name: str
    role: str
    is_active: bool
    is_system: bool
    username: str | None
    badge: str | None
    licence: Licence | None


class PitView(Struct, frozen=True):
    id: int
    name: str


class RuleSetView(Struct, frozen=True):
    """One version. `replaced_by` is the id of the next, and null for the newest."""

    id: int
    name: str
    version: int
    replaced_by: int | None
    rules: written.Rules


class DeviceView(Struct, frozen=True):
    """`seen_at` is when it was last heard from."""

    id: int
    name: str
    kind: str
    table: str
    paired: bool
    revoked: bool
    seen_at: datetime | None


class Settings(Struct, frozen=True):
    """`uid`, `currency` and `simulated` never change. With no `notes`, boxes are counted in the usual banknotes."""

    uid: UUID
    currency: str
    simulated: bool
    name: str
    time_zone: str
    chips: list[str]
    notes: list[str]
    shifts: list[str]
    count_each_shift: bool
    early_count_minutes: int
    interim_minutes: int
    prune_days: int
    undo_seconds: int
    relief_minutes: int
    variance_limit: str
    hold_swing: int
    cash_alert: str
    cash_report: str
    least_penetration: int
    most_penetration: int
    card_hours: int
    hand_dealt_card_hours: int
    lockout_tries: int
    lockout_minutes: int
    sign_to_lift_bar: bool
    carrier_signs: bool
    watch_all_cards: bool
    sign_markers: bool
    limit_credit: bool


class OwnSideLimits(Struct, frozen=True):
    """Null where the table's `min_side` or `max_side` holds."""

    min: str | None
    max: str | None


class TableSettings(Struct, frozen=True):
    """`pit` and `rule_set` are ids. `edge` is in millionths."""

    pit: int
    rule_set: int | None
    game: str
    enters_hands: bool
    fewer_taps: str
    seat_count: int
    min_bet: str
    max_bet: str
    min_side: str
    max_side: str
    side_limits: dict[str, OwnSideLimits]
    box_limit: bool
    shuffle: str
    cut_percent: int
    burn: int
    face_down: str
    dealt_from: str
    fee: str
    edge: int
    pace: int
    retired: bool


def list_staff(*, by: Actor, page: Page | None = None) -> list[StaffView]:
    """Everyone whom a record can name, leavers and other systems included, in order of id."""
    return [_staff(row, by) for row in cut(Staff.objects.select_related("dealer"), page, "id", usual=USUAL)]


def read_staff(staff: int, *, by: Actor) -> StaffView:
    """A member of staff."""
    return _staff(_one(Staff.objects.select_related("dealer"), staff), by)


def list_pits(*, by: Actor, page: Page | None = None) -> list[PitView]:
    """The pits, in order of id."""
    return [PitView(pit.id, pit.name) for pit in cut(Pit.objects.all(), page, "id", usual=USUAL)]


def read_pit(pit: int, *, by: Actor) -> PitView:
    """A pit."""
    return PitView(pit, _one(Pit.objects.all(), pit).name)


def list_rule_sets(*, by: Actor, page: Page | None = None) -> list[RuleSetView]:
    """Every version of every rule set, oldest first."""
    return [_rule_set(row) for row in cut(RuleSet.objects.all(), page, "id", usual=USUAL)]


def read_rule_set(rule_set: int, *, by: Actor) -> RuleSetView:
    """One version of a rule set."""
    return _rule_set(_one(RuleSet.objects.all(), rule_set))


def list_devices(*, by: Actor, page: Page | None = None) -> list[DeviceView]:
    """The tablets and card readers, revoked ones included, in order of id."""
    return [_device(row) for row in cut(Device.objects.select_related("table"), page, "id", usual=USUAL)]


def read_device(device: int, *, by: Actor) -> DeviceView:
    """A tablet or a card reader."""
    return _device(_one(Device.objects.select_related("table"), device))


def read_settings(*, by: Actor) -> Settings:
    """The casino's settings, under the names by which they are changed."""
    casino = Casino.objects.get()
    pieces = {name: [money.text(worth) for worth in getattr(casino, name)] for name in ("chips", "notes")}
    return Settings(**_values(casino, Settings, **pieces))


def read_table_settings(code: str, *, by: Actor) -> TableSettings:
    """A table's settings, under the names by which they are changed."""
    table = table_for(code, by)
    own = {bet: OwnSideLimits(amount(its.get("min")), amount(its.get("max"))) for bet, its in table.side_limits.items()}
    return TableSettings(**_values(table, TableSettings, side_limits=own))


def _values(row: Model, view: type[Struct], **given: Any) -> dict[str, Any]:
    """The row's values for a view's fields, except those that are given."""
    values = {}
    for field in row._meta.fields:
        if field.name in view.__struct_fields__:
            value = getattr(row, field.attname)
            values[field.name] = money.text(value) if isinstance(field, MoneyField) else value
    return values | given


def _one(rows: QuerySet[M], id: int) -> M:
    row = rows.filter(pk=id).first()
    if not row:
        raise Missing(f"{rows.model._meta.verbose_name} {id}")
    return row


def _staff(staff: Staff, by: Actor) -> StaffView:
    sees_all = by.role in (Role.AUDITOR, Role.ADMIN) and not staff.system
    dealer = getattr(staff, "dealer", None)
    return StaffView(
        id=staff.pk,
        name=staff.name,
        role=staff.role,
        is_active=staff.is_active,
        is_system=bool(staff.system),
        username=staff.username if sees_all else None,
        badge=staff.badge if sees_all else None,
        licence=Licence(dealer.licence, dealer.expires, dealer.games) if dealer else None,
    )


def _rule_set(row: RuleSet) -> RuleSetView:
    return RuleSetView(row.id, row.name, row.version, row.replaced_by_id, row.rules.written)


def _device(device: Device) -> DeviceView:
    return DeviceView(
        id=device.pk,
        name=device.name,
        kind=device.kind,
        table=device.table.code,
        paired=bool(device.secret),
        revoked=device.revoked,
        seen_at=device.seen_at,
    )
