// The keys beside and under the card pad. Each keeps its place for good, and is dimmed when it cannot be used.

import { el, fill } from "../pitbook/dom.js";
import { buyInSheet } from "./buy-ins.js";
import { callPit, menu } from "./menu.js";
import { cardKeys, dimCards } from "./pad.js";
import { isCurrent } from "./queue.js";
import { forLessSheet } from "./seat.js";
import { changeShoe, cutCard } from "./shoes.js";
import { canDeal, deal } from "./stakes.js";
import { live, state } from "./store.js";
import { allows, allowsCard, burn, capital, enter, enterCard, isKeying, mayBeOpen, notNow } from "./taps.js";

const word = (move) => state.table.keys.words[move];
const betweenRounds = () => !isCurrent() || state.round?.status !== "open";
const mayBet = () => canDeal() && (betweenRounds() || Boolean(state.draft && !state.round.play));
const control = (name, key, label, able, press) => ({ name, key, label, able, press });

function move(name, key) {
  const label = () => capital(word(name) ?? name);
  const able = () => Boolean(word(name)) && allows(word(name));
  return control(name, key, label, able, () => enter(word(name)));
}

function step(name, key, label) {
  const able = () => !state.table.player_banks && allows(name);
  return control(name, key, label, able, () => enter(name, label()));
}

function mayRaiseForLess() {
  const double = state.table.keys.raises_for_less && word("double") && allows(word("double"));
  return Boolean(double || state.round?.prompt?.legal.some((entry) => entry.startsWith("insure:")));
}

function mayUndo() {
  return !isCurrent() || Boolean(state.round?.play && ["open", "settled"].includes(state.round.status));
}

const PLACES = {
  decisions: [
    move("hit", "h"),
    move("stand", "s"),
    move("double", "d"),
    move("split", "p"),
    step("close", "n", () => "No more offers"),
    step("clear", "c", () => `No ${state.table.keys.natural}`),
    move("surrender", "r"),
    control("less", "l", "For less", mayRaiseForLess, forLessSheet),
  ],
  acts: [
    control("deal", "=", () => (state.draft || !state.round ? "Deal" : "Same bets"), mayBet, deal),
    control("twice", "x2", "Bets ×2", () => canDeal() && betweenRounds(), deal.bind(null, 2)),
    control("thrice", "x3", "Bets ×3", () => canDeal() && betweenRounds(), deal.bind(null, 3)),
    control("buy-in", "i", "Buy-in", true, buyInSheet),
    control("burn", "b", "Burn", true, burn),
    control("cut", "o", "Cut card", () => Boolean(state.table.shoe?.cut_card), cutCard),
    control("shoe", "w", "New shoe", () => !isCurrent() || !mayBeOpen(), changeShoe),
    control("undo", "u", "Undo", mayUndo, () => enter("undo")),
  ],
  corner: [control("call", "!", "Call pit", true, callPit), control("menu", "m", "More", true, menu)],
};

const now = (value) => (typeof value === "function" ? value() : value);
const inUse = () => (isKeying() ? Object.values(PLACES).flat() : PLACES.corner);

export function buildControls() {
  fill(document.getElementById("cards"), cardKeys(enterCard));
  document.getElementById("pays").addEventListener("click", () => notNow("That tap"));
  for (const [place, controls] of Object.entries(PLACES)) {
    for (const one of controls) {
      one.button = el("button", { type: "button", "data-key": one.name, onclick: () => press(one) });
      document.getElementById(place).append(one.button);
    }
  }
}

export function drawControls() {
  if (isKeying()) dimCards(document.getElementById("cards"), allowsCard, live.rank);
  for (const { button, label, able } of inUse()) {
    if (button.textContent !== now(label)) button.textContent = now(label);
    button.ariaDisabled = !now(able);
  }
  // Stand says whose it would be, against a tap made out of habit.
  const seat = isCurrent() && state.round?.next?.expect === "decision" && state.round.next.seat;
  PLACES.decisions[1].button.dataset.whose = seat ? `seat ${seat}` : "";
  PLACES.acts[5].button.ariaPressed = Boolean(state.table.shoe?.cut_card_out);
  PLACES.acts[6].button.classList.toggle("primary", Boolean(state.table.shoe?.spent));
}

/** Presses the control that these keystrokes stand for, and says whether there is one. */
export function pressKeys(keys) {
  const found = inUse().find(({ key }) => key === keys);
  if (found) press(found);
  return Boolean(found);
}

function press({ able, label, press }) {
  if (now(able)) press();
  else notNow(now(label));
}
