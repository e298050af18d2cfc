"""Holds tokens and devices against the records that made, paired and revoked them."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, TypedDict

from django.db.models import Q
from msgspec import Struct

from audit.evidence.comparing import changed, read, require_same
from audit.evidence.verdict import Broken
from tables import clock
from tables.actions.access import CODE_LIFE, SIGN_IN_LIFE
from tables.digests import fingerprint
from tables.facts import Fact, house
from tables.journal.encoding import Body
from tables.models import Device, Token

MOMENT = timedelta(minutes=1)
"""A token's times are read from the clock a little after its record's."""

_Device = TypedDict(
    "_Device",
    {"table_id": int, "kind": str, "code_expires": datetime, "paired": bool, "has a code": bool, "revoked": bool},
)


class _Issue(Struct):
    staff: int
    at: datetime
    fingerprint: str
    device: int | None = None
    role: str = ""
    expires: datetime | None = None
    revoked: bool = False

    def may_work(self, now: datetime) -> bool:
        return not self.revoked and (self.expires is None or self.expires + MOMENT > now)

    def compare(self, token: dict[str, Any]) -> None:
        what = f"Token {token['id']}"
        require_same(what, token, {"staff_id": self.staff, "device_id": self.device, "role": self.role})
        _require_its_secret(what, token["digest"], self.fingerprint)
        if self.revoked and token["revoked"] is not True:
            raise Broken(f"{what} was revived: the house's journal revokes it.")
        for name, recorded in ("issued_at", self.at), ("expires", self.expires):
            has = token[name]
            close = has and recorded and abs(has - recorded) <= MOMENT
            if has != recorded and not close:
                raise changed(what, name, has, recorded)


class Live(Struct, frozen=True):
    """What the house's bookmark carries: the tokens and devices that may still let someone in."""

    tokens: dict[int, _Issue]
    devices: dict[int, _Device]
    device_prints: dict[int, str]


class Access:
    """A token that is gone, or is revoked with no record, lets nobody in. Dead ones are pruned and revoked so."""

    def __init__(self, start: Live | None = None) -> None:
        """From a `start`, it compares the rows that work or are new. One that was revived then seems added."""
        self._start = start
        self._tokens = dict(start.tokens) if start else {}
        self._devices = dict(start.devices) if start else {}
        self._device_prints = dict(start.device_prints) if start else {}
        self._held: dict[int, list[_Issue]] = defaultdict(list)
        for issue in self._tokens.values():
            self._held[issue.staff].append(issue)

    def take(self, body: Body, fact: Fact) -> None:
        printed = getattr(fact, "fingerprint", "")  # version 1 of each kind has none
        match fact:
            case house.TokenIssued():
                self._issue(fact.token, _Issue(fact.staff, body.at, printed))
            case house.ServiceTokenIssued():
                self._issue(fact.token, _Issue(fact.staff, body.at, printed, role=fact.role, expires=fact.until))
            case house.SignedIn(token=int(token)):
                expires = body.at + SIGN_IN_LIFE if body.device else None
                self._issue(token, _Issue(fact.staff, body.at, printed, device=body.device, expires=expires))
            case house.TokenRevoked() if fact.token in self._tokens:
                self._tokens[fact.token].revoked = True
            case house.StaffSaved(active=False):  # the upgrade from 0.1.0 revoked leavers' tokens with no record
                for issue in self._held.pop(fact.staff, ()):
                    issue.revoked = True
            case house.DeviceAdded():
                self._devices[fact.device] = {
                    "table_id": fact.table,
                    "kind": fact.use,
                    "code_expires": body.at + CODE_LIFE,
                    "paired": False,
                    "has a code": True,
                    "revoked": False,
                }
            case house.DevicePaired() if fact.device in self._devices:
                self._devices[fact.device] |= {"paired": True, "has a code": False}
                self._device_prints[fact.device] = printed
            case house.DeviceRevoked() if fact.device in self._devices:
                self._devices[fact.device]["revoked"] = True

    def compare(self) -> None:
        self._compare_tokens()
        self._compare_devices()

    def to_carry(self) -> Live:
        now = clock.now()
        tokens = {id: issue for id, issue in self._tokens.items() if issue.may_work(now)}
        devices = {id: device for id, device in self._devices.items() if not device["revoked"]}
        return Live(tokens, devices, {id: printed for id, printed in self._device_prints.items() if id in devices})

    def warnings(self) -> Iterator[str]:
        """Of the tokens and devices that still work, and whose records have no fingerprint."""
        live = Token.objects.filter(_working()).exclude(device__revoked=True)
        tokens = {id for id, issue in self._tokens.items() if not issue.fingerprint}
        tokens &= set(live.values_list("id", flat=True))
        devices = {id for id, printed in self._device_prints.items() if not (printed or self._devices[id]["revoked"])}
        for what, ids in ("Tokens", tokens), ("Devices", devices):
            if ids:
                named = ", ".join(map(str, sorted(ids)))
                yield f"{what} from before 0.2.0, whose secrets cannot be checked until they are replaced: {named}."

    def _compare_tokens(self) -> None:
        rows = Token.objects.order_by("id")
        if self._start:
            new = self._tokens.keys() - self._start.tokens.keys()
            rows = rows.filter(_working() | Q(id__gte=min(new)) if new else _working())
        for token in read(rows.values()):
            if token["id"] not in self._tokens:
                raise Broken(f"Token {token['id']} was added: the house's journal does not issue it.")
            self._tokens[token["id"]].compare(dict(token))

    def _compare_devices(self) -> None:
        rows = Device.objects.order_by("id")
        if self._start:
            rows = rows.filter(Q(revoked=False) | Q(id__in=self._devices))
        devices = {device["id"]: device for device in read(rows.values())}
        for id, device in devices.items():
            if id not in self._devices:
                raise Broken(f"Device {id} was added: the house's journal does not list it.")
            state = {"paired": device["secret"] != "", "has a code": device["code"] != ""}
            require_same(f"Device {id}", {**device, **state}, self._devices[id])
            _require_its_secret(f"Device {id}", device["secret"], self._device_prints.get(id, ""))
        if gone := self._devices.keys() - devices.keys():
            raise Broken(f"Device {min(gone)} is in the house's journal, but is gone.")

    def _issue(self, token: int, issue: _Issue) -> None:
        self._tokens[token] = issue  # after a restore, a pruned token's id may be given out again
        self._held[issue.staff].append(issue)


def _working() -> Q:
    return Q(revoked=False) & ~Q(expires__lte=clock.now())


def _require_its_secret(what: str, stored: str, recorded: str) -> None:
    if recorded and fingerprint(stored) != recorded:
        raise Broken(f"{what} was given another secret: its record has another fingerprint.")
