"""The tablet asks only for what is new."""

from playwright.sync_api import expect

from tables.actions import reader, seats
from tables.selectors.table import table_view
from tests.services import wait_for
from tests.tables.reading_shoe import ReadingShoe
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


KEEP_THE_TIME = """([{ view }]) => {
    const stoppedAt = performance.now();
    window.later = 0;
    performance.now = () => stoppedAt + window.later;
    Object.defineProperty(view, "aided", { get: () => true, set() {} });
}"""


def vouched_for(tablet):
    """With its clock stopped at a poll and a tap. Only PostgreSQL says how the tag begins, so here that is added."""
    page = tablet.page
    tablet.deal({1: 25, 2: 25, 3: 25, 4: 25})
    page.evaluate(STOP_ITS_OWN_POLLS)
    page.evaluate(KEEP_THE_TIME, [tablet.module("view")])

    def with_the_tags_start(route):
        answer = route.fetch()
        table = page.request.get(route.request.url.partition("/rounds")[0], headers=route.request.headers)
        route.fulfill(response=answer, headers=answer.headers | {"Pitbook-Tag-Start": table.headers["etag"][1:17]})

    page.route("**/entries", with_the_tags_start)
    assert asks_after(tablet, 0)
    tablet.play("2S")
    return tablet


def asks_after(tablet, seconds, *, routine=True):
    page, asked = tablet.page, []
    page.on("request", lambda request: request.url.endswith("/tables/BJ1") and asked.append(request))
    page.evaluate("(seconds) => { window.later += 1000 * seconds }", seconds)
    page.evaluate("([link, routine]) => link.refresh({ routine })", [tablet.module("link"), routine])
    return bool(asked)


def test_a_taps_answer_stands_for_a_poll_for_a_while_if_it_brings_no_news(live_floor, screens):
    tablet = vouched_for(Tablet.paired(screens, live_floor))
    asked = [asks_after(tablet, 1.9), asks_after(tablet, 0, routine=False), asks_after(tablet, 0.2)]
    assert asked == [False, True, True]

    spared = []
    for card in "3S", "4S", "5S", "6S":
        tablet.play(card)
        spared.append(not asks_after(tablet, 1.9))
    assert spared == [True, True, True, False]

    seats.sit("BJ1", 6, by=live_floor.pit, description="Red hat")
    tablet.play("7S")
    assert asks_after(tablet, 0)
    expect(tablet.seat(6)).to_contain_text("Red hat")


def test_a_spell_that_runs_out_while_the_page_is_drawn_does_not_put_the_poll_off(live_floor, screens):
    tablet = vouched_for(Tablet.paired(screens, live_floor))
    page = tablet.page
    assert not asks_after(tablet, 1.999)
    page.evaluate("window.later += 5")
    waits = page.evaluate("({ untilNextPoll }) => [untilNextPoll(), untilNextPoll()]", tablet.module("polls"))
    assert waits == [0, 2000]


def test_beside_a_reader_that_is_set_aside_a_poll_does_not_take_the_round_back(live_floor, screens):
    ReadingShoe(live_floor)
    reader.use_reader("BJ1", by=live_floor.approved, on=False)
    tablet = vouched_for(Tablet.paired(screens, live_floor))
    asked = asks_after(tablet, 1)
    assert (tablet.page.evaluate("({ state }) => state.round.play", tablet.module("store")), asked) == ("2S", True)
