"""Every address of the site."""

from django.urls import include, path, re_path

from casino import admin
from casino.imports.page import upload
from casino.monitoring import health, metrics
from casino.web import views
from casino.web.account import account

handler400 = views.bad_request
handler500 = views.server_error

urlpatterns = [
    path("healthz", health.alive),
    path("readyz", health.ready),
    path("metrics", metrics.scrape),
    path("api/v1/", include("tables.api.urls")),
    path("api/v1/", include("audit.urls")),
    path("api/v1/", include("casino.imports.api")),
    path("api/v1/schema", views.schema, name="schema"),
    path("api/v1/docs", views.docs, name="api-docs"),
    re_path(r"^api/", views.no_route),
    path("sign-in", views.sign_in, name="sign-in"),
    path("sign-out", views.sign_out, name="sign-out"),
    path("account", account, name="account"),
    path("admin/", admin.site.urls),
    path("imports", upload, name="imports"),
    path("", include("tables.tablet.urls")),
    path("", include("casino.dashboard.urls")),
]
