"""Tablets and floor pages that send what the real ones do, over plain sockets, to take little of the machine."""

import asyncio
import random
import re
from collections import defaultdict
from datetime import UTC, datetime
from itertools import cycle
from time import perf_counter
from typing import NamedTuple
from uuid import uuid4

from msgspec import json

TAPS_A_SECOND = 0.6  # a full table: 52 rounds an hour, of some 40 taps each
POLL_SECONDS = 2
LONGEST_WITHOUT_SECONDS = 6
FLOOR_SECONDS = 0.9
PUT_OFF_SECONDS = 0.2
VERSION_SECONDS = 30
RETRY_SECONDS = 0.7
MOST_TRIES = 10
BUY_INS_A_ROUND = 0.1
PART = re.compile(r'data-drawn="([\w-]+)" id="([\w-]+)"')


class Answer(NamedTuple):
    status: int
    head: bytes
    body: bytes

    def header(self, name):
        found = re.search(rb"(?i)\r\n" + name + rb": *([^\r]*)", self.head)
        return found[1].decode() if found else ""


class Connection(asyncio.Protocol):
    """Kept alive, for one request at a time."""

    def __init__(self, port, header=""):
        self.port = port
        self.header = f"Host: localhost\r\nX-Forwarded-Proto: https\r\n{header}"
        self.transport = self.answered = None

    async def send(self, path, body=None, header=""):
        if body is None:
            request = f"GET {path} HTTP/1.1\r\n{self.header}{header}\r\n".encode()
        else:
            data = json.encode(body)
            header = f"Content-Type: application/json\r\nIdempotency-Key: {uuid4().hex}\r\nContent-Length: {len(data)}"
            request = f"POST {path} HTTP/1.1\r\n{self.header}{header}\r\n\r\n".encode() + data
        for _ in range(MOST_TRIES):
            answer = await self._exchange(request) or await self._exchange(request)  # an idle connection may be closed
            if not answer or answer.status != 503:
                break
            await asyncio.sleep(RETRY_SECONDS)  # as a tablet does, and it counts in the request's time
        assert answer, request
        assert answer.status in (200, 201, 204, 304), (request, answer.head, answer.body[:500])
        return answer

    async def _exchange(self, request):
        loop = asyncio.get_running_loop()
        if not self.transport:
            self.transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", self.port)
        self.received = b""
        self.answered = loop.create_future()
        self.transport.write(request)
        return await self.answered

    async def hang_up(self):
        self.transport.close()
        while self.transport:
            await asyncio.sleep(0)

    def data_received(self, data):
        self.received += data
        head, is_whole, body = self.received.partition(b"\r\n\r\n")
        if is_whole:
            answer = Answer(int(head[9:12]), head, body)
            if len(body) >= int(answer.header(b"content-length") or 0):
                self.answered.set_result(answer)

    def connection_lost(self, error):
        self.transport = None
        if self.answered and not self.answered.done():
            self.answered.set_result(None)


class Tablet:
    """Deals seven-seat rounds from shoes that were played beforehand, and goes on where it last stopped."""

    def __init__(self, port, code, token, shoes, number):
        self.path = f"/api/v1/tables/{code}"
        self.for_taps, self.for_polls = (Connection(port, f"Authorization: Bearer {token}\r\n") for _ in range(2))
        self.taps = self._taps(shoes, number)
        self.tag = ""
        self.step = None  # of the open round, as its last entry left it
        self.tapping = False
        self.vouched_at = 0  # when its last tap was sent, if the answer stands for a poll
        self.polling = asyncio.Lock()

    def _taps(self, shoes, number):
        for shoe in cycle(shoes):
            yield "/shoes", {"reason": "Cut card"}
            for bets, entries, _ in shoe:
                number += 1
                if random.random() < BUY_INS_A_ROUND:
                    yield "/buy-ins", {"amount": "100", "seat": random.randint(1, 7)}
                yield "/rounds", {"bets": bets}
                for step, entry in enumerate(entries):
                    yield f"/rounds/{number}/entries", {"step": step, "entry": entry, "tapped_at": datetime.now(UTC)}

    async def tap(self):
        path, body = next(self.taps)
        sent_at = perf_counter()
        self.tapping = True
        answer = await self.for_taps.send(self.path + path, body)
        tag_start = answer.header(b"pitbook-tag-start")
        self.vouched_at = sent_at if tag_start and f'"{tag_start}' in self.tag else 0
        self.tapping = False
        self.step = body["step"] + 1 if "step" in body and b'"status":"open"' in answer.body else None
        if path in ("/shoes", "/buy-ins"):  # their answers are not the round
            await self.poll()
        return answer

    async def poll(self):
        async with self.polling:
            tag = self._with_own_taps()
            answer = await self.for_polls.send(self.path, header=f"If-None-Match: {tag}\r\n" if tag else "")
        if answer.status == 200:
            self.tag = answer.header(b"etag")
        return answer

    def _with_own_taps(self):
        """As polls.js does."""
        if not self.step:
            return self.tag
        steps = [self.step, self.step + 1] if self.tapping else [self.step]
        return ", ".join(re.sub(r'\.\d+"', f'.{step}"', self.tag) for step in steps)

    async def ask_version(self):
        async with self.polling:
            return await self.for_polls.send("/tablet/version")


