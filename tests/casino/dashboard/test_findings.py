from django.test import Client

from tables.actions import oversight, shoes
from tables.models import FloorException, Staff


def test_a_pit_boss_sees_an_exception_but_not_its_findings(floor):
    shoes.change_shoe("BJ1", by=floor.dealer, reason="A bent card")
    oversight.write_finding(FloorException.objects.get().id, by=floor.auditor, text="Watch the tape")
    seen = {}
    for name in "pit", "auditor":
        (client := Client()).force_login(Staff.objects.get(username=name))
        seen[name] = [text in client.get("/exceptions").text for text in ("A bent card", "Watch the tape")]
    assert seen == {"pit": [True, False], "auditor": [True, True]}
