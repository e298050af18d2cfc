"""A caller's line to the site. It sends again with the same key until it is answered, and misbehaves when told to."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from itertools import chain, repeat
from typing import NamedTuple
from uuid import uuid4

PATIENCE = 120
TABLET_PATIENCE = 10
"""In seconds, as on a tablet: it then hangs up, and sends again."""


class Request(NamedTuple):
    token: str
    path: str
    body: dict | None = None  # with none, it only reads
    key: str = ""


def status_of(port, path, within):
    with closing(HTTPConnection("127.0.0.1", port, timeout=within)) as connection:
        connection.request("GET", path)
        try:
            return connection.getresponse().status
        except TimeoutError:
            raise AssertionError(f"{path} had no answer in {within} s.") from None


class Line:
    def __init__(self, port, chance):
        self.port, self.chance = port, chance
        self.trouble = None  # one of the methods below, for the next request
        self.answered, self.resent = [], 0
        self.latest = None
        self.turned_away = []  # how many seconds each 503 took
        self.slowest = 0  # from first sending to the answer, since the drill last cleared it

    def post(self, token, path, **body):
        request, trouble = Request(token, path, body, str(uuid4())), self.trouble
        self.latest = request
        began = time.monotonic()
        others = trouble(request) if trouble else []
        answer = self.insist(request)
        self.slowest = max(self.slowest, time.monotonic() - began)
        self.answered.append((request, answer))
        assert all(other == answer for other in others), f"One key got two answers at {path}: {others}, {answer}"
        if trouble:
            self.trouble = None
        return answer

    def get(self, token, path):
        return self.insist(Request(token, path))

    def insist(self, request):
        deadline = time.monotonic() + PATIENCE
        pauses = chain([0.1, 0.2, 0.4], repeat(0.7))
        while (sent := time.monotonic()) < deadline:
            with suppress(OSError, HTTPException), closing(self._send(request)) as connection:
                response = connection.getresponse()
                raw = response.read()
                if response.status != 503:
                    due = 200 if request.body is None else 201
                    assert response.status == due, f"{request.path} {request.body} got {response.status}: {raw[:300]}"
                    return json.loads(raw)
                self.turned_away.append(time.monotonic() - sent)
            self.resent += 1
            time.sleep(next(pauses))
        raise AssertionError(f"{request.path} had no answer in {PATIENCE} s.")

    def pester(self, times):
        """Copies of the latest request, each hung up on. The server cannot tell, and works at them all."""
        for _ in range(times):
            self._send(self.latest).close()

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
        connection = HTTPConnection("127.0.0.1", self.port, timeout=TABLET_PATIENCE)
        headers = {
            "Authorization": f"Bearer {request.token}",
            "Content-Type": "application/json",
            "Idempotency-Key": request.key,
        }
        if request.body is None:
            connection.request("GET", f"/api/v1/{request.path}", headers=headers)
        else:
            connection.request("POST", f"/api/v1/{request.path}", json.dumps(request.body).encode(), headers)
        return connection
