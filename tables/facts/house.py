"""The house's facts. Those about people and devices change no books: the action writes their rows."""

import json
from datetime import date, datetime
from typing import Any
from uuid import UUID

from tables.books import Books
from tables.facts.base import Fact, Money
from tables.models import ClosedDay, Pit, RuleSet


class SettingsChanged(Fact, frozen=True, kw_only=True):
    kind = "settings_changed"

    name: str
    time_zone: str
    chips: list[Money]
    shifts: list[str]
    count_each_shift: bool
    early_count_minutes: int
    undo_seconds: int
    relief_minutes: int
    variance_limit: Money
    hold_swing: int
    cash_alert: Money
    cash_report: Money
    least_penetration: int
    most_penetration: int
    lockout_tries: int
    lockout_minutes: int

    def apply(self, books: Books) -> None:
        self.copy_to(books.owner)


class CasinoFounded(SettingsChanged, frozen=True, kw_only=True):
    kind = "casino_founded"

    uid: UUID
    currency: str
    simulated: bool


class ControlsChanged(Fact, frozen=True, kw_only=True):
    """The settings that refuse what is otherwise allowed. Each is off until the casino turns it on."""

    kind = "controls_changed"

    sign_to_lift_bar: bool = False
    carrier_signs: bool = False
    watch_all_cards: bool = False
    sign_markers: bool = False
    limit_credit: bool = False

    def apply(self, books: Books) -> None:
        self.copy_to(books.owner)


class PitNamed(Fact, frozen=True, kw_only=True):
    kind = "pit_named"

    name: str
    pit: int | None = None  # empty for a new one

    def apply(self, books: Books) -> None:
        (books.get(Pit, self.pit) if self.pit else books.add(Pit)).name = self.name


class RuleSetSaved(Fact, frozen=True, kw_only=True):
    kind = "rule_set_saved"

    name: str
    number: int
    rules: dict[str, Any]
    replaces: int | None = None

    def apply(self, books: Books) -> None:
        options = json.dumps(self.rules, sort_keys=True)
        saved = books.add(RuleSet, name=self.name, version=self.number, game=self.rules["game"], options=options)
        if self.replaces:
            books.get(RuleSet, self.replaces).replaced_by_id = saved.id


class TableListed(Fact, frozen=True, kw_only=True):
    """The house's own note of a table's stream, so that a missing one shows."""

    kind = "table_listed"

    table: int
    code: str


class DayClosed(Fact, frozen=True, kw_only=True):
    kind = "day_closed"

    day: date

    def apply(self, books: Books) -> None:
        books.add(ClosedDay, day=self.day, at=books.stamp.at, by_id=books.stamp.by)


class StaffSaved(Fact, frozen=True, kw_only=True):
    kind = "staff_saved"

    staff: int
    role: str
    active: bool
    changed: list[str] = []  # the names of the fields; empty for a new member of staff


class DealerLicensed(Fact, frozen=True, kw_only=True):
    kind = "dealer_licensed"

    staff: int
    expires: date
    games: list[str]


class PlayerSaved(Fact, frozen=True, kw_only=True):
    kind = "player_saved"

    player: int
    bar: str = ""
    changed: list[str] = []


class PersonErased(Fact, frozen=True, kw_only=True):
    kind = "person_erased"

    staff: int | None = None
    player: int | None = None


class DeviceAdded(Fact, frozen=True, kw_only=True):
    kind = "device_added"

    device: int
    table: int
    use: str


class DevicePaired(Fact, frozen=True, kw_only=True):
    kind = "device_paired"

    device: int
    table: int


class DevicePairedWithPrint(DevicePaired, frozen=True, kw_only=True):
    """Version 2 ties the device to its secret."""

    kind = "device_paired"
    version = 2

    fingerprint: str


class DeviceRevoked(Fact, frozen=True, kw_only=True):
    kind = "device_revoked"

    device: int


class TokenIssued(Fact, frozen=True, kw_only=True):
    kind = "token_issued"

    token: int
    staff: int


class TokenIssuedWithPrint(TokenIssued, frozen=True, kw_only=True):
    """Version 2 ties the token to its secret."""

    kind = "token_issued"
    version = 2

    fingerprint: str


class ServiceTokenIssued(Fact, frozen=True, kw_only=True):
    """`staff` is the id under which records name the system. Its first token adds it."""

    kind = "service_token_issued"

    token: int
    staff: int
    system: str
    role: str
    expires: date | None = None  # the last gaming day on which it works
    until: datetime | None = None  # when that day ends, by the settings of the time


class ServiceTokenIssuedWithPrint(ServiceTokenIssued, frozen=True, kw_only=True):
    """Version 2 ties the token to its secret."""

    kind = "service_token_issued"
    version = 2

    fingerprint: str


class TokenRevoked(Fact, frozen=True, kw_only=True):
    kind = "token_revoked"

    token: int
    staff: int


class SignedIn(Fact, frozen=True, kw_only=True):
    kind = "signed_in"

    staff: int
    using: str
    token: int | None = None


class SignedInWithPrint(SignedIn, frozen=True, kw_only=True):
    """Version 2 is a sign-in that made a token, and ties that to its secret."""

    kind = "signed_in"
    version = 2

    fingerprint: str


class SignInFailed(Fact, frozen=True, kw_only=True):
    """What was typed is not kept: people type passwords into the wrong box."""

    kind = "sign_in_failed"

    using: str
    staff: int | None = None
    locked_out: bool = False
