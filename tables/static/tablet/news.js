// What one reply changed: the bets that it decided, and a hand that a card ended without its player's word.

const IN_PLAY = ["waiting", "playing"];

export const lineName = ({ seat, hand, bet }) => `${seat} ${hand} ${bet}`;

export function newsBetween(before, after) {
  if (before?.number !== after.number) return null;
  const decided = before.lines.map(lineName);
  const ended = after.hands.find((hand) => {
    const was = before.hands.find(({ seat, index }) => seat === hand.seat && index === hand.index);
    const drew = was && seen(hand) > seen(was) && IN_PLAY.includes(was.state);
    return hand.seat && drew && !IN_PLAY.includes(hand.state);
  });
  return { lines: after.lines.map(lineName).filter((name) => !decided.includes(name)), ended };
}

const seen = (hand) => hand.cards.filter((card) => card !== "??").length;
