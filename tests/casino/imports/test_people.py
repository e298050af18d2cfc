"""Staff, players and the exclusion list."""

from argparse import Namespace
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.commands import init
from casino.imports.bars import other_names
from casino.imports.importing import remarks, summary
from payouts import Invalid, Refusal
from tables.actions import people, seats
from tables.models import Alert, Player, Record, Staff
from tables.selectors.players import named, search, with_card
from tests.casino.imports.test_importing import causes, take, upload


def stored():
    return list(Player.objects.order_by("pk").values_list("name", "card", "bar"))


def test_a_new_casino_has_room_for_any_badge(db, monkeypatch):
    monkeypatch.setattr(init.database, "prepare", lambda: None)
    init.run(Namespace(**dict.fromkeys(init.QUESTIONS)))
    assert take("staff", "name,badge,role\nDemo A,1,dealer\nDemo B,D 1041,dealer\nDemo C,ad min!x,dealer").added == 3
    assert Staff.objects.get(badge="D 1041").username == "D1041"
    assert take("staff", "name,badge,role\nDemo A,001,dealer\nDemo B,d-1041,dealer").known == 2
    assert "same badge" in causes(take("staff", "name,badge,role\nDemo D,07,dealer\nDemo E,7,dealer"))[3]


def test_a_badge_that_someone_else_holds_can_be_freed(floor):
    admin = people.save_staff(by=floor.admin, username="first", name="Administrator", badge="4001", role="admin")
    content = "name,badge,role\nDemo A,4001,dealer"
    assert "give Administrator another badge in Set-up" in causes(take("staff", content))[2]
    people.save_staff(admin.pk, by=floor.admin, badge="first")
    assert take("staff", content).added == 1


def test_security_staff_and_observers_are_imported(floor):
    take("staff", "name,badge,role\nDemo A,7,Security\nDemo B,8,Observer")
    assert [Staff.objects.get(badge=badge).role for badge in "78"] == ["security", "observer"]


def test_a_badge_that_is_someones_user_name_gives_another(floor):
    take("staff", "name,badge,role,username\nDemo A,7,dealer,\nDemo B,8,dealer,7")
    assert Staff.objects.get(badge="7").username == "7-2"


def test_the_staff_list_brings_no_erased_leaver_back(floor):
    listed = "name,badge,role\nDémo Leaver,0417,dealer\n"
    take("staff", listed)
    leaver = Staff.objects.get(badge="0417").pk
    people.save_staff(leaver, by=floor.admin, is_active=False)
    for _ in range(2):
        people.erase_staff(leaver, by=floor.admin)
    again = take("staff", 'name,badge,role\n"LEAVER, Demo",417,dealer')
    assert (again.added, again.faults) == (0, [])
    assert "erased leavers" in remarks(again)[0]
    mark = Staff.objects.get(pk=leaver).erased_as
    assert not any(mark.encode() in bytes(body) for body in Record.objects.values_list("body", flat=True))
    assert take("staff", "name,badge,role\nDemo Starter,0417,dealer").added == 1
    assert take("staff", listed).known == 1


@pytest.mark.parametrize(
    ("content", "bars"),
    [
        ("Name,Card,Barred\nDemo A,1,Y\nDemo B,2,N", ["barred", ""]),
        ("Name,Status\nDemo A,Active\nDemo B,Excluded", ["", "barred"]),
        ("Name,Card Number,Self-Excluded\nDemo A,1,Yes\nDemo B,2,", ["self_excluded", ""]),
        ("Name,Banned,Self Exclusion\nDemo A,1,0\nDemo B,0,X\nDemo C,1,1", ["barred", *["self_excluded"] * 2]),
    ],
)
def test_a_bar_as_people_write_it(floor, content, bars):
    take("players", content)
    assert [bar for _, _, bar in stored()] == bars


@pytest.mark.parametrize("content", ["Name,Member No\nDemo A,4217\nDemo A,9920", "name\nDemo A\nDemo A"])
def test_namesakes_stay_two(floor, content):
    assert take("players", content).added == 2
    assert (take("players", content).known, len(stored())) == (2, 2)


def test_a_card_has_one_holder_however_it_is_written(floor):
    assert "same card" in causes(take("players", "name,card,bar\nDemo A,0088,self-excluded\nDemo A,88,"))[3]
    take("players", 'name,card,bar\nDemo A,0088,self-excluded\nDemo B,"700,141",')
    again = take("players", "name,card,bar\nDemo A,88,no")
    assert (again.known, remarks(again)) == (1, ["Barred on file, and they stay so: line 2."])
    assert [player.bar for player in with_card("88")] == ["self_excluded"]
    assert [player.name for player in search("700141")] == ["Demo B"]
    assert "as exclusions" in causes(take("players", "name,card,bar\nDemo B,700141,barred"))[2]
    assert "name Demo B, not Demo C" in causes(take("players", "name,card\nDemo C,700141"))[2]


