"""Keeps every page closed unless a role opens it. The API's routes do the same for themselves."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from tables.actor import Role
from tables.models import Staff

V = TypeVar("V", bound=Callable[..., Any])

PUBLIC = ("public",)


def open_to(*roles: str) -> Callable[[V], V]:
    def mark(view: V) -> V:
        vars(view)["roles"] = roles
        return view

    return mark


def public(view: V) -> V:
    """For a view that shows nothing of the casino's, or checks its caller itself."""
    return open_to(*PUBLIC)(view)


def roles_of(view: Callable[..., Any], app_name: str) -> tuple[str, ...]:
    return (Role.ADMIN,) if app_name == "admin" else getattr(view, "roles", ())


class RolesMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: object) -> HttpResponseBase | None:
        assert request.resolver_match
        roles = roles_of(view, request.resolver_match.app_name)
        if roles == PUBLIC:
            return None
        if not isinstance(request.user, Staff):
            return redirect_to_login(request.get_full_path())
        if request.user.role not in roles:
            raise PermissionDenied
        return None
