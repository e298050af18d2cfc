// The bar that says what comes next, and the tape of the latest taps.

import { el } from "../pitbook/dom.js";
import { cardText, cardView, isCard } from "./cards.js";
import { button, counted, redraw } from "./draw.js";
import { isCurrent } from "./queue.js";
import { burnPrompt } from "./reader.js";
import { betsOnACard, canDeal, nextStakes, roundInView, setBanker } from "./stakes.js";
import { live, state } from "./store.js";
import { capital, enter, isKeying, stopShowing } from "./taps.js";

const TAPE = 12;
const ENDINGS = { bust: "is bust", trick: "has five cards", doubled: "doubled, and has", stood: "is done on" };
const OVER = { void: "is void. Stakes go back", closed: "is closed as paid", abandoned: "was left unfinished" };

export function drawPrompt() {
  const said = isKeying() ? whatNext() : { text: whyIdle() };
  const element = document.getElementById("prompt");
  document.getElementById("bar").dataset.ended = said.ended?.state ?? "";
  redraw(element, said, () => [
    said.ended && el("strong", { class: "ended" }, ending(said.ended)),
    el("strong", {}, said.text),
    said.hint && el("span", { class: "soft" }, said.hint),
    said.button && button(said.button, said.press),
  ]);
  const entered = isKeying() ? (roundInView()?.play.split(" ").filter(Boolean) ?? []) : [];
  const taps = [
    ...entered.map((entry) => ({ card: isCard(entry) && entry, label: inWords(entry) })),
    ...state.queue.map(({ kind, card, label }) => ({ card: kind === "card" && card, label, pending: true })),
  ].slice(-TAPE);
  redraw(document.getElementById("tape"), taps, () => taps.reverse().map(tapView));
}

function whatNext() {
  const round = roundInView();
  if (live.rank) return { text: { ".": "Which seat?", X: "Bets × 2 or 3?" }[live.rank] ?? "Which suit? S, H, D or C" };
  if (state.showing) return { text: `Tap seat ${state.showing.seat}'s cards`, button: "Done", press: stopShowing };
  if (!isCurrent() && (live.cutOffAt || state.queue.length > 1)) {
    return { text: "Keep going", hint: `${counted(state.queue.length, "tap")} saved` };
  }
  if (burnPrompt()) return burnPrompt();
  if (!round?.prompt) return betweenRounds(round);
  const { text, cards } = round.prompt;
  const said = { text, ended: state.news?.ended };
  if (betsOnACard() && round.hands.every((hand) => hand.cards.length)) {
    return { text: "Bets, please", hint: "Tap a seat to change its bet, then deal on" };
  }
  if (round.next.expect === "offers") return { ...said, hint: "Tap each seat that takes it" };
  if (round.next.expect === "show") return { ...said, hint: "Tap them in the order dealt" };
  if (round.next.expect !== "card" || cards.length) return said;
  return { ...said, button: "Discards are shuffled", press: () => enter("reshuffle") };
}

function betweenRounds(round) {
  const { banker } = nextStakes();
  if (round?.next_banker && round.next_banker !== round.banker && banker === round.next_banker) {
    return { text: `The bank passes to seat ${banker}`, button: "Declined", press: () => setBanker(round.banker) };
  }
  if (state.table.shoe?.spent) return { text: "Cut card is out", hint: "Shuffle, then tap New shoe" };
  if (state.table.player_banks && !banker) return { text: "Who banks?", hint: "Tap the seat" };
  if (!canDeal() || !round) return { text: "Bets, please", hint: "Tap a seat, then its bet" };
  if (state.draft) return { text: "Bets, please", hint: "Tap Deal when they are right" };
  if (round.status in OVER) return { text: `Round ${round.number} ${OVER[round.status]}` };
  return {
    text: round.paid ? `Round ${round.number} is put right` : "Pay and take",
    hint: !banker && "From the right",
  };
}

function whyIdle() {
  const { code, status, suspended } = state.table;
  if (status !== "open") return `${code} is ${status}`;
  return suspended ? "Entry is suspended. Deal on, and key only the money" : "Tap a seat to seat a player";
}

function ending({ seat, state: standing, total }) {
  if (standing === "bust" || standing === "trick") return `Seat ${seat} ${ENDINGS[standing]}`;
  return standing in ENDINGS ? `Seat ${seat} ${ENDINGS[standing]} ${total}` : `Seat ${seat} has ${standing}`;
}

function inWords(entry) {
  const [word, ...rest] = entry.split(":");
  return [capital(word), ...rest.map((part) => (isCard(part) ? cardText(part) : part))].join(" ");
}

function tapView({ card, label, pending }) {
  return el("li", { class: pending && "pending" }, card ? cardView(card) : label);
}
