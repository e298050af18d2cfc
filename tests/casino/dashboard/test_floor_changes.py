"""A floor page that takes only the changes shows what a fresh reading of the record would."""

import gc
import re
import weakref
from unittest.mock import patch

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone
from jinja2 import Template

from casino.dashboard import board
from casino.dashboard.news import DRAWING
from casino.dashboard.selectors.floor import tiles
from casino.dashboard.selectors.floor_rows import read_tables
from casino.dashboard.tile_drawing import drawn_tile
from tables.actions import access, people, seats
from tables.actor import SYSTEM
from tables.models import Casino, Staff
from tests.as_served import AsServed
from tests.drills.every_act import play_the_day
from tests.floor import BLACKJACK, WIN, Floor

PART = re.compile(r'data-drawn="([\w-]+)" id="([\w-]+)"')


class Page:
    """Does as live.js does."""

    def __init__(self, user):
        self.client, self.bar = AsServed(), "-" * 8
        self.client.force_login(Staff.objects.get(username=user))
        self.load()
        self.poll()

    def load(self):
        html = self.client.get("/floor").text
        self.layout = re.search(r'data-layout="([\w-]+)"', html)[1]
        self.parts = {id: digest for digest, id in PART.findall(html)}

    def ask(self):
        held = self.layout + self.bar + "".join(self.parts.values())
        return self.client.get("/floor/changes", headers={"Pitbook-Drawn": held})

    def poll(self):
        """The parts that it was sent, by id."""
        response = self.ask()
        if response.status_code == 204:
            return {}
        changes = response.json()
        self.bar = changes["bar"]
        if changes["layout"] != self.layout:
            self.load()
        self.parts.update(PART.search(html).groups()[::-1] for html in changes["parts"])
        return {PART.search(html)[2]: html for html in changes["parts"]}

    def agrees_with_the_record(self):
        fresh = {f"table-{tile.code}": drawn_tile(tile, "tile").digest for tile in tiles(Casino.objects.get())}
        return fresh == {id: digest for id, digest in self.parts.items() if id != "top"}


@pytest.fixture
def page(floor):
    floor.add_table("BJ2", BLACKJACK)
    floor.open("BJ2", floor.dealer2)
    return Page("pit")


def test_after_every_act(db, time):
    floor = Floor.with_open_table()
    floor.hire("watcher", "observer")
    page = Page("watcher")

    def do(step):
        answer = step.send().json()
        time.passes(seconds=board.TICK_SECONDS)
        page.poll()
        assert page.agrees_with_the_record(), step.path
        return answer

    play_the_day(floor, time, do)


def test_an_unchanged_floor_is_one_statement_and_no_body(page, time, django_assert_num_queries):
    time.passes(seconds=2)
    with django_assert_num_queries(1):
        assert page.ask().status_code == 204


def test_only_what_changed_is_sent_and_a_second_viewer_reads_nothing(floor, page, time, django_assert_num_queries):
    other = Page("auditor")
    floor.deal("TS", code="BJ2")
    time.passes(seconds=1)
    assert page.poll().keys() == {"top", "table-BJ2"}
    with django_assert_num_queries(1):
        assert other.poll().keys() == {"top", "table-BJ2"}
    floor.enter("9D", "BJ2")
    time.passes(seconds=1)
    with django_assert_num_queries(2):  # an entry shows on no tile
        assert page.poll() == {}


def test_nor_does_one_at_another_process(floor, page, time, django_assert_num_queries, monkeypatch):
    other = Page("auditor")
    floor.deal("TS", code="BJ2")
    time.passes(seconds=1)
    sent = page.poll()
    monkeypatch.setattr(board, "_latest", None)  # which is all that a process does not share
    with django_assert_num_queries(1):
        assert other.poll() == sent != {}


def test_a_page_that_asks_while_another_process_draws_has_the_change_next_time(
    floor, page, time, django_assert_num_queries
):
    floor.deal("TS", code="BJ2")
    time.passes(seconds=1)
    with DRAWING.if_free(), django_assert_num_queries(1):
        assert page.poll() == {}
    assert page.poll().keys() == {"top", "table-BJ2"}


def test_only_a_page_that_is_put_off_is_told_so_and_it_then_shares_the_drawing(
    floor, page, time, django_assert_num_queries
):
    other = Page("auditor")
    assert "Pitbook-Busy" not in page.ask().headers
    floor.deal("TS", code="BJ2")
    time.passes(seconds=1)
    with DRAWING.if_free():
        assert "Pitbook-Busy" in page.ask().headers
    sent = other.poll()
    time.passes(milliseconds=200)
    with DRAWING.if_free(), django_assert_num_queries(1):
        assert page.poll() == sent != {}


