"""The site's own few views: signing in, the API's schema and its browsable page, and the last resort for errors."""

import sys

from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpRequest, HttpResponse
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.renderers import OpenApiJsonRenderer2
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from casino.web import outages
from tables import waits
from tables.access import open_to, public
from tables.actor import Role
from tables.api.callers import OpenedByRole
from tables.api.problems import problem
from tables.browsers import remember


@public
@csrf_exempt
def no_route(request: HttpRequest) -> HttpResponse:
    return problem(404, "not_found", "There is no such route. /api/v1/docs lists them.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not request.path.startswith("/api/"):
        return defaults.bad_request(request, exception)
    advice = "If its host is the server's own name, an administrator adds it to PITBOOK_HOSTS."
    return problem(400, "invalid", f"That request cannot be read. {advice}")


def server_error(request: HttpRequest) -> HttpResponse:
    if (error := sys.exception()) and waits.is_outage(error):  # in a middleware, such as that which finds the user
        return outages.unavailable(request, error)
    if not request.path.startswith("/api/"):
        return defaults.server_error(request)
    advice = "Send this again, with the same key, and tell an administrator if it goes on."
    return problem(500, "server_error", f"Something went wrong, and the fault is in the server's log. {advice}")


class SignIn(LoginView):
    template_name = "casino/sign_in.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        remember(self.request, response, form.get_user())
        return response


class Schema(SpectacularAPIView):
    permission_classes = [OpenedByRole]
    renderer_classes = [OpenApiJsonRenderer2]
    roles = {"GET": tuple(Role)}


sign_in = public(SignIn.as_view())
sign_out = open_to(*Role)(LogoutView.as_view())
schema = public(Schema.as_view())
docs = open_to(*Role)(SpectacularSwaggerSplitView.as_view(url_name="schema"))
