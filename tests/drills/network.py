"""A caller's line to the site. It sends again with the same key until it is answered, and misbehaves when told to."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple
from uuid import uuid4

PATIENCE = 120


class Request(NamedTuple):
    token: str
    path: str
    body: dict
    key: str


class Line:
    def __init__(self, port, chance):
        self.port, self.chance = port, chance
        self.trouble = None  # one of the methods below, for the next request
        self.answered, self.resent = [], 0

    def post(self, token, path, **body):
        request, trouble = Request(token, path, body, str(uuid4())), self.trouble
        others = trouble(request) if trouble else []
        answer = self.insist(request)
        self.answered.append((request, answer))
        assert all(other == answer for other in others), f"One key got two answers at {path}: {others}, {answer}"
        if trouble:
            self.trouble = None
        return answer

    def insist(self, request):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(OSError, HTTPException), closing(self._send(request)) as connection:
                response = connection.getresponse()
                raw = response.read()
                if response.status != 503:
                    assert response.status == 201, f"{request.path} {request.body} got {response.status}: {raw[:300]}"
                    return json.loads(raw)
            self.resent += 1
            time.sleep(0.1)
        raise AssertionError(f"{request.path} had no answer in {PATIENCE} s.")

    def hang_up(self, request):
        """The line drops before the act, during it or after it."""
        with suppress(OSError), closing(self._send(request)):
            time.sleep(self.chance.uniform(0, 0.02))
        return []

    def lose_reply(self, request):
        return [self.insist(request)]

    def duplicate(self, request):
        """Three copies arrive at once, and so does one of a request from long ago."""
        old, answer = self.chance.choice(self.answered)
        with ThreadPoolExecutor(4) as threads:
            again, *copies = threads.map(self.insist, [old, *[request] * 3])
        assert again == answer, f"A late copy of {old.path} got {again}, not {answer}"
        return copies

    def _send(self, request):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        headers = {
            "Authorization": f"Bearer {request.token}",
            "Content-Type": "application/json",
            "Idempotency-Key": request.key,
        }
        connection.request("POST", f"/api/v1/{request.path}", json.dumps(request.body).encode(), headers)
        return connection
