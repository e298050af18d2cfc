"""A poll gets 304 for as long as its answer would be the same, and no longer."""

import pytest
from django.db import OperationalError, connection

from tables.actions import access, dealers, joins, people, seats, shoes
from tables.actor import SYSTEM
from tables.models import Device, Sitting, Token
from tests.drills.every_act import play_the_day
from tests.floor import PIN, WIN, Api, Floor


def ask(client, path, tag):
    return client.get(path, headers={"If-None-Match": tag})


class Poller:
    def __init__(self, api, path="tables/BJ1"):
        self.client, self.path, self.tag = api.client, f"/api/v1/{path}", ""
        self.poll()

    def poll(self):
        """The status. What it holds afterwards is always what a plain read gives."""
        response = ask(self.client, self.path, self.tag)
        if response.status_code != 304:
            self.tag, self.holds = response.get("ETag", ""), response.json()
        else:
            assert self.holds == self.client.get(self.path).json()
        return response.status_code


@pytest.fixture
def device(floor):
    code = access.add_device(by=floor.admin, table=floor.table(), name="Tablet")[1]
    return Api(access.pair_device(by=SYSTEM, pairing_code=code)[1])


@pytest.fixture
def tablet(device):
    return Poller(Api(device.post("sign-ins", {"badge": "dealer", "pin": PIN}).json()["secret"]))


def test_no_act_changes_a_table_and_leaves_its_tag(db, time):
    floor = Floor.with_open_table()
    floor.hire("watcher", "pit_boss")
    pit, statuses = Poller(floor.api("watcher")), []

    def do(step):
        answer = step.send().json()
        statuses.append(pit.poll())
        return answer

    play_the_day(floor, time, do)
    assert set(statuses) == {200, 304}


def test_nothing_new_costs_one_statement(floor, tablet, django_assert_num_queries):
    with django_assert_num_queries(1):
        response = ask(tablet.client, tablet.path, f"W/{tablet.tag}")
    assert (response.status_code, response.content, response["ETag"]) == (304, b"", tablet.tag)


def test_while_the_database_is_out_of_reach_it_is_asked_once(floor, tablet):
    asked = []

    def fail(*statement):
        asked.append(statement)
        raise OperationalError

    with connection.execute_wrapper(fail):
        response = ask(tablet.client, tablet.path, tablet.tag)
    assert (response.status_code, response["Retry-After"], len(asked)) == (503, "1", 1)


def test_a_tag_is_one_callers(floor, tablet):
    response = ask(floor.api("dealer2").client, tablet.path, tablet.tag)
    assert response.status_code == 403


def test_a_session_gets_304_too(floor):
    api = Api()
    api.client.force_login(floor.table().dealer.staff)
    assert Poller(api).poll() == 304


@pytest.mark.parametrize("revoke", [access.revoke_token, access.revoke_device])
def test_one_who_is_shut_out_is_refused_at_the_next_poll(floor, tablet, revoke):
    revoke((Token if revoke is access.revoke_token else Device).objects.latest("id").pk, by=floor.admin)
    assert tablet.poll() == 401


def test_so_is_a_device_at_which_nobody_is_signed_in(floor, device):
    poller = Poller(device)
    access.revoke_device(Device.objects.get().pk, by=floor.admin)
    assert poller.poll() == 401


def test_a_poll_with_nothing_new_still_says_that_the_tablet_is_alive(floor, device, time):
    poller = Poller(device)
    time.passes(seconds=20)
    assert ask(device.client, poller.path, poller.tag).status_code == 304
    assert Device.objects.get().seen_at == time.now


def test_only_players_at_the_table_are_news(floor, tablet):
    player = people.save_player(by=floor.pit, name="Zoë Test")
    seats.sit("BJ1", 1, by=floor.pit, player=player.pk)
    assert tablet.poll() == 200
    people.save_player(by=floor.pit, name="Someone Else")
    floor.token("pit")
    assert tablet.poll() == 304
    people.save_player(player.pk, by=floor.pit, name="Zoë Renamed")
    assert (tablet.poll(), tablet.holds["seats"][0]["player"]["name"]) == (200, "Zoë Renamed")


def test_so_is_the_person_to_whom_a_seated_guest_is_joined(floor, tablet):
    def news():
        assert (tablet.poll(), tablet.poll()) == (200, 304)
        return tablet.holds["seats"][0]["player"]["name"]

    person = people.save_player(by=floor.pit, name="Zoë Test").pk
    seats.sit("BJ1", 1, by=floor.pit)
    guest, as_met = Sitting.objects.get().player_id, news()
    joins.join_players(guest, by=floor.pit, into=person)
    assert news() == "Zoë Test"
    people.save_player(person, by=floor.pit, name="Zoë Renamed")
    assert news() == "Zoë Renamed"
    people.save_player(person, by=floor.pit, bar="barred")
    news()
    joins.part_player(guest, by=floor.pit, reason="Another woman")
    assert news() == as_met
    people.save_player(person, by=floor.pit, name="Zoë Elsewhere")
    assert tablet.poll() == 304


def test_the_callers_own_entries_move_only_the_step(floor, tablet):
    floor.deal("TS")
    tablet.poll()
    held = tablet.tag

    def status_at(step):
        return ask(tablet.client, tablet.path, held.replace('.1"', f'.{step}"')).status_code

    floor.enter("9D TH undo")
    assert (status_at(1), status_at(3), status_at(4)) == (200, 200, 304)
    seats.sit("BJ1", 2, by=floor.pit)
    assert status_at(4) == 200


def test_cards_fall_due_by_the_clock(floor, time):
    shoes.change_cards("BJ1", by=floor.approved)
    pit = Poller(floor.api("pit"))
    time.passes(hours=24, milliseconds=-1)
    pit.poll()
    time.passes(milliseconds=1)
    assert (pit.poll(), pit.holds["cards"]["overdue"]) == (200, True)


def test_a_request_lapses_by_the_clock(floor, time):
    floor.deal("TS")
    floor.api("dealer").post("tables/BJ1/rounds/1/void", {"reason": "Misdeal", "approval": {"ask": True}})
    pit = Poller(floor.api("pit"))
    time.passes(minutes=30)
    assert pit.poll() == 304
    time.passes(seconds=1)
    assert (pit.poll(), pit.holds["approvals"][0]["outcome"]) == (200, "lapsed")


def test_a_relieved_dealers_time_to_pay_ends_by_the_clock(floor, time):
    floor.deal(WIN)
    dealers.assign_dealer("BJ1", by=floor.pit, dealer=floor.dealer2.id)
    relieved = Poller(floor.api("dealer"))
    assert (relieved.poll(), relieved.holds["paying"]) == (304, True)
    time.passes(minutes=5, seconds=1)
    assert relieved.poll() == 403
