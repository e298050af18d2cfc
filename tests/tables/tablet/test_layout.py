"""At each size nothing scrolls, and every target is big enough and stays where it is."""

from dataclasses import replace
from itertools import combinations, cycle

from playwright.sync_api import expect

from payouts import GAMES, SIDE_BETS
from payouts.games.blackjack import Blackjack
from tables.actions import shoes
from tests.hand import click
from tests.made_up import PRESS
from tests.tables.reading_shoe import other_table
from tests.tables.tablet.driver import SIZES, Tablet
from tests.tables.test_large_amounts import BET, RULES

MEASURE = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const keys = [...document.querySelectorAll("[data-card], [data-key], button[data-seat]")];
  const boxes = keys.map((key) => key.getBoundingClientRect()).map(({ x, y, width, height }) => [x, y, width, height]);
  const pays = document.getElementById("pays");
  return { page: [scrollWidth, scrollHeight], boxes, paysScroll: pays.scrollHeight > pays.clientHeight };
}"""

# Each piece of a seat's or the pays' text that is too small, cut off, out of its box, or under or over something else.
ILLEGIBLE = """async (within) => {
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  // It fires just before a paint. Earlier in that frame, fit.js may not yet have had its turn at a fresh drawing.
  await new Promise((aboutToPaint) => new ResizeObserver(aboutToPaint).observe(document.body));
  const faults = [];
  const holds = (outer, inner) => ["left", "top"].every((side) => outer[side] <= inner[side] + 1.5)
    && ["right", "bottom"].every((side) => outer[side] >= inner[side] - 1.5);
  const house = [...document.querySelectorAll("#house .card, #house .total")];
  for (const box of document.querySelectorAll(within)) {
    const say = (part, fault) => faults.push(`Seat ${box.dataset.seat}, ${part.textContent}: ${fault}`);
    const all = [...box.querySelectorAll("h2, .who b, .line, .earlier, .card, .total, .stakes > *, .due")];
    const parts = all.filter((part) => part.checkVisibility());
    for (const part of all) if (part.matches(".line, .earlier") && !parts.includes(part)) say(part, "hidden");
    for (const [at, part] of parts.entries()) {
      const own = part.getBoundingClientRect();
      const frames = [box, box.closest("section")].map((frame) => frame.getBoundingClientRect());
      if (!frames.every((frame) => holds(frame, own)) || part.scrollWidth > part.clientWidth) say(part, "cut off");
      const least = part.matches(".card, #pays *") ? 12 : 11;
      const sizes = [part, ...part.children].map((text) => Number.parseFloat(getComputedStyle(text).fontSize));
      if (Math.min(...sizes) < least || (part.matches(".card") && own.width < 20)) say(part, "too small");
      for (const other of [...parts.slice(at + 1), ...(box.matches(".seat") ? house : [])]) {
        const { left, right, top, bottom } = other.getBoundingClientRect();
        const across = Math.min(right, own.right) - Math.max(left, own.left);
        const down = Math.min(bottom, own.bottom) - Math.max(top, own.top);
        if (across > 1 && down > 1) say(part, `overlaps ${other.textContent}`);
      }
    }
  }
  return faults;
}"""
# An element's text, as the lines that it is drawn on.
LINES = """(element) => {
  const lines = new Map();
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const [at, letter] of [...texts.currentNode.data].entries()) {
      const range = new Range();
      range.setStart(texts.currentNode, at);
      range.setEnd(texts.currentNode, at + 1);
      const { top } = range.getBoundingClientRect();
      lines.set(top, (lines.get(top) ?? "") + letter);
    }
  }
  return [...lines.values()];
}"""
RIDERS = [{"kind": "tip", "amount": "5"}, {"kind": "bystander", "amount": "35"}, {"kind": "coupon", "amount": "10"}]


def test_a_nine_seat_table_at_the_four_sizes(live_floor, screens):
    live_floor.add_table("BJ9", {"game": "blackjack", "side_bets": {"21+3": "classic"}}, seat_count=9)
    live_floor.open("BJ9", live_floor.dealer2)
    bets = [{"seat": seat, "main": "135", "side": {"21+3": "5"}} for seat in range(1, 10)]
    live_floor.deal("", bets, "BJ9")
    tablet = Tablet.paired(screens, live_floor, "BJ9", "dealer2")

    def measure():
        found = {}
        for width, height in SIZES:
            tablet.page.set_viewport_size({"width": width, "height": height})
            found[width, height] = tablet.page.evaluate(MEASURE)
        return found

    first = measure()
    for (width, height), found in first.items():
        assert (found["page"], len(found["boxes"])) == ([width, height], 53 + 18 + 9)
        for x, y, wide, high in found["boxes"]:
            assert min(wide, high) >= 44
            assert 0 <= x <= width - wide
            assert 0 <= y <= height - high

    deal = "8S TS TS TH TH TD TD TC TC 6S 8S KS KS KH KH KD KD KC KC"
    for play in (f"{deal} split 8H split 8D split 2C hit 2D hit 2H", f"{'stand QS ' * 3}{'stand ' * 9}QH QD"):
        tablet.play(play)
        assert measure() == first
    assert live_floor.table("BJ9").round.status == "settled"


def test_the_fullest_rounds_can_be_read_at_the_four_sizes(live_floor, screens):
    rules = {"game": "blackjack", "decks": 8, "side_bets": {"21+3": "classic"}}
    live_floor.add_table("BJ9", rules, seat_count=9, max_bet=2000_00)
    live_floor.open("BJ9", live_floor.dealer2)
    tablet = Tablet.paired(screens, live_floor, "BJ9", "dealer2")

    def is_legible(within):
        for width, height in SIZES:
            tablet.page.set_viewport_size({"width": width, "height": height})
            faults = tablet.page.evaluate(ILLEGIBLE, within)
            assert faults == [], (width, height)

    for splitting, stake in ([4, 9], "1135"), (range(1, 10), "135"):
        bets = [
            {"seat": seat, "main": stake, "side": {"21+3": "5"}, "riders": RIDERS if seat in splitting else []}
            for seat in range(1, 10)
        ]
        live_floor.deal(up_to_the_last_hand(splitting), bets, "BJ9")
        expect(tablet.prompt).to_contain_text("Seat 9, hand 4")
        is_legible(".seat")
        expect(tablet.seat(9).locator("[data-state=playing] .card:visible")).to_have_count(5)
        tablet.play("stand 2H 3H TD 6D")
        expect(tablet.pays).to_contain_text(f"Pay {int(stake):,}")
        is_legible("#pays li, .seat")
        shoes.change_shoe("BJ9", by=live_floor.dealer_at("BJ9"), reason="A fresh one")


def test_a_long_amount_breaks_only_after_a_comma(live_floor, screens):
    other_table(live_floor, RULES, max_bet=BET, max_side=BET)
    bets = [{"seat": 1, "main": "100000000", "side": {"21+3": "100000000"}}, {"seat": 2, "main": "1500000"}]
    live_floor.deal("TS TH 9S QS KH stand stand 9C", bets, "T2")
    tablet = Tablet.by_session(screens, "dealer-T2", reduced_motion="reduce", viewport={"width": 768, "height": 1024})
    expect(tablet.seat(1).locator(".due")).to_have_text("+1,000,100,000,000")
    assert tablet.page.evaluate(ILLEGIBLE, "#pays li, .seat") == []
    assert [line[-1] for line in tablet.seat(1).locator(".due").evaluate(LINES)] == [",", "0"]
    assert tablet.seat(2).locator(".due").evaluate(LINES) == ["+1,500,000"]
    assert tablet.seat(2).locator(".stake").evaluate(LINES) == ["1,500,000"]


def up_to_the_last_hand(splitting):
    """All insure. These seats split to four hands. Odd ones bust the first, and seat 9's last has five cards."""
    suits = cycle("SHDC")
    ranks = dict(enumerate("887799662", start=1))
    play = [*ranks.values(), "A", *ranks.values(), *(f"insure:{seat}" for seat in ranks), "close", "clear"]
    for seat, rank in ranks.items():
        if seat not in splitting:
            play += ["stand"]
            continue
        play += ["split", rank, "split", rank, "split", "K", *(["hit", "Q"] if seat % 2 else ["stand"])]
        play += ["Q", "stand", "J", "stand", "3"] if seat == 9 else ["Q", "stand", "J", "stand", "J", "stand"]
    play += ["hit", "3", "hit", "4", "hit", "4"]
    return " ".join(entry + next(suits) if len(entry) == 1 else entry for entry in play)


