"""One-seat rounds of Blackjack a second: the rules service beside the PyPI package blackjack21.

Both sides use six decks, reshuffled at 75 %, and a player who hits below 17. blackjack21 deals, plays and
gives each hand's result. The rules service is handed such rounds as text: it checks every entry, the
copies of every card too, and gives each round's settlement lines and net. Reading the rule set and the
bets is not timed, nor is building blackjack21's table. The sides take turns in one process, timed by CPU
time, and each one's best turn counts. The target is a ratio of at least 1.
"""

import random
import time

from blackjack21 import DEFAULT_SUITS, Deck, GameState, Table, shoe_reset_hook

import payouts

ROUNDS, TURNS = 5000, 9
RULES = payouts.read_rules({"game": "blackjack"})
BETS = payouts.read_bets([{"seat": 1, "main": "10"}], RULES)


def written_rounds():
    chance, shoe = random.Random(1), []
    for _ in range(ROUNDS):
        if len(shoe) < RULES.size // 4:
            shoe = chance.sample(RULES.pack * RULES.decks, RULES.size)
        round_, held = payouts.play(RULES, BETS), []
        while step := round_.next:
            held += [shoe.pop() for _ in range(round_.face_down_due - len(held))]
            if step.expect == "decision":
                round_.enter("hit" if round_.hands[0].total < 17 else "stand")
            elif step.expect == "offers":
                round_.enter("close")
            elif step.expect == "peek":
                round_.enter(*round_.peek_entries(held))
            else:
                round_.enter(held.pop() if step.turns else shoe.pop())
        yield " ".join(round_.entries)


def settle(rounds):
    return [payouts.play(RULES, BETS, text.split()).net[1] for text in rounds]


def play_theirs(table):
    results = []
    for _ in range(ROUNDS):
        table.start_game()
        while table.state == GameState.PLAYERS_TURN:
            if table.current_hand.total < 17:
                table.hit()
            else:
                table.stand()
        results.append(table[0].hands[0].result)
    return results


def rate(work, subject):
    start = time.process_time()
    done = len(work(subject))
    return done / (time.process_time() - start)


def main():
    rounds = list(written_rounds())
    deck = Deck(DEFAULT_SUITS, count=6)
    table = Table([("Seat 1", 10)], deck, hit_soft_17=True, on_round_reset=shoe_reset_hook(deck))
    turns = [(rate(settle, rounds), rate(play_theirs, table)) for _ in range(TURNS)]
    ours, theirs = map(max, zip(*turns, strict=True))
    print(f"payouts      {ours:8,.0f} rounds a second")
    print(f"blackjack21  {theirs:8,.0f} rounds a second")
    print(f"ratio        {ours / theirs:8.2f}")


if __name__ == "__main__":
    main()
