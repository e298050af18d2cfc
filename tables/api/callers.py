"""Who is calling the API, and whether the route is open to them."""

from datetime import datetime
from typing import TYPE_CHECKING, Any, cast

from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from tables import clock, waits
from tables.access import PUBLIC
from tables.actor import Actor
from tables.digests import digest
from tables.journal import sql, tap_sql
from tables.models import Device, Token
from tables.permissions import require_role
from tables.selectors.service_tokens import held_by_systems

if TYPE_CHECKING:  # that module imports this one, by way of the settings
    from rest_framework.views import APIView

ANYONE = Actor(id=None, role="public")


class TokenExpired(AuthenticationFailed):
    default_code = "token_expired"


class Bearer(BaseAuthentication):
    """A person's or a system's token, or a paired device's secret."""

    def authenticate(self, request: Request) -> tuple[Any, Actor] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if not scheme:
            return None
        secret = secret.strip()
        actor = _device(secret) if secret.startswith("pbd_") else tap_sql.bearer(digest(secret), clock.now())
        if scheme.lower() != "bearer" or not actor:
            raise _failure(secret)
        if actor.service:
            _note_use(secret)
        return None, actor

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class Session(SessionAuthentication):
    """Someone signed in to the pages."""

    def authenticate(self, request: Request) -> tuple[Any, Actor] | None:
        found = super().authenticate(request)
        return (found[0], found[0].actor) if found else None


class OpenedByRole(BasePermission):
    """A view names its `roles` for each method. One that names none is closed."""

    def has_permission(self, request: Request, view: "APIView") -> bool:
        opened = getattr(view, "roles", {})
        method = "GET" if request.method == "HEAD" else request.method
        if opened.get(method) == PUBLIC:
            return True
        if not request.auth:
            raise NotAuthenticated("Send a token, as Authorization: Bearer TOKEN.")
        if opened and method not in opened:
            view.http_method_not_allowed(request)
        require_role(actor_of(request), opened.get(method, ()))
        return True


def actor_of(request: Request) -> Actor:
    return cast(Actor | None, request.auth) or ANYONE


def note_seen(by: Actor) -> None:
    """A device is heard from when it polls, which is how the floor learns that one has gone silent."""
    if by.device:
        note_heard(by.device, last=sql.select(Device, "id", by.device)[0].seen_at)


def note_heard(device: int, *, last: datetime | None) -> None:
    now = clock.now()
    if not (last and now - Device.SEEN_EVERY < last <= now):
        with waits.if_it_can():
            sql.set_column(Device, device, "seen_at", now)


def _failure(secret: str) -> AuthenticationFailed:
    token = held_by_systems().filter(digest=digest(secret), revoked=False, expires__lte=clock.now()).first()
    if not (token and token.expires):
        return AuthenticationFailed("That token is unknown, expired or revoked.")
    moment = token.expires.isoformat().replace("+00:00", "Z")
    return TokenExpired(f"That token expired at {moment}. Ask an administrator for a new one.")


def _note_use(secret: str) -> None:
    """It reads first, since on SQLite even an UPDATE of no rows waits for the one writer."""
    now = clock.now()
    (token,) = sql.select(Token, "digest", digest(secret))
    if not (token.used_at and now - Token.USED_EVERY < token.used_at <= now):
        Token.objects.filter(pk=token.pk).update(used_at=now)


def _device(secret: str) -> Actor | None:
    device = next((device for device in sql.select(Device, "secret", digest(secret)) if not device.revoked), None)
    return Actor(None, device.kind, device.pk, device.table_id) if device else None
