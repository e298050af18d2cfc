"""The clock has been looked at once before each test."""

import pytest

from tests.audit.clocks.watching import standing


@pytest.fixture(autouse=True)
def watched(floor):
    assert standing() == {}
