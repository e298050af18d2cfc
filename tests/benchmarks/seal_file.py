"""What a seal and a scrape spend on the day's seal file, as it grows: python -m tests.benchmarks.seal_file

Each minute's seal lists 800 streams. It times, in CPU time, adding one and then finding the latest, which is all that
either does with the file. The baseline, in the same run, is reading the whole file, as a new process does once.
"""

import os
import tempfile
import time
from datetime import UTC, datetime
from statistics import median
from uuid import uuid4

import django

STREAMS = 800
MINUTES = 1440
SAMPLE = 30


def cost(call, *arguments):
    start = time.process_time()
    call(*arguments)
    return (time.process_time() - start) * 1e3


def main():
    django.setup()
    from audit.evidence import keys, seal_files, signed
    from audit.evidence.signed import EMPTY, Head, Kind, Seal

    def add(seal, line):
        seal_files.append(seal, line)
        assert seal_files.latest().seal.number == seal.number

    def read_whole():
        for _ in seal_files.states(seal_files.files()[-1]):
            pass

    key, previous, costs = keys.make(), EMPTY.hash, []
    same = {"v": 1, "casino": uuid4(), "at": datetime.now(UTC), "key": keys.public(key)}
    with seal_files.turn():
        for number in range(1, MINUTES + 1):
            streams = {str(stream): Head(number * 30, os.urandom(32).hex()) for stream in range(STREAMS)}
            kind = Kind.CHANGES if costs else Kind.ALL
            seal = Seal(number=number, previous=previous, kind=kind, streams=streams, **same)
            costs.append(cost(add, seal, signed.sign(seal, key)))
            previous = seal.hash
    early, late, whole = median(costs[:SAMPLE]), median(costs[-SAMPLE:]), cost(read_whole)
    print(f"at the day's start: {early:.1f} ms; at its end: {late:.1f} ms; ratio: {late / early:.2f}")
    print(f"the whole file: {whole:.0f} ms, which is {whole / late:.0f} times as much")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(PITBOOK_DATA=folder, PITBOOK_SEALS="", PITBOOK_KEYS="", PITBOOK_SECRET_KEY="for a benchmark")
        os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
        main()
