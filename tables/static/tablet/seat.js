// A tap on a seat: its bet, its offers, and what else can be done there.

import { el } from "../pitbook/dom.js";
import { betting } from "./betting.js";
import { buyInSheet } from "./buy-ins.js";
import { pitMark } from "./finding.js";
import { seatMarkersSheet } from "./markers.js";
import { shown, typed } from "./money.js";
import { add } from "./queue.js";
import { turnCards } from "./reader.js";
import { isReading } from "./reading.js";
import { seatingChoices } from "./seating.js";
import { amountField, choice, form, group, sheet } from "./sheet.js";
import { nextStakes, setBanker, takesBets } from "./stakes.js";
import { state } from "./store.js";
import { allows, capital, enter, isKeying, mayBeOpen, offersFor, startShowing, stopShowing, unseenAt } from "./taps.js";
import { view } from "./view.js";

const OFFERS = { insure: "Insure", even: "Even money", surrender: "Surrender" };

export function tapSeat(seat) {
  const offers = offersFor(seat);
  if (state.table.status !== "open") return;
  if (!isKeying()) seatSheet(seat, []);
  else if (offers.join() === `insure:${seat}`) takeOffer("insure", seat);
  else if (state.table.player_banks && !nextStakes().banker) setBanker(seat);
  else if (!offers.length && showsAtOnce(seat)) startShowing(seat);
  else {
    stopShowing();
    seatSheet(seat, [!offers.length && betting(seat), mayBeOpen() && inRound(seat)]);
  }
}

/** A reader knows the cards, so a stray touch must not turn them. */
function showsAtOnce(seat) {
  return unseenAt(seat) && state.showing?.seat !== seat && !readerShows() && !takesBets();
}

const readerShows = () => isReading() && !state.table.reader.stop?.remedies.includes("key");

function seatSheet(seat, parts) {
  const { player, barred } = state.table.seats[seat - 1];
  const buyIn = choice("Buy-in", () => buyInSheet(seat));
  const dialog = sheet(
    `Seat ${seat}${player ? `: ${player.name}` : ""}`,
    barred && el("p", {}, pitMark(), " Ask a pit boss before you take this seat's next bet."),
    parts,
    group("Player", buyIn, player && choice("Markers", () => seatMarkersSheet(seat)), seatingChoices(seat)),
  );
  dialog.addEventListener("keydown", ({ key, target }) => {
    if (/^\d$/.test(key) && !target.matches("input")) dialog.querySelector("[name=main]")?.focus();
  });
}

function inRound(seat) {
  const offered = state.table.player_banks ? [] : Object.keys(OFFERS).filter((word) => allows(`${word}:${seat}`));
  const hands = view.round?.hands.filter((hand) => hand.seat === seat) ?? [];
  const dead = (hand, label) => choice(label, () => markDead(seat, hand));
  if (view.known && !hands.length) return null;
  return group(
    "This round",
    offered.map((word) => choice(OFFERS[word], () => takeOffer(word, seat))),
    (!view.known || unseenAt(seat) > 0) && choice("Show cards", () => (readerShows() ? turnCards : startShowing)(seat)),
    hands.length > 1 ? hands.map(({ index }) => dead(index, `Hand ${index} is dead`)) : dead(null, "Dead hand"),
  );
}

function takeOffer(word, seat) {
  enter(`${word}:${seat}`, `${OFFERS[word]} ${seat}`);
}

export function markDead(seat, hand) {
  const stop = { code: "approval_needed", detail: "Its stakes go back. A pit boss approves that." };
  const entry = hand ? `dead:${seat}:${hand}` : `dead:${seat}`;
  add({ kind: "entry", entry, label: `Dead hand, seat ${seat}`, needsApproval: true, stop });
}

export function forLessSheet() {
  const { keys, seats, player_banks } = state.table;
  const raises = keys.moves.filter(({ word, for_less }) => for_less && allows(word));
  const less = (entry, label) => [
    label,
    ({ amount }) => enter(`${entry}:${typed(amount)}`, `${label} for ${shown(typed(amount))}`),
  ];
  const insuring = player_banks ? [] : seats.filter(({ number }) => allows(`insure:${number}`));
  const actions = [
    ...raises.map(({ word }) => less(word, capital(word))),
    ...insuring.map(({ number }) => less(`insure:${number}`, `Insure ${number}`)),
  ];
  sheet("For less", form([amountField("Amount", "amount")], Object.fromEntries(actions)));
}
