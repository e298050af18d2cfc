"""Which days and columns a report's page shows."""

import re

import pytest

from tables.actions import buy_ins
from tests.casino.dashboard.test_pages import link
from tests.floor import BLACKJACK, LOSE


@pytest.fixture
def forty_days_on(floor, time):
    """Buy-ins of 700 on 2026-03-10 and of 50 today."""
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=700_00)
    floor.close()
    time.passes(days=40)
    floor.open()
    buy_ins.buy_in("BJ1", by=floor.dealer, amount=50_00)


def shown(response):
    (current,) = [span.label for span in response.context["spans"] if span.current] or [None]
    return current, response.context["sheet"].headlines[0].figure


def test_a_page_opens_on_its_span_and_leads_to_the_others(forty_days_on, visit):
    opened = visit("pit", "/reports/hold")
    assert shown(opened) == ("30 days", "50.00")
    assert opened.context["given"] == {"from": "2026-03-21", "to": "2026-04-19"}  # which an export takes
    for label, drop in ("Year to date", "750.00"), ("Month to date", "50.00"), ("All days", "750.00"):
        assert shown(visit("pit", "/reports/hold" + link(opened, label))) == (label, drop)
    assert shown(visit("pit", "/reports/hold?table=BJ1")) == ("All days", "750.00")
    by_month = visit("pit", "/reports/hold?by=month")
    assert shown(by_month) == ("12 months", "750.00")
    assert by_month.context["given"]["from"] == "2025-05-01"


def test_a_span_to_date_sets_a_first_day_aside(forty_days_on, visit):
    page = visit("pit", "/reports/hold?from=2026-03-21&span=year")
    assert shown(page) == ("Year to date", "750.00")
    assert page.context["form"]["from"].value() == "2026-01-01"
    assert "is not a gaming day" in visit("pit", "/reports/hold?to=soon&span=year").text


def test_a_column_is_shown_when_it_says_something_or_is_asked_for(forty_days_on, visit):
    def headings(path):
        return [heading.text for heading in visit("pit", path).context["layout"].headings]

    usual = headings("/reports/hold?span=year")
    assert usual[:4] == ["Table", "Drop", "Win", "Hold %"]
    silent = {"Opener", "Coupons", "Drop, year before", "Markers repaid in chips", "Hands entered, % of drop"}
    assert not silent & set(usual)
    assert silent < set(headings("/reports/hold?span=year&wide=on"))


def test_lists_and_menus_have_tables_in_natural_order(floor, visit):
    for code in "BJ10", "BJ2":
        floor.add_table(code, BLACKJACK)
    pages = [("pit", "/reports/rounds"), ("pit", "/exceptions"), ("auditor", "/trail")]
    for user, path in *pages, ("admin", "/admin/tables/table/"), ("admin", "/admin/tables/device/add/"):
        assert list(dict.fromkeys(re.findall(r">\s*(BJ2|BJ10)\s*<", visit(user, path).text))) == ["BJ2", "BJ10"], path


def test_only_a_column_that_adds_up_has_a_total(floor, visit):
    floor.deal(LOSE)
    assert [cell.text for cell in visit("pit", "/reports/rounds").context["total"].cells if cell.text] == ["10.00"]
    for path in "/reports/trail", "/reports/access?by=event":
        page = visit("auditor", path)
        assert page.context["page"].rows
        assert page.context["total"] is None
