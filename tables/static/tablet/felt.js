// The table as its dealer sees it: the seats in an arc, and the house's hand in front.

import { el } from "../pitbook/dom.js";
import { cardView, UNSEEN } from "./cards.js";
import { button, redraw, refill } from "./draw.js";
import { extrasOf, extraView, otherBet } from "./extras.js";
import { pitMark } from "./finding.js";
import { startsRound } from "./heard.js";
import { shown, sign, signed } from "./money.js";
import { lineView } from "./pays.js";
import { tapSeat } from "./seat.js";
import { carriedOver, nextStakes, roundInView, takesBets, tappedStakes } from "./stakes.js";
import { state } from "./store.js";
import { capital, isKeying, offersFor } from "./taps.js";
import { inTurn } from "./turns.js";
import { view } from "./view.js";

const QUIET = ["waiting", "playing", "stood", "doubled"];
const STATES = { trick: "Five cards", even_money: "Even money", surrendered: "Surrender" };

export function drawFelt() {
  const { seats } = state.table;
  const arc = document.getElementById("seats");
  const swept = view.unplayed.some(startsRound) && tappedStakes();
  const round = isKeying() && !swept ? roundInView() : null;
  redraw(arc, seats.length, () => seats.map(({ number }) => seatButton(number, seats.length)));
  for (const [place, seat] of seats.entries()) {
    const facts = factsOf(seat, round);
    const element = arc.children[place];
    element.classList.toggle("turn", facts.turn);
    element.classList.toggle("empty", !(seat.player || facts.main || facts.banks || facts.hands.length));
    element.classList.toggle("split", facts.hands.length > 1);
    element.classList.toggle("crowded", facts.hands.length > 2);
    redraw(element, [facts, facts.lines.map(({ amount }) => view.cuts[amount])], () => seatView(facts), refill);
  }
  const house = round?.hands.find((hand) => hand.seat === null);
  const element = document.getElementById("house");
  element.classList.toggle("turn", Boolean(house) && seatInTurn(round) === null);
  redraw(element, [house, state.table.game], () => (house ? handView(house) : el("p", {}, state.table.game)));
}

function seatButton(number, count) {
  const element = button(null, () => inTurn(() => tapSeat(number)), { class: "seat", "data-seat": number });
  const fromMiddle = count > 1 ? (2 * (number - 1)) / (count - 1) - 1 : 0;
  element.style.setProperty("--drop", (fromMiddle ** 2 * Math.min(1, count / 5)).toFixed(3));
  return element;
}

function factsOf({ number, player, barred }, round) {
  const own = ({ seat }) => seat === number;
  const open = round?.status === "open";
  const next = isKeying() ? nextStakes() : { bets: [] };
  // Bets that are in play are shown as they will be settled. The next round's may differ, as may those just paid.
  const stakes = (isKeying() && tappedStakes()) || (open ? round : next);
  const bet = stakes.bets.find(own);
  const nextNote = stakes !== next && !takesBets() && otherBet("Next", next.bets.find(own), bet && carriedOver(bet));
  const played = round?.due && round.bets.find(own);
  const pastNote = played && otherBet("Was", carriedOver(played), bet && carriedOver(bet));
  const stands = !view.unplayed.some((tap) => tap.entry === "undo");
  const lines = open && stands ? round.lines.filter(own) : [];
  const hands = round?.hands.filter(own) ?? [];
  const waiting = open && stands ? round.prompt.waiting.filter(own) : [];
  return {
    number,
    name: player?.name,
    barred,
    main: bet?.main,
    extras: bet ? extrasOf(bet, stakes === round ? { hands, lines, waiting } : {}) : [],
    changed: nextNote || pastNote,
    banks: stakes.banker === number,
    turn: state.showing ? state.showing.seat === number : seatInTurn(round) === number,
    hands,
    lines,
    held: waiting.filter(({ bet }) => bet === "main").map(({ hand }) => hand),
    insured: Boolean(round?.prompt?.insured.includes(number)),
    offered: offersFor(number).length > 0,
    due: stands && round?.due?.[number],
  };
}

function seatInTurn(round) {
  if (!view.known) return view.unplayed[0].stop?.asked?.seat;
  return round?.prompt ? (view.nextTap?.seat ?? round.prompt.seat) : undefined;
}

function seatView({ number, name, barred, main, extras, changed, banks, hands, lines, held, insured, offered, due }) {
  return [
    el("span", { class: "who" }, el("b", {}, `${number}`), barred && pitMark(), el("span", {}, name ?? "")),
    el(
      "span",
      { class: "stakes" },
      banks && el("span", { class: "banker" }, "Bank"),
      main && el("span", { class: "stake" }, figure(shown(main))),
      extras.map(extraView),
      changed && el("small", {}, changed),
      insured && el("small", {}, "Insured"),
    ),
    hands.map((hand) => handView(hand, isRaised(hand))),
    el(
      "span",
      { class: "result" },
      offered && el("span", { class: "offer" }, "Tap to take"),
      lines.map((line) => lineView(line, hands.length > 1, view.cuts)),
      held.map((hand) => el("span", { class: "held" }, hands.length > 1 ? `Hand ${hand} waits` : "The bet waits")),
      due && el("span", { class: `due ${["take", "push", "pay"][sign(due) + 1]}` }, figure(signed(due))),
    ),
  ];
}

/** A long amount is smaller. If it still needs two lines, it breaks after a comma. */
function figure(amount) {
  if (amount.length < "1,000,000".length) return amount;
  const groups = amount.split(",").map((group, index) => [index > 0 && [",", el("wbr")], group]);
  return el("span", { class: "long" }, groups);
}

function isRaised({ seat, stake }) {
  return view.round.bets.some((bet) => bet.seat === seat && bet.main !== stake);
}

function handView({ cards, total, soft, state: standing, stake, face_down }, withStake = false) {
  const all = [...cards, ...Array(face_down).fill(UNSEEN)];
  const stamped = !QUIET.includes(standing);
  const figure = cards.length && total !== null ? `${soft && !stamped ? "soft " : ""}${total}` : "";
  const stamp = standing === "bust" ? `Bust ${figure}` : (STATES[standing] ?? capital(standing));
  return el(
    "span",
    { class: "hand", "data-state": standing },
    el("span", { class: "fan" }, all.map(cardView)),
    el("span", { class: stamped ? "total stamp" : "total" }, stamped ? stamp : figure),
    withStake && el("small", {}, `for ${shown(stake)}`),
  );
}
