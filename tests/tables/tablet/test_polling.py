"""The tablet asks only for what is new."""

from playwright.sync_api import expect

from tables.actions import seats
from tables.selectors.table import table_view
from tests.services import wait_for
from tests.tables.tablet.driver import Tablet

STOP_ITS_OWN_POLLS = """() => new Promise((stopped) => {
    const later = setTimeout;
    window.setTimeout = (run, ...rest) => (run.name === "poll" ? stopped() : later(run, ...rest));
})"""
POLL = """async ([link, { view }, aided]) => {
    view.aided = aided;
    const polled = link.refresh();
    view.aided = false;
    await polled;
}"""
"""A poll only asks whether the rules are there, and they take many seconds to load."""


def test_its_own_taps_are_no_news_and_the_pits_acts_are(live_floor, screens):
    tablet = Tablet.paired(screens, live_floor)
    page = tablet.page

    def poll(*, with_rules):
        with page.expect_response("**/tables/BJ1") as answer:
            page.evaluate(POLL, [tablet.module("link"), tablet.module("view"), with_rules])
        return answer.value.status

    tablet.deal({1: 25}, "TS")
    page.evaluate(STOP_ITS_OWN_POLLS)
    poll(with_rules=True)
    tablet.play("9D 7H")
    assert poll(with_rules=True) == 304
    dealt = table_view("BJ1", by=live_floor.pit).shoe.cards_dealt
    expect(page.locator("progress")).to_have_attribute("value", str(dealt))
    assert (poll(with_rules=False), poll(with_rules=False)) == (200, 304)

    on_its_way = []
    page.route("**/entries", lambda route: on_its_way.append((route, route.fetch())), times=1)
    with page.expect_request("**/entries"):
        tablet.tap("stand")
    wait_for(lambda: page.wait_for_timeout(20) or on_its_way)
    assert (live_floor.table().round.step, poll(with_rules=True)) == (4, 304)
    route, answer = on_its_way[0]
    route.fulfill(response=answer)
    tablet.sent()

    seats.sit("BJ1", 2, by=live_floor.pit, description="Red hat")
    assert poll(with_rules=True) == 200
    expect(tablet.seat(2)).to_contain_text("Red hat")
