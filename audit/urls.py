"""The auditor's routes, under /api/v1."""

from audit.evidence.api import EVIDENCE
from audit.exports.api import EXPORT_ROUTES
from audit.feed.api import FEEDS
from audit.reports.api import REPORT_ROUTES
from tables.api.views import patterns

urlpatterns = patterns(evidence=EVIDENCE, reports=REPORT_ROUTES, exports=EXPORT_ROUTES, feeds=FEEDS)
