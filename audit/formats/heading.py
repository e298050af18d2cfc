"""What a file says about itself: whose it is, what it covers, who made it and on which seal it rests."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from tables import wall_clock
from tables.models import Casino


@dataclass(frozen=True)
class Heading:
    casino: Casino
    covers: str
    made_by: str
    made_at: datetime
    seal: str

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.casino.time_zone)

    @property
    def owner(self) -> str:
        return f"{self.casino.name} (simulated)" if self.casino.simulated else self.casino.name

    @property
    def lines(self) -> list[tuple[str, str]]:
        return [
            ("Covers", self.covers),
            ("Made", f"{wall_clock.written(self.made_at, self.zone)} by {self.made_by}"),
            ("Units", f"amounts in {self.casino.currency}, times in {self.casino.time_zone.replace('_', ' ')}"),
            ("Seal", self.seal),
        ]
