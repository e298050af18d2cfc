"""The tablet asks only for what is new."""

from playwright.sync_api import expect

from tables.actions import seats
from tables.selectors.table import table_view
from tests.tables.tablet.driver import Tablet


def test_its_own_taps_are_no_news_and_the_pits_acts_are(live_floor, screens):
    tablet = Tablet.paired(screens, live_floor, rules=True)
    page = tablet.page

    def poll():
        with page.expect_response("**/tables/BJ1") as answer:
            tablet.module("link").evaluate("(link) => link.refresh()")
        return answer.value.status

    tablet.deal({1: 25})
    tablet.tap("TS")
    tablet.sent()
    poll()
    statuses = []
    page.on("response", lambda response: response.url.endswith("/BJ1") and statuses.append(response.status))
    tablet.tap("9D 7H")
    tablet.sent()
    assert poll() == 304
    assert set(statuses) == {304}
    dealt = table_view("BJ1", by=live_floor.pit).shoe.cards_dealt
    expect(page.locator("progress")).to_have_attribute("value", str(dealt))

    seats.sit("BJ1", 2, by=live_floor.pit, description="Red hat")
    expect(tablet.seat(2)).to_contain_text("Red hat")
