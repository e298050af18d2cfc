"""The WSGI application, made ready so that nothing else in its process holds up a tap."""

import gc
import os
import sys

from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

site = get_wsgi_application()
application = import_string("casino.web.early.answering_early")(site)

request_started.connect(import_string("casino.monitoring.watch.start"))
get_resolver().check()  # imports every view now, not during the first tap
import_string("tables.selectors.table_tag.source_digest")()  # nor during the first poll
gc.freeze()  # a full collection would otherwise walk every loaded module, for tens of milliseconds
# DRF leaves each request in a cycle. Collecting a few at a time holds the threads up for a millisecond, where a higher
# threshold would for ten or more. Full collections, which walk the whole floor, are made rare.
gc.set_threshold(1000, 10, 100)
# A tap gives up the interpreter at each statement. Beside a thread that is drawing a page or writing a report, it would
# wait Python's usual 5 ms to get it back, every time.
sys.setswitchinterval(0.0005)
