// The top line: the table, the shoe, and the one notice that matters most.

import { el } from "../pitbook/dom.js";
import { prose } from "../pitbook/wording.js";
import { approvalSheet } from "./counts.js";
import { button, counted, redraw } from "./draw.js";
import { cardsNotice } from "./fresh-cards.js";
import { lookBackNotice } from "./look-back.js";
import { shown, sign } from "./money.js";
import { notDoneNotice } from "./not-done.js";
import { reliefNotice } from "./relief.js";
import { shoeNow } from "./shoes.js";
import { slipSheet } from "./slips.js";
import { isSaved, live, markRead, state } from "./store.js";
import { capital, isKeying } from "./taps.js";
import { view } from "./view.js";

const LONG_OUTAGE_MS = 60_000;
const LAST_ROUND = { tone: "warn", text: "Cut card is out. This is the shoe's last round." };
const CANNOT_SAVE = { tone: "bad", text: "This device cannot save taps. Do not reload the page." };

export function drawHeader() {
  const { code, limits, shoe, dealer, fee, player_banks } = state.table;
  const terms = `${shown(limits.min_bet)}–${shown(limits.max_bet)}${player_banks && sign(fee) ? `, fee ${shown(fee)}` : ""}`;
  redraw(document.getElementById("heading"), [code, terms, dealer], () => [
    el("h1", {}, code),
    el("p", {}, el("b", {}, terms), el("span", {}, dealer?.name)),
  ]);
  const number = view.round?.number;
  redraw(document.getElementById("shoe"), [shoe, number, isKeying()], () => isKeying() && shoeView(shoe, number));
  const notice = mostPressing() ?? {};
  const element = document.getElementById("notice");
  element.dataset.tone = notice.tone ?? "";
  redraw(element, notice, () => [
    el("span", {}, prose(notice.text ?? "")),
    notice.button && button(notice.button, notice.press),
  ]);
}

function shoeView(shoe, round) {
  if (!shoe) return "No shoe";
  const depth = { max: shoe.cut_card, value: shoe.cards_dealt, "aria-label": "Cards dealt, up to the cut card" };
  return [round ? `Round ${round}` : `Shoe ${shoe.number}`, shoe.cut_card && el("progress", depth)];
}

function mostPressing() {
  const { approvals, slips } = state.table;
  if (live.told?.tone === "bad" && !state.table.paying) return live.told;
  if (live.cutOffAt) return live.unsaved ? CANNOT_SAVE : { tone: "warn", text: outage() };
  if (state.table.paying) return reliefNotice();
  const toSeeTo = notDoneNotice() ?? lookBackNotice();
  if (toSeeTo) return toSeeTo;
  const toSign = approvals.find(({ mine, outcome }) => !mine && outcome === "pending");
  if (toSign) return { tone: "warn", text: toSign.summary, button: "Sign", press: () => approvalSheet(toSign) };
  const slip = slips.find(({ status, dealer_signed }) => status === "issued" && !dealer_signed);
  if (slip) {
    const text = `${capital(slip.kind)} of ${shown(slip.amount)}, slip ${slip.number}`;
    return { tone: "warn", text, button: "Sign", press: () => slipSheet(slip) };
  }
  const no = approvals.find(({ id, mine, outcome }) => mine && outcome === "declined" && !state.read.includes(id));
  if (no) {
    const press = () => markRead(no.id);
    return { tone: "bad", text: `Declined: ${no.summary} ${no.answer}`, button: "OK", press };
  }
  if (live.unsaved) return CANNOT_SAVE; // it may last all day, and must not hide what has a button
  if (shoeNow().spent && isKeying()) return cardsNotice() ?? LAST_ROUND;
  const asked = approvals.find(({ mine, status }) => mine && status === "pending");
  if (!asked) return live.told ?? reliefNotice() ?? cardsNotice();
  const text = `${asked.outcome === "lapsed" ? "Lapsed" : "Asked"}: ${asked.summary}`;
  return { tone: "note", text, button: "View", press: () => approvalSheet(asked) };
}

function outage() {
  const saved = `${counted(state.queue.filter(isSaved).length, "tap")} saved here`;
  if (Date.now() - live.cutOffAt < LONG_OUTAGE_MS) return `No connection. Keep dealing: ${saved}.`;
  const advice = view.aided && view.known ? "Keep dealing, and tell a pit boss" : "Ask a pit boss to suspend entry";
  return `Still no connection, ${saved}. ${advice}.`;
}
