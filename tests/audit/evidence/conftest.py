"""A casino with some sealed play, and the means to tamper with it as its database's owner could."""

import pytest

from audit.evidence.seals import seal_now
from tests.floor import LOSE, WIN


@pytest.fixture
def played(floor):
    """Two seals, each after a round at BJ1."""
    floor.deal(WIN)
    seal_now()
    floor.deal(LOSE)
    seal_now()
    return floor