@pytest.mark.parametrize("card", ["4217", ""])
def test_a_bar_by_name_alone_makes_the_member_a_possible_match(floor, card):
    content = f"name,card,bar\nDemo A,{card},\nDemo A,,self-excluded"
    assert summary(take("players", content)) == "2 rows added, 0 there already. 1 possible match waits in the inbox."
    assert take("players", content).known == 2
    assert stored() == [("Demo A", card, ""), ("Demo A", "", "self_excluded")]
    with pytest.raises(Refusal):
        seats.sit("BJ1", 1, by=floor.pit, player=Player.objects.get(bar="").pk)


def test_a_bar_that_is_in_no_column_is_not_dropped(floor):
    with pytest.raises(Invalid, match="speaks of a bar"):
        take("players", "Self-excluded patrons\nname,card\nDemo A,1")
    assert "speaks of a bar" in causes(take("players", "name\nBar Demo\nDemo A (BARRED)"))[3]
    assert stored() == []


@pytest.mark.parametrize(
    "content", ["Name,Surname\nDemo,Roe", "Name,First Name\nRoe,Demo", "Name,First,Last\nDemo Roe,Demo,Roe"]
)
def test_a_name_in_parts(floor, content):
    take("players", content)
    assert stored() == [("Demo Roe", "", "")]


LIST = """Exclusion list

Last Name,First Name,Middle Name,AKA,DOB,Card,End Date,Exclusion Type,City
Card,Demo,,,,0042,Lifetime,Involuntary,Reno
Born,Demo,Jo,,31/01/55,N/A,31/12/30,Voluntary,Reno
Name,Demo,,,01/02/04,N/A,,,Elko
Stranger,Demo,,"Roe, Al\nAl Doe",,,,,Elko
"""


def test_a_pit_boss_loads_the_exclusion_list(floor, client):
    take("players", "name,card,dob\nDemo Wed,42,\nDemo Born,43,1955-01-31\nDemo Name,44,")
    seats.sit("BJ1", 1, by=floor.pit, player=with_card("44")[0].pk)
    page = upload(client, "pit", LIST, kind="exclusions")
    assert page.context["summary"] == "2 rows added, 2 barred, 0 there already. 1 possible match waits in the inbox."
    assert stored() == [
        ("Demo Wed", "42", "barred"),
        ("Demo Born", "43", "self_excluded"),
        ("Demo Name", "44", ""),
        ("Demo Name", "", "self_excluded"),
        ("Demo Stranger", "", "self_excluded"),
    ]
    assert with_card("43")[0].bar_until == date(2030, 12, 31)
    assert named("Demo Name")[1].born == date(2004, 2, 1)
    assert list(search("al roe")) == named("Al Doe") == named("Demo Stranger")
    assert Alert.objects.get().kind == "possible_match"
    before = Record.objects.count()
    assert (take("exclusions", LIST).known, Record.objects.count()) == (4, before)
    assert floor.differences() == []


def test_rows_of_the_list_that_disagree_are_named_and_those_that_repeat_are_one(floor):
    found = causes(take("exclusions", "name,card,barred\nDemo A,7,Y\nDemo B,007,Y\nDemo C,8,N\nDemo D,1111;2222,Y"))
    assert sorted(found) == [3, 4, 5]
    twice = take("exclusions", "name,dob,until\nDemo A,1970-01-31,2027-01-31\nA Demo,1970-01-31,2031-01-31")
    assert (twice.added, remarks(twice)) == (1, ["The same person as an earlier row: line 3."])
    assert Player.objects.get().bar_until == date(2031, 1, 31)


def test_namesakes_on_the_list_stay_two_however_often_it_is_loaded(floor):
    content = "name,city\nDemo A,Reno\nDemo A,Elko\n"
    assert (take("exclusions", content).added, take("exclusions", content).known, len(stored())) == (2, 2, 2)
    assert (take("exclusions", f"{content}Demo A,Ely").added, len(stored())) == (1, 3)


def test_a_long_list_takes_few_queries(floor):
    content = "name,card\n" + "".join(f"Demo {number},{number}\n" for number in range(1000))
    for known, most in (0, 100), (1000, 20):
        with CaptureQueriesContext(connection) as statements:
            assert take("exclusions", content).known == known
        assert len(statements) < most


@pytest.mark.parametrize(
    ("cell", "name"), [("Roe, Al", "Roe, Al"), ("Al Roe, Jo Doe", "Jo Doe"), ("De Roe, Al Jo", "De Roe, Al Jo")]
)
def test_a_comma_among_other_names_loses_none(cell, name):
    assert name in other_names(cell)