def test_seven_seats_with_three_side_bets_each_at_the_four_sizes(live_floor, screens):
    offered = dict.fromkeys(SIDE_BETS, "classic")
    other_table(live_floor, {"game": "spanish_21", "side_bets": offered}, side_limits={"top_3": {"max": 7_00}})
    side = {"perfect_pairs": "15", "match_the_dealer": "5", "buster": "10"}
    live_floor.deal("", [{"seat": seat, "main": "135", "side": side} for seat in range(1, 8)], "T2")
    tablet = Tablet.by_session(screens, "dealer-T2", reduced_motion="reduce")
    page = tablet.page

    def at_each_size():
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(ILLEGIBLE, "#pays li, .seat") == [], (width, height)
            found = page.evaluate(MEASURE)
            assert (found["page"], found["paysScroll"]) == ([width, height], False)
            assert [pair for pair in combinations(found["boxes"], 2) if overlap(*pair)] == []
            assert min(min(wide, high) for _, _, wide, high in found["boxes"]) >= 44
            yield

    for _ in at_each_size():
        expect(page.locator(".stakes small:visible")).to_have_count(21)
        click(tablet.seat(4))
        for bet in "Bet", *(bet.title for bet in SIDE_BETS.values()):
            amounts = tablet.sheet.get_by_role("group", name=bet, exact=True).locator(".amount")
            expect(amounts.last).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")
    tablet.bet(4, 7, on="Top 3")
    tablet.touch(tablet.seat(4))
    expect(tablet.sheet.get_by_role("group", name="Top 3").locator(".amount")).to_have_text(list("123457"))
    tablet.press("None", tablet.sheet.get_by_role("group", name="Top 3"))
    tablet.sent()
    assert tablet.taps == 4

    pairs = "8S 8H 8D 8C AS 9S 9H"
    insure = " ".join(f"insure:{seat}" for seat in range(1, 8))
    hands = "split KS stand KS stand split 3S double 9D stand KH stand split QS stand QH stand stand"
    live_floor.enter(f"{pairs} AH {pairs} {insure} close clear {hands} split 7S stand 7H stand stand stand", "T2")
    expect(tablet.prompt).to_contain_text("Turn the hole card")
    for _ in at_each_size():
        expect(page.locator(".stakes .waits:visible")).to_have_text(["Buster: 10 waits"] * 7)
    live_floor.enter("5D KD QD", "T2")
    expect(tablet.pays).to_be_visible()
    list(at_each_size())

    live_floor.deal(live_floor.table("T2").round.play, live_floor.table("T2").round.bets, "T2")
    expect(tablet.pays.locator(".line")).to_have_count(11 + 21 + 7)  # none was on the screen earlier
    list(at_each_size())


def test_a_game_of_nine_moves_has_a_place_for_each(live_floor, screens, monkeypatch):
    class Busy(Blackjack):
        game = "busy"
        moves = (*Blackjack.moves, *(replace(PRESS, name=word, word=word) for word in ("add", "lift", "more", "up")))

    monkeypatch.setitem(GAMES, Busy.game, Busy)
    live_floor.add_table("BU1", {"game": "busy"})
    live_floor.open("BU1", live_floor.dealer2)
    page = Tablet.by_session(screens, "dealer2").page
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        boxes = page.evaluate(MEASURE)["boxes"]
        assert len(boxes) == 53 + 22 + 7
        assert [pair for pair in combinations(boxes, 2) if overlap(*pair)] == []
        assert min(min(wide, high) for _, _, wide, high in boxes) >= 44


def overlap(one, other):
    x, y, wide, high = one
    other_x, other_y, other_wide, other_high = other
    return -other_wide < other_x - x < wide and -other_high < other_y - y < high
