// Logging that the table's cards were replaced by fresh decks, and saying when that is overdue.

import { el } from "../pitbook/dom.js";
import { add, addAct } from "./queue.js";
import { form, sheet } from "./sheet.js";
import { FRESH_CARDS, shoeNow } from "./shoes.js";
import { state, tell } from "./store.js";
import { isKeying } from "./taps.js";
import { inTurn } from "./turns.js";
import { view } from "./view.js";

const isAtTheCut = () => isKeying() && shoeNow().spent;

/** One tap after the cut card, in place of New shoe. At any other time the dealer confirms it. */
export function freshCards() {
  inTurn(() => {
    if (isKeying() && view.known && view.round?.status === "open") tell("Finish the round first.", "bad");
    else if (isAtTheCut()) add(FRESH_CARDS);
    else confirmSheet();
  });
}

function confirmSheet() {
  const seen = { changes: String(state.table.cards.changes) };
  const log = () => addAct(FRESH_CARDS.label, "card-changes", { seen });
  const shoe = state.table.shoe ? " If this shoe has been dealt from, a new one starts." : "";
  const text = el("p", {}, `The log will say that you put fresh decks on the table.${shoe}`);
  sheet(FRESH_CARDS.label, form([text], { "The cards are changed": log }));
}

export const changesCards = ({ path, body }) => path === "card-changes" || Boolean(body?.fresh_cards);

export function cardsNotice() {
  if (!state.table.cards?.overdue || state.queue.some(changesCards)) return undefined;
  const text = isAtTheCut()
    ? "Cut card is out. Change the cards after this round."
    : "The cards are due to be changed.";
  return { tone: "warn", text, button: FRESH_CARDS.label, press: freshCards };
}
