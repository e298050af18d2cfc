"""Where each role is sent, and what a new casino is told."""

import pytest

from tests.floor import Floor


@pytest.mark.parametrize(
    ("user", "home"),
    [("dealer", "/tablet"), ("pit", "/floor"), ("cashier", "/cage"), ("auditor", "/days"), ("admin", "/start")],
)
def test_each_role_is_sent_to_its_place(floor, visit, user, home):
    assert visit(user, "/", 302).url == home


def test_a_stranger_is_sent_to_sign_in(floor, client):
    assert client.get("/").url == "/sign-in"


def test_an_empty_casino_shows_what_to_do_first(db, visit):
    floor = Floor()
    assert "The floor has no tables yet" in visit("pit", "/floor").text
    assert [step.done for step in visit("admin", "/start").context["steps"]] == [True, False, False, True, False, False]
    floor.add_table("BJ1", {"game": "blackjack"})
    assert "BJ1" in visit("pit", "/floor").text
