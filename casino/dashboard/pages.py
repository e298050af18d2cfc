"""What makes a function a page: its roles, its template, and a person signed in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.access import open_to
from tables.actor import Actor, Role
from tables.errors import Denied, Missing
from tables.models import Casino, Staff

View = Callable[..., HttpResponse]
Shown = dict[str, Any]


def page(template: str, *roles: str) -> Callable[[Callable[..., Shown | HttpResponse]], View]:
    """The function takes the request, the path's parts and `by`, and gives what the template shows."""

    def wrap(function: Callable[..., Shown | HttpResponse]) -> View:
        @wraps(function)
        def view(request: HttpRequest, **path: Any) -> HttpResponse:
            assert isinstance(request.user, Staff)
            by: Actor = request.user.actor
            try:
                with timezone.override(Casino.objects.get().time_zone):  # for the times that filters read
                    shown = function(request, by=by, **path)
            except Missing as missing:
                raise Http404(missing.message) from None
            except Denied:
                raise PermissionDenied from None
            if isinstance(shown, HttpResponse):
                return shown
            powers = {"runs_the_pit": by.role == Role.PIT_BOSS, "only_reads": by.role == Role.OBSERVER}
            return render(request, f"casino/{template}.html", powers | shown)

        return open_to(*roles)(never_cache(require_safe(view)))

    return wrap
