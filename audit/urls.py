"""The auditor's routes, under /api/v1."""

from audit.reports.api import REPORT_ROUTES
from tables.api.views import patterns

urlpatterns = patterns(reports=REPORT_ROUTES)
