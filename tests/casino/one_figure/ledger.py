"""The test's own books. Nothing here comes from Pitbook: the sums are those of a casino's control rules."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from zipfile import ZipFile


@dataclass
class Box:
    """One period. `played` is None where no hands are entered, and `interim` is a count's time, win and drop."""

    table: str
    number: int
    day: str
    opener: int
    played: int | None = 0
    fills: int = 0
    credits: int = 0
    buy_ins: int = 0
    repaid: int = 0
    put_right: int = 0
    closer: int | None = None
    counted: int | None = None
    interim: tuple[str, int, int] | None = None

    @property
    def drop(self):
        return self.buy_ins if self.counted is None else self.counted

    @property
    def tray(self):
        return self.opener + self.fills - self.credits - self.buy_ins + self.repaid + self.played + self.put_right

    def win_with(self, tray):
        return tray + self.credits + self.drop - self.opener - self.fills - self.repaid

    @property
    def win_and_its_drop(self):
        if self.closer is not None:
            return self.win_with(self.closer), self.drop
        if self.played is not None:
            return self.win_with(self.tray), self.drop
        return self.interim[1:]


@dataclass(frozen=True)
class Sums:
    drop: int
    win: int
    drop_of_win: int

    @classmethod
    def of(cls, boxes):
        wins, drops = zip(*(box.win_and_its_drop for box in boxes), strict=True)
        return cls(sum(box.drop for box in boxes), sum(wins), sum(drops))

    @property
    def hold(self):
        if not self.drop_of_win:
            return None
        return (Decimal(100 * self.win) / self.drop_of_win).quantize(Decimal("0.01"), ROUND_HALF_UP)


def wins_by_a_bundle(path, day):
    """A day's win as it was closed, and what later changes add, by docs/journal.md and nothing but the bundle."""
    with ZipFile(path) as bundle:
        lines = [line for name in bundle.namelist() if "streams/" in name for line in bundle.read(name).splitlines()]
    records = {}
    by_period = defaultdict(list)
    for record in (json.loads(line)["record"] for line in lines):
        records[record["stream"] * 10**10 + record["seq"]] = record
        by_period[record["facts"].get("period")].append(record)
    assert day in [record["facts"]["day"] for record in records.values() if record["kind"] == "day_closed"]

    signs = {"opener": -1, "fills": -1, "credits": 1, "closer": 1, "counted": 1, "buy_ins": 0}
    win = Counter()
    for id, opened in records.items():
        if opened["kind"] != "period_opened" or opened["facts"]["day"] != day:
            continue
        assert {"period_closed", "drop_counted"} <= {record["kind"] for record in by_period[id]}
        win["closed"] -= Decimal(opened["facts"]["opener"])
        for record in by_period[id]:
            facts = record["facts"]
            match record["kind"]:
                case "period_closed":
                    win["closed"] += Decimal(facts["closer"])
                case "drop_counted":
                    win["closed"] += Decimal(facts["cash"]) + Decimal(facts["markers"])
                case "slip_signed":
                    slip = records[facts["slip"]]["facts"]
                    win["closed"] += signs[f"{slip['direction']}s"] * Decimal(slip["amount"])
                case "marker_repaid" if facts["paid_in"] == "chips":
                    win["closed"] -= Decimal(facts["amount"])
                case "superseded":
                    change = signs[facts["figure"]] * (Decimal(facts["amount"]) - Decimal(facts["was"]))
                    win["later" if facts.get("adjusts") else "closed"] += change
    return win["closed"], win["later"]
