"""The floor's routes, under /api/v1."""

from tables.api.house import ACCESS, SETUP
from tables.api.markers import MARKERS
from tables.api.money import MONEY
from tables.api.oversight import OVERSIGHT
from tables.api.paper import PAPER
from tables.api.play import PEOPLE, PLAY, REMEDIES
from tables.api.players import PLAYERS
from tables.api.reader import READER
from tables.api.setup import SETUP_READS
from tables.api.views import patterns

urlpatterns = patterns(
    play=PLAY,
    reader=READER,
    people=PEOPLE,
    players=PLAYERS,
    remedies=REMEDIES,
    money=MONEY,
    paper=PAPER,
    markers=MARKERS,
    oversight=OVERSIGHT,
    access=ACCESS,
    setup=[*SETUP, *SETUP_READS],
)
