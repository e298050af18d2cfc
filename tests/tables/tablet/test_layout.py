"""At each size nothing scrolls, and every target is big enough and stays where it is."""

from tests.tables.tablet.driver import SIZES, Tablet

MEASURE = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const keys = [...document.querySelectorAll("[data-card], [data-key], button[data-seat]")];
  const boxes = keys.map((key) => key.getBoundingClientRect()).map(({ x, y, width, height }) => [x, y, width, height]);
  const pays = document.getElementById("pays");
  return { page: [scrollWidth, scrollHeight], boxes, paysScroll: pays.scrollHeight > pays.clientHeight };
}"""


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
