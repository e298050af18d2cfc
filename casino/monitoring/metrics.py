"""Prometheus metrics. Requests are counted by each web process; jobs and seals are looked up at each scrape."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hmac import compare_digest
from time import perf_counter

from django.conf import settings
from django.db import Error
from django.db.models import Count, Max, Min
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from prometheus_client import CollectorRegistry, Counter, Histogram, Metric
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from audit.evidence import journal_rows, seal_files
from audit.evidence.signed import EMPTY, Heads
from audit.evidence.verdict import Broken
from casino.web.headers import Handler
from tables import clock, troubles
from tables.access import public
from tables.api.problems import problem
from tables.models import Job

BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

_own = CollectorRegistry()
_taps = Histogram("pitbook_tap_seconds", "Time to answer a dealer's entry.", buckets=BUCKETS, registry=_own)
_responses = Counter("pitbook_responses", "Responses, by HTTP status.", ["status"], registry=_own)
_responses_with = cache(_responses.labels)


def measuring(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        start = perf_counter()
        response = get_response(request)
        count(request.path, response.status_code, perf_counter() - start)
        return response

    return middleware


def count(path: str, status: int, seconds: float) -> None:
    if path.endswith("/entries") and status in (201, 409, 422, 500, 503):
        _taps.observe(seconds)
    _responses_with(status).inc()


@public
def scrape(request: HttpRequest) -> HttpResponse:
    token = settings.PITBOOK_METRICS_TOKEN
    given = request.headers.get("Authorization", "")
    if not (token and compare_digest(given.encode(), f"Bearer {token}".encode())):
        return problem(403, "permission_denied", "Set PITBOOK_METRICS_TOKEN, and send it as a bearer token.")
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:  # the folder in which deploy/gunicorn.conf.py's workers keep counts
        registry.register(MultiProcessCollector(None))  # type: ignore[no-untyped-call]
    else:
        registry.register(_own)
    registry.register(_State())
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class _State(Collector):
    def collect(self) -> Iterator[Metric]:
        last = None
        with suppress(Broken, OSError):
            last = seal_files.latest()
        age = (clock.now() - last.seal.at).total_seconds() if last else float("inf")
        yield GaugeMetricFamily("pitbook_seal_age_seconds", "Age of the last seal; +Inf if none can be read.", age)
        try:
            found = [_unsealed(last.heads if last else {}), *_jobs(), *_troubles()]
        except Error:
            yield _database_up(0)
        else:
            yield _database_up(1)
            yield from found


def _database_up(value: int) -> Metric:
    return GaugeMetricFamily("pitbook_database_up", "Whether the database answers.", value)


def _unsealed(sealed: Heads) -> Metric:
    """No seal is made while nothing happens, so an old one is a fault only if records wait for the next."""
    count = sum(max(0, head.length - sealed.get(id, EMPTY).length) for id, head in journal_rows.heads().items())
    return GaugeMetricFamily("pitbook_unsealed_records", "Records newer than the last seal.", count)


def _troubles() -> Iterator[Metric]:
    standing = troubles.standing()
    yield GaugeMetricFamily("pitbook_troubles", "Troubles of the installation that stand.", len(standing))
    each = GaugeMetricFamily("pitbook_trouble", "1 for each trouble that stands.", labels=["key"])
    for trouble in standing:
        each.add_metric([trouble.key], 1)
    yield each


def _jobs() -> Iterator[Metric]:
    now = clock.now()
    to_do = Job.objects.exclude(status=Job.Status.DONE)
    counts = dict(to_do.values_list("status").annotate(Count("pk")))
    jobs = GaugeMetricFamily("pitbook_jobs", "Jobs that are not done.", labels=["status"])
    for status in Job.Status.WAITING, Job.Status.RUNNING, Job.Status.FAILED:
        jobs.add_metric([status.value], counts.get(status, 0))
    yield jobs
    # Periodic jobs are queued by a worker. So when Redis, the beat or the workers stop, nothing is seen to wait.
    oldest = to_do.filter(status=Job.Status.WAITING).aggregate(at=Min("queued_at"))["at"] or now
    ticked = Job.objects.filter(key__startswith="tick:").aggregate(at=Max("queued_at"))["at"]
    lag = max(0, (now - min(oldest, ticked)).total_seconds()) if ticked else float("inf")
    text = "The longer of the oldest waiting job's wait, and the time since a periodic job was queued."
    yield GaugeMetricFamily("pitbook_job_lag_seconds", text, lag)
