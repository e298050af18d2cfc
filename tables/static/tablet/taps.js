// What each tap in a round does. The rules say what is legal; while the round is not known, anything may be.

import { prose } from "../pitbook/wording.js";
import { cardText, UNSEEN } from "./cards.js";
import { questionAbout, repeatsQuestion } from "./following.js";
import { implyNow } from "./heard.js";
import { add, drop, made, stoppedTap } from "./queue.js";
import { awaitsCard, isDecision } from "./reading.js";
import { change, state, tell } from "./store.js";
import { objectionTo, view } from "./view.js";

export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const isKeying = () => state.table.status === "open" && state.table.enters_hands && !state.table.suspended;
export const mayBeOpen = () => !view.known || view.round?.status === "open";

/** The `legal` words and the `cards` that may be tapped now, or null if that is not known. */
function tappable() {
  const { round, known, nextTap } = view;
  if (!known) return null;
  if (!round?.prompt) return { legal: [], cards: [] };
  const mayImply = implyNow() && ["offers", "peek", "decision"].includes(round.next.expect);
  return mayImply ? nextTap : round.prompt;
}

export function allows(entry) {
  const ahead = awaitsCard(view.round) && view.round.prompt.begun && isDecision(entry) && !entry.includes(":");
  return ahead || (tappable()?.legal.includes(entry) ?? true);
}

export function allowsCard(card) {
  const inPack = state.table.keys.pack.includes(card);
  if (state.showing) return inPack;
  return tappable()?.cards.includes(card) ?? (inPack || card === UNSEEN);
}

export function enter(entry, label = capital(entry)) {
  if (repeatsQuestion(entry)) return;
  state.showing = null;
  add({ kind: "entry", entry, label, stop: questionAbout(entry) });
}

/** A last tap that was refused has entered nothing, so it is that tap which goes. */
export function undo() {
  const last = state.queue.at(-1);
  if (last && last === stoppedTap() && !(last.held || last.mend || last.anyway)) drop(last);
  else enter("undo");
}

/** Whether the round's last entry is a hand's standing by itself. */
export function lastStoodByItself() {
  const { implied = {}, play, status } = view.round ?? {};
  return view.known && status === "open" && implied[play.split(" ").length] === "after";
}

/** An undo that implies nothing takes back that one entry. */
export function giveBack() {
  if (lastStoodByItself()) add({ kind: "entry", entry: "undo", label: "Take back the stand", imply: "" });
}

export function enterCard(card) {
  const { seat, left } = state.showing ?? {};
  const tap = { kind: "card", card, seat, label: cardText(card) };
  if (!allowsCard(card)) return notNow(tap.label, tap);
  if (left) state.showing = left > 1 ? { seat, left: left - 1 } : null;
  add(tap);
}

export function burn(card) {
  add({ kind: "burn", card, label: card ? `Burn ${cardText(card)}` : "Burn" });
}

/** A tap on a dimmed key enters nothing, and the dealer must know that. The rules may be able to say why. */
export async function notNow(label, tap) {
  navigator.vibrate?.(200);
  document.getElementById("bar").animate({ background: ["#8c2c23", "#8c2c23", "transparent"] }, 700);
  const why = tap && (await objectionTo(made(tap)));
  tell(why ? `${label} was not entered. ${prose(why)}` : `${label} was not entered: it is not possible now.`, "bad");
}

/** A seat's cards that are face down, less those named by taps that the round in view lacks. */
export function unseenAt(seat) {
  const hands = view.round?.status === "open" ? view.round.hands.filter((hand) => hand.seat === seat) : [];
  const unseen = hands.flatMap((hand) => hand.cards).filter((card) => card === UNSEEN);
  return Math.max(0, unseen.length - view.unplayed.filter((tap) => tap.seat === seat).length);
}

/** The next cards tapped are this seat's: as many as it has face down or, if that is not known yet, until told. */
export function startShowing(seat) {
  const left = view.unplayed.some((tap) => tap.card === UNSEEN) ? null : unseenAt(seat);
  change(() => Object.assign(state, { showing: { seat, left } }));
}

export function stopShowing() {
  change(() => Object.assign(state, { showing: null }));
}

/** The offers that a seat may take, while the round is known to be at that step. */
export function offersFor(seat) {
  const { round, unplayed } = view;
  const atOffers = round?.next?.expect === "offers" && unplayed.every((tap) => tap.entry?.includes(":"));
  const taken = (entry) => unplayed.some((tap) => tap.entry === entry);
  return atOffers ? round.prompt.legal.filter((entry) => entry.endsWith(`:${seat}`) && !taken(entry)) : [];
}
