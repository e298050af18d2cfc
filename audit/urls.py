"""The auditor's routes, under /api/v1."""

from tables.api.views import patterns

urlpatterns = patterns()