class FloorPage:
    """As live.js keeps it."""

    def __init__(self, port, cookies):
        self.connection = Connection(port, f"Cookie: {cookies}\r\n")
        self.layout = self.held = ""
        self.bar = "-" * 8
        self.parts = {}
        self.is_put_off = False

    def pause(self):
        return PUT_OFF_SECONDS if self.is_put_off else FLOOR_SECONDS

    async def load(self):
        answer = await self.connection.send("/floor")
        page = answer.body.decode()
        self.layout = re.search(r'data-layout="([\w-]+)"', page)[1]
        self.parts = {}
        self._take(page)
        return answer

    async def poll(self):
        answer = await self.connection.send("/floor/changes", header=f"Pitbook-Drawn: {self.held}\r\n")
        self.is_put_off = bool(answer.header(b"pitbook-busy"))
        if answer.status == 204:
            return answer
        changes = json.decode(answer.body)
        if changes["layout"] != self.layout:
            return await self.load()
        if changes["bar"] != self.bar:
            await self.connection.send("/bar")
            self.bar = changes["bar"]
        self._take("".join(changes["parts"]))
        return answer

    def _take(self, html):
        self.parts.update((id, digest) for digest, id in PART.findall(html))
        self.held = self.layout + self.bar + "".join(self.parts.values())


async def spread_evenly(connections, processes):
    """Over the server's processes. Left to chance, most may be on one, which can use only one core."""
    for connection, process in zip(connections, cycle(processes)):
        while int((await connection.send("/process")).body) != process:
            await connection.hang_up()


async def flat_out(acts, seconds):
    """Each act again and again, all at once. Returns the status of every answer."""
    until = perf_counter() + seconds
    statuses = []

    async def repeat(act):
        while perf_counter() < until:
            statuses.append((await act()).status)

    await asyncio.gather(*map(repeat, acts))
    return statuses


async def at_real_pace(tablets, pages, seconds, every_poll=False):
    """By kind and status, the seconds from when each request was due until its answer.

    Requests come on a timetable that no answer delays, so a slow one also counts against those that wait behind it.
    """
    until = perf_counter() + seconds
    times = defaultdict(list)

    async def repeat(kind, act, pause):
        due = perf_counter() + pause() * random.random()
        while due < until:
            await asyncio.sleep(due - perf_counter())
            status = (await act()).status
            times[kind, status].append(perf_counter() - due)
            due += pause()

    async def keep_polling(tablet):
        """As polls.js does, unless it is to make `every_poll`."""
        due = asked = perf_counter() + POLL_SECONDS * random.random()
        while due < until:
            await asyncio.sleep(due - perf_counter())
            spared_until = min(tablet.vouched_at + POLL_SECONDS, asked + LONGEST_WITHOUT_SECONDS)
            if spared_until > due and not every_poll:
                due = spared_until
                continue
            status = (await tablet.poll()).status
            times["polls", status].append(perf_counter() - due)
            asked, due = due, due + POLL_SECONDS

    def between_taps():
        return random.uniform(0.3, 1.7) / TAPS_A_SECOND

    await asyncio.gather(
        *(repeat("taps", tablet.tap, between_taps) for tablet in tablets),
        *map(keep_polling, tablets),
        *(repeat("versions", tablet.ask_version, lambda: VERSION_SECONDS) for tablet in tablets),
        *(repeat("floors", page.poll, page.pause) for page in pages),
    )
    return times
