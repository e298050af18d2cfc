"""What is measured of a casino whose servers are running. Django must be set up before this is imported."""

import asyncio
import gc
import os
import random
from collections import Counter
from functools import partial
from time import perf_counter, process_time

import psutil

from audit import nightly, rollups
from tables.models import Job, Table
from tests.benchmarks.load import client, house, processes
from tests.services import wait_for

AT_ONCE = 8
TURN_SECONDS = 3
TARGET_MS = 100
EMPTY_GET = "empty view, GET"
EMPTY_POST = "empty view, POST"
MEMORY = {"allocated": processes.allocated_megabytes, "occupied": processes.occupied_megabytes}


def percentile(seconds, share):
    return 1000 * sorted(seconds)[int(len(seconds) * share)]


class Load:
    """`servers` has the process ids, by name."""

    def __init__(self, port, servers):
        self.servers = servers
        self.run = asyncio.Runner().run
        self.connections = [client.Connection(port) for _ in range(AT_ONCE)]
        self.pages = [client.FloorPage(port, house.sign_in_a_pit_boss()) for _ in range(house.VIEWERS)]
        shoes = house.shoes()
        self.tablets = [
            client.Tablet(port, table.code, house.sign_in_at_a_tablet(table), shoes(), table.round_count)
            for table in Table.objects.order_by("id")
        ]

    def cpu(self):
        used = Counter({name: processes.cpu_seconds(pid) for name, pid in self.servers.items()})
        used["client"] = process_time()
        return used

    def warm_up(self):
        """Leaves each table at another point of a round, as they would be on a real floor."""
        nightly.queue_if_due()
        once_only = Job.objects.exclude(key__startswith="tick:")  # the rule set's odds, and the history's verification
        wait_for(lambda: not once_only.filter(status__in=[Job.Status.WAITING, Job.Status.RUNNING]).exists(), 1800)

        async def deal(tablets):
            for tablet in tablets:
                for _ in range(random.randint(2, 40)):
                    await tablet.tap()
                await tablet.poll()

        async def everything():
            await asyncio.gather(*(deal(self.tablets[first::AT_ONCE]) for first in range(AT_ONCE)))
            for page in self.pages:
                await page.load()

        self.run(everything())
        gc.freeze()  # or this process's own collections would pause it, and count against the answers

    def ratios(self, turns):
        """Each kind of request takes turns at full speed with the empty view, asked by the same method."""
        counts = Counter()
        cpu = {}
        for turn in range(turns):
            tablets = (self.tablets * 2)[AT_ONCE * turn % len(self.tablets) :][:AT_ONCE]
            kinds = {
                EMPTY_GET: [partial(connection.send, "/empty") for connection in self.connections],
                "poll, nothing new": [tablet.poll for tablet in tablets],
                "floor, unchanged": [page.poll for page in self.pages[:AT_ONCE]],
                EMPTY_POST: [partial(connection.send, "/empty", {}) for connection in self.connections],
                "tap": [tablet.tap for tablet in tablets],
            }
            wait_for(lambda: not rollups.behind(), 600)  # or the last turn's jobs would slow the baseline
            self._spread(self.connections, tablets, self.pages)
            for kind, acts in kinds.items():
                self.run(client.flat_out(acts, 1))  # untimed, while it takes in the last turn's changes
                before = self.cpu()
                counts[kind] += len(self.run(client.flat_out(acts, TURN_SECONDS)))
                cpu[kind] = cpu.get(kind, Counter()) + (self.cpu() - before)
        print(f"{'At full speed':20} a second  empty views   web ms  PostgreSQL ms  empty views, by that CPU")
        cost = {kind: (used["web"] + used["PostgreSQL"]) / counts[kind] for kind, used in cpu.items()}
        for kind, count in counts.items():
            web, database = (1000 * cpu[kind][name] / count for name in ("web", "PostgreSQL"))
            baseline = EMPTY_POST if kind in (EMPTY_POST, "tap") else EMPTY_GET
            by_rate = counts[baseline] / count
            by_cpu = cost[kind] / cost[baseline]
            rate = count / turns / TURN_SECONDS
            print(f"  {kind:18} {rate:8.0f} {by_rate:12.2f} {web:8.2f} {database:14.2f} {by_cpu:12.2f}", flush=True)

    def viewers(self, turns):
        """The web processes' CPU for each page in turn, once a dozen tables have changed.

        The first page costs what it would alone. Each process reads the floor for the first page that asks it.
        """

        async def change():
            for tablet in random.sample(self.tablets, min(12, len(self.tablets))):
                while tablet.step:
                    await tablet.tap()
                while not tablet.step:
                    await tablet.tap()
            await asyncio.sleep(1)

        def milliseconds(request):
            before = processes.cpu_seconds(self.servers["web"])
            self.run(request)
            return 1000 * (processes.cpu_seconds(self.servers["web"]) - before) / turns

        self._spread(self.connections, [], self.pages)
        self.run(self._poll_in_turn([]))
        used = Counter()
        for _ in range(turns):
            self.run(change())
            for page in self.pages:
                used[page] += milliseconds(page.poll())
            for connection in self.connections:
                used[EMPTY_GET] += milliseconds(connection.send("/empty")) / len(self.connections)
        each = [used[page] for page in self.pages]
        print(f"A floor with 12 tables changed: {each[0]:.0f} ms for one page, {sum(each):.0f} ms for {len(each)}")
        print(f"  Each in turn: {' '.join(f'{ms:.0f}' for ms in each)}")
        print(f"  An empty view, asked in the same way: {used[EMPTY_GET]:.1f} ms", flush=True)

    def paced(self, tables, seconds, title="", pages=5, every_poll=False):
        """Whether the 99th percentile holds, of the taps and of all requests."""
        play = partial(client.at_real_pace, self.tablets[:tables], self.pages[:pages], every_poll=every_poll)
        wait_for(lambda: not rollups.behind(), 600)
        self._spread([], self.tablets[:tables], self.pages)
        self.run(self._poll_in_turn(self.tablets[:tables]))
        self.run(play(5))
        before = self.cpu()
        started = perf_counter()
        psutil.cpu_percent()
        times, memory = self.run(self._with_memory(play(seconds), seconds))
        taken = perf_counter() - started
        taps = times["taps", 201]
        every = [one for some in times.values() for one in some]
        print(f"{title or f'{tables} tables at real pace'}, for {seconds} s:")
        for name, some in [
            *((f"{kind} {status}", times[kind, status]) for kind, status in sorted(times)),
            ("all", every),
        ]:
            p50, p99 = (percentile(some, share) for share in (0.5, 0.99))
            print(f"  {name:13} {len(some):7}  p50 {p50:6.1f} ms  p99 {p99:6.1f} ms  most {1000 * max(some):5.0f} ms")
        cores = ", ".join(f"{name} {used / taken:.2f}" for name, used in (self.cpu() - before).items())
        print(f"  Cores used: {cores}. The machine's {os.cpu_count()} were {psutil.cpu_percent():.0f} % busy")
        for (name, way), sizes in memory.items():
            print(f"  MB {way} by {name}, at even intervals: {' '.join(f'{size:.0f}' for size in sizes)}")
        print(f"  The roll-ups were {rollups.behind()} records behind at the end", flush=True)
        return max(percentile(taps, 0.99), percentile(every, 0.99)) < TARGET_MS

    def _spread(self, connections, tablets, pages):
        web = [process.pid for process in processes.family(self.servers["web"])[1:]] if "web" in self.servers else []
        for_taps, for_polls = [tablet.for_taps for tablet in tablets], [tablet.for_polls for tablet in tablets]
        for each in connections, for_taps, for_polls, [page.connection for page in pages]:
            self.run(client.spread_evenly(each, web))

    async def _poll_in_turn(self, tablets):
        for asker in *tablets, *self.pages * 2:
            await asker.poll()

    async def _with_memory(self, play, seconds):
        names = [name for name in self.servers if name != "PostgreSQL"]  # its shared buffer fills as it is used
        memory = {(name, way): [] for name in names for way in MEMORY}
        playing = asyncio.create_task(play)
        looks = max(1, min(10, seconds // 60))  # each takes a core for a moment
        for _ in range(looks):
            await asyncio.sleep(seconds / looks)
            for (name, way), sizes in memory.items():
                sizes.append(await asyncio.to_thread(MEMORY[way], self.servers[name]))
        return await playing, memory