def test_a_page_that_was_just_fetched_whole_is_not_sent_an_older_floor(floor, page, time):
    floor.deal("TS", code="BJ2")
    time.passes(milliseconds=100)
    page.load()
    time.passes(milliseconds=100)
    assert page.poll() == {}
    assert page.agrees_with_the_record()


def test_a_floor_with_no_tables_can_be_polled(db, time, client):
    client.force_login(Staff.objects.get(pk=Floor().pit.id))
    assert [client.get("/floor/changes").status_code for _ in range(2)] == [200, 200]


def test_the_clock_alone_silences_a_tablet_and_ends_the_day(floor, page, time):
    code = access.add_device(by=floor.admin, table=floor.table(), name="Tablet")[1]
    secret = access.pair_device(by=SYSTEM, pairing_code=code)[1]
    Client().get("/api/v1/tables/BJ1", headers={"Authorization": f"Bearer {secret}"})
    time.passes(seconds=40)
    assert "Tablet silent" not in str(page.poll())
    time.passes(seconds=10)
    assert "Tablet silent" in page.poll()["table-BJ1"]
    time.passes(hours=10)
    sent = page.poll()
    assert "Roll over" in sent["table-BJ2"]
    assert "Wed 11 Mar" in sent["top"]
    assert page.agrees_with_the_record()


def test_one_who_is_barred_while_seated_shows_at_once(floor, page, time):
    player = people.save_player(by=floor.pit, name="Test Player")
    seats.sit("BJ1", 3, by=floor.pit, player=player.pk)
    time.passes(seconds=1)
    page.poll()
    bar = page.bar
    people.save_player(player.pk, by=floor.pit, bar="barred")
    time.passes(seconds=1)
    assert "Seat 3: barred" in page.poll()["table-BJ1"]
    assert page.bar != bar  # it counts the alert


def test_a_round_that_is_opened_again_while_nobody_watches(floor, page, time):
    steps = floor.deal(WIN).step
    time.passes(seconds=1)
    page.poll()
    for seat in range(1, steps + 1):  # as many other records as the round has steps
        seats.sit("BJ1", seat, by=floor.pit)
    floor.enter("undo")
    time.passes(seconds=1)
    page.poll()
    assert page.agrees_with_the_record()


ENDINGS = {
    "leaves": lambda floor: people.save_staff(floor.pit.id, by=floor.admin, is_active=False),
    "has another role": lambda floor: people.save_staff(floor.pit.id, by=floor.admin, role="observer"),
    "has another password": lambda floor: Staff.objects.filter(pk=floor.pit.id).update(password="another"),
    "has signed out": lambda _: Session.objects.all().delete(),
    "has stayed too long": lambda _: Session.objects.update(expire_date=timezone.now()),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_nothing_is_sent_to_a_viewer_who(floor, page, ending):
    assert page.ask().came_early
    ENDINGS[ending](floor)
    assert page.ask().status_code == 302


def test_nor_to_one_whose_role_shows_no_floor(floor):
    cashier = AsServed()
    cashier.force_login(Staff.objects.get(username="cashier"))
    assert [cashier.get("/floor/changes").status_code for _ in range(2)] == [403, 403]


def test_a_tile_that_another_process_has_drawn_is_not_drawn_again(floor, page, time, monkeypatch):
    floor.deal("TS", code="BJ2")
    time.passes(seconds=1)
    monkeypatch.setattr(board, "_latest", None)
    with patch.object(Template, "render", autospec=True, side_effect=Template.render) as render:
        page.poll()
    assert [call.kwargs["tile"].code for call in render.call_args_list] == ["BJ2"]
    assert page.agrees_with_the_record()


@pytest.mark.parametrize("query", ["", "?view=list"])
def test_a_dealers_name_stays_text(floor, page, query):
    people.save_staff(floor.dealer.id, by=floor.admin, name='<b id="x">Zoë & Co')
    assert "&lt;b id=&#34;x&#34;&gt;Zoë &amp; Co" in page.client.get(f"/floor{query}").text


def test_rows_that_were_read_for_the_floor_are_freed_at_once(floor):
    floor.deal("TS")
    gc.disable()
    try:
        rows = read_tables([floor.table().id], set())
        tables = [weakref.ref(one.table) for one in rows.values()]
        del rows
        assert [table() for table in tables] == [None]
    finally:
        gc.enable()
