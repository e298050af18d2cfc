"""Schemathesis against our own schema: no 500, and no status, content type or body that it does not document.

Each act is fuzzed at the moment of a day when it would succeed, and each read at the day's end. What is generated is
sent as it is, and again grafted onto a request that works, so that it gets past the 404s and the first checks.
"""

import random
from collections import Counter
from contextlib import suppress
from uuid import uuid4

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from django.db import connection, transaction
from django.urls import resolve
from hypothesis import Phase, given
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from audit import exports
from audit.reports import REPORTS
from tables import jobs
from tables.actor import Role
from tables.api.routes import Read
from tables.models import Job, Pit, RuleSet
from tests.drills.every_act import play_the_day, routes
from tests.floor import STAFF
from tests.fuzz.effort import SEED, fuzz

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
EXAMPLES = 3


class Fuzzer:
    def __init__(self, floor):
        self.tokens = {role: floor.token(name) for name, role in reversed(STAFF.items())}
        headers = {"Authorization": f"Bearer {self.tokens[Role.ADMIN]}"}
        schema = schemathesis.openapi.from_wsgi("/api/v1/schema", get_wsgi_application(), headers=headers)
        schema.config.generation.update(with_security_parameters=False)
        operations = [found.ok() for found in schema.get_all_operations()]
        self.operations = {operation.definition.raw["operationId"]: operation for operation in operations}
        self.chance, self.statuses, self.faults, self.fuzzed = random.Random(SEED), Counter(), {}, set()

    def act(self, step):
        if step.route.name not in self.fuzzed:
            self.fuzz(step.route, [resolve(f"/api/v1/{step.path}").kwargs], step.token, step.body)
        response = step.send()
        assert response.status_code in (201, 202), (step.path, response.content)
        return response.json()

    def fuzz(self, route, real_paths, token=None, body=None):
        operation, chance = self.operations[route.name], self.chance
        callers = [self.tokens[role] for role in route.roles if role in self.tokens]
        self.fuzzed.add(route.name)
        for path in real_paths:
            for caller in {token, *callers} - {None} or [None]:
                self.send(operation.Case(path_parameters=path, **({"body": body} if body else {})), caller)
        for case in generated(operation):
            self.send(case, chance.choice([*callers, *self.tokens.values(), None]))
            case.path_parameters, case.headers = chance.choice(real_paths), {}
            caller = token or chance.choice(callers or [None])
            self.send(case, caller)
            for part, working in ("body", body), ("query", {}):
                if isinstance(made := getattr(case, part), dict):
                    for name in made:
                        setattr(case, part, {**(working or {}), name: made[name]})
                        self.send(case, caller)

    def send(self, case, token):
        headers = {"Idempotency-Key": str(uuid4())} if not case.headers else {}
        with transaction.atomic():
            response = case.call(headers=headers | ({"Authorization": f"Bearer {token}"} if token else {}))
            transaction.set_rollback(True)
        self.statuses[response.status_code] += 1
        try:
            case.validate_response(response, checks=CHECKS)
        except FailureGroup as group:
            for failure in group.exceptions:
                sent = f"{case.path_parameters} {case.query} {case.body}"
                self.faults.setdefault(f"{case.operation.label}: {failure.title}", f"{sent}\n{failure.message[:600]}")


def generated(operation):
    cases = []
    for mode in GenerationMode:

        @fuzz(EXAMPLES, phases=[Phase.generate])
        @given(operation.as_strategy(generation_mode=mode))
        def collect(case):
            cases.append(case)

        with suppress(Unsatisfiable if mode == GenerationMode.NEGATIVE else ()):  # it takes nothing to get wrong
            collect()
    return cases


@pytest.fixture
def fuzzer(floor, monkeypatch):
    """As in Django's own test client, a request must not close the connection that holds the test's transaction."""
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)
    return Fuzzer(floor)


def real_paths(route, export):
    if "<slug:name>" in route.path:
        return [{"name": name} for name in REPORTS]
    known = {"code": "BJ1", "number": 1, "export": export, "player": 1, "staff": 1, "device": 1}
    known |= {"pit": Pit.objects.earliest("id").id, "rule_set": RuleSet.objects.earliest("id").id}
    return [{name: value for name, value in known.items() if f":{name}>" in route.path}]


def test_every_answer_is_one_that_the_schema_documents(floor, time, fuzzer):
    play_the_day(floor, time, fuzzer.act)
    export = Job.objects.get(name=exports.JOB).pk
    jobs.run(export, exports.make)
    floor.deal("AS 9D")
    for route in sorted(routes(Read), key=lambda route: route.name):
        fuzzer.fuzz(route, real_paths(route, export))
    print(f"{fuzzer.statuses.total():,} requests to {len(fuzzer.fuzzed)} operations: {sorted(fuzzer.statuses.items())}")
    assert not fuzzer.faults, "\n\n".join(f"{name}\n{detail}" for name, detail in fuzzer.faults.items())
    assert fuzzer.fuzzed == fuzzer.operations.keys()
    assert fuzzer.statuses.keys() >= {200, 201, 400, 401, 403, 404, 422}
