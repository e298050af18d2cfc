"""Tablets and a dashboard, over plain sockets, so that the load itself takes little of the machine."""

import asyncio
import json
import random
import time
from contextlib import suppress
from itertools import cycle
from uuid import uuid4

TAPS_A_SECOND = 0.6  # a full table: 52 rounds an hour, of some 40 taps each
POLL_SECONDS = 2


class Connection:
    def __init__(self, port, header=""):
        self.port, self.header, self.streams = port, header, None

    async def send(self, path, body=None):
        """The answer's body, and how many seconds it took."""
        data = b"" if body is None else json.dumps(body).encode()
        request = (
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: localhost\r\n{self.header}"
            f"X-Forwarded-Proto: https\r\nIdempotency-Key: {uuid4()}\r\nContent-Length: {len(data)}\r\n\r\n"
        ).encode() + data
        start = time.perf_counter()
        try:
            answer = await self._exchange(request)
        except (asyncio.IncompleteReadError, ConnectionError):  # the server closed an idle connection
            self.close()
            answer = await self._exchange(request)
        return answer, time.perf_counter() - start

    async def _exchange(self, request):
        reader, writer = self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(request)
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        answer = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        assert head[9:12] in (b"200", b"201"), (request, head, answer[:500])
        if b"connection: close" in head:
            self.close()
        return answer

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None


class Tablet:
    """Deals seven-seat rounds from shoes that were played beforehand, and goes on where it last stopped."""

    def __init__(self, code, token, shoes, number):
        self.path, self.header = f"/api/v1/tables/{code}", f"Authorization: Bearer {token}\r\n"
        self.taps = self._taps(shoes, number)

    def _taps(self, shoes, number):
        for shoe in cycle(shoes):
            yield "/shoes", {"reason": "Cut card"}
            for bets, entries, _ in shoe:
                number += 1
                yield "/rounds", {"bets": bets}
                for step, entry in enumerate(entries):
                    yield f"/rounds/{number}/entries", {"step": step, "entry": entry}

    async def tap(self, connection):
        path, body = next(self.taps)
        return (await connection.send(self.path + path, body))[1]


async def repeat(port, header, act, until, pause=None):
    """Each act's seconds. With a pause they come on a timetable, and one that starts late counts the wait too."""
    connection, times, due = (
        Connection(port, header),
        [],
        time.perf_counter() + (pause() * random.random() if pause else 0),
    )
    while max(due, time.perf_counter()) < until:
        late = max(0, time.perf_counter() - due) if pause else 0
        if pause:
            await asyncio.sleep(max(0, due - time.perf_counter()))
            due += pause()
        times.append(late + await act(connection))
    with suppress(ConnectionError):
        connection.close()
    return times


def fetch(path, body=None):
    async def act(connection):
        return (await connection.send(path, body))[1]

    return act


def run(port, cookie, seconds, tablets=(), paced=False, empty=0):
    """The times of the taps, or of the empty view's calls. A dashboard polls all along, and paced tablets do."""

    async def everything():
        until = time.perf_counter() + seconds
        pace = (lambda: random.uniform(0.3, 1.7) / TAPS_A_SECOND) if paced else None
        measured = [repeat(port, tablet.header, tablet.tap, until, pace) for tablet in tablets]
        measured += [repeat(port, "", fetch("/empty", {}), until) for _ in range(empty)]
        beside = [repeat(port, f"Cookie: sessionid={cookie}\r\n", fetch("/floor"), until, lambda: 1)]
        beside += [repeat(port, t.header, fetch(t.path), until, lambda: POLL_SECONDS) for t in tablets if paced]
        return (await asyncio.gather(*measured, *beside))[: len(measured)]

    return sorted(seconds for times in asyncio.run(everything()) for seconds in times)
