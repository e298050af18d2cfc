// The cut card, a new shoe, and cards that are out of the ordinary.

import { el } from "../pitbook/dom.js";
import { typedCount } from "../pitbook/typed.js";
import { cardText } from "./cards.js";
import { cardKeys, dimCards, keepPack } from "./pad.js";
import { add, addAct } from "./queue.js";
import { choice, closeSheet, field, form, row, sheet } from "./sheet.js";
import { state } from "./store.js";
import { burn } from "./taps.js";

export const NEW_SHOE = { kind: "act", label: "New shoe", path: "shoes", body: {} };
export const FRESH_CARDS = { ...NEW_SHOE, label: "Fresh cards", body: { fresh_cards: true } };
const REASONS = ["Damaged card", "Cards dropped", "Table is empty", "Pit boss's order"];

/** The shoe, once the waiting taps are counted. One that is `spent` must be changed before the next round. */
export function shoeNow() {
  const { shoe } = state.table;
  const taps = state.queue.filter(({ path, stop }) => ["cut-card", "shoes"].includes(path) && !stop);
  const cutCardIsOut = Boolean(taps.length ? taps.at(-1).body.out : shoe?.cut_card_out);
  const ranOut = Boolean(shoe?.spent && !shoe.cut_card_out) && !taps.some(({ path }) => path === "shoes");
  return { cutCardIsOut, spent: cutCardIsOut || ranOut };
}

export function cutCard() {
  const out = !shoeNow().cutCardIsOut;
  addAct(out ? "Cut card is out" : "Cut card is not out", "cut-card", { out });
}

/** One tap after the cut card. At any other time the dealer is asked why. */
export function changeShoe() {
  if (!state.table.shoe || shoeNow().spent) add(NEW_SHOE);
  else shoeSheet();
}

export function shoeSheet() {
  const number = (text) => (text ? Number(typedCount(text)) : undefined);
  const start = ({ reason, cut, burn }) =>
    add({ ...NEW_SHOE, body: { reason, cut_card: number(cut), burn: number(burn) } });
  const count = { required: false, inputmode: "numeric", maxlength: 5, placeholder: "As usual" };
  const fields = [
    field("Another reason", "reason", { required: false, maxlength: 400 }),
    row(field("Cards before the cut card", "cut", count), field("Cards burned", "burn", count)),
  ];
  sheet(
    "New shoe",
    el(
      "div",
      { class: "buttons" },
      REASONS.map((reason) => choice(reason, () => start({ reason }))),
      state.table.cards && choice(FRESH_CARDS.label, () => add(FRESH_CARDS)),
    ),
    form(fields, { "Change the shoe": start }),
  );
}

export function burnSeenSheet() {
  cardSheet("Which card is burned?", burn);
}

/** For a card that the pad dims because this round alone has every copy of it. */
export function extraCopySheet() {
  const stop = { code: "too_many_copies", detail: "It is one more copy than the shoe should hold." };
  cardSheet("Which card is one too many?", (card) =>
    add({ kind: "card", card, label: cardText(card), extra: true, needsApproval: true, stop }),
  );
}

function cardSheet(title, choose) {
  const inPack = (card) => state.table.keys.pack.includes(card);
  const chosen = (card) => {
    if (!inPack(card)) return;
    closeSheet();
    choose(card);
  };
  const pad = el("div", { class: "card-pad" }, cardKeys(chosen));
  for (const key of pad.children) key.tabIndex = 0;
  dimCards(pad, inPack);
  keepPack(pad, state.table.keys.pack);
  sheet(title, pad);
}
