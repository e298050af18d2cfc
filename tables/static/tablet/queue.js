// The taps that the server has not yet taken: saved first, then sent one at a time, in order, each exactly once.
//
// A tap's key and request are saved before it is sent, and change only after the server has refused it.
// A tap may have a `stop` (the refusal) or be `held` (the approval that it waits for): nothing is sent from there on.

import { newKey, Problem } from "../pitbook/api.js";
import { goesAside } from "./aside.js";
import { noteBuyIn } from "./buy-ins.js";
import { changesCards } from "./fresh-cards.js";
import { approvalOf, implyNow, startsRound } from "./heard.js";
import { refresh, turnedAway, write } from "./link.js";
import { sign } from "./money.js";
import { noteLinesAsDealtWith } from "./news.js";
import { forgetUnsentRounds, noteRecorded, noteTakenBack } from "./past.js";
import { awaitsCard, letCardsArrive } from "./reading.js";
import { requestFor } from "./requests.js";
import { change, live, markRead, owned, saved, state, tell } from "./store.js";
import { upToDate, view } from "./view.js";

const RETRY_MS = 700;
const signatures = new Map(); // by key, and never saved: they hold PINs
let sending = false;

export const isMine = (tap) => tap.dealer.id === state.me?.id && tap.table === state.me.table;

/** A card that could be two hands' is not sent until the dealer has said whose. The server judges all else itself. */
const isInDoubt = (tap) => view.stop?.key === tap.key && view.stop.code === "whose_card";

/** The first tap that cannot go on. A refusal that the rules foresee counts unless the server is about to speak. */
export function stoppedTap() {
  const [head] = state.queue;
  const isForeseen = (tap) => tap.key === view.stop?.key && (live.cutOffAt || tap !== head || isInDoubt(tap));
  const waitsForLater = (tap) => tap.anyway && (live.cutOffAt || tap !== head);
  return state.queue.find((tap) => isForeseen(tap) || ((tap.stop || tap.held) && !waitsForLater(tap)));
}

export const stopOf = (tap) => tap.stop ?? (tap.key === view.stop?.key ? view.stop : null);

/** With no pit boss at hand to approve it, the dealer goes on as if it were. It stops the queue when its turn comes. */
export function goOnAnyway(tap, changes) {
  // A request that is made already, and must change, can only be sent afresh.
  const stop = changes.extra ? stopOf(tap) : tap.stop;
  change(() => Object.assign(tap, changes, { stop, mend: null, anyway: true }));
}

/** Adds a tap at the end or, while the dealer mends a stop, before the stopped tap or in its place. */
export function add(what) {
  change(() => {
    noteLinesAsDealtWith();
    if (what.entry === "undo") noteTakenBack(view.round);
    const at = state.queue.findIndex((tap) => tap.mend);
    if (at < 0) state.queue.push(made(what));
    else state.queue.splice(at, state.queue[at].mend === "replace" && what.kind !== "act" ? 1 : 0, made(what));
  });
}

export function addAct(label, path, body = {}, more = {}) {
  add({ kind: "act", label, path, body, ...more });
}

export function mend(tap, how) {
  change(() => Object.assign(tap, { stop: stopOf(tap), mend: how }));
}

/** Sends a stopped tap afresh: after another that clears its way, with changes, or with a second signature. */
export function retry(tap, { after, approval, ...changes } = {}) {
  change(() => {
    if (!state.queue.includes(tap) || !stopOf(tap)) return;
    const afresh = { key: newKey(), request: null, stop: null, mend: null, assumed: false };
    Object.assign(tap, afresh, changes, { signed: Boolean(approval), asks: Boolean(approval?.ask) });
    if (approval) signatures.set(tap.key, approval);
    if (after) state.queue.splice(state.queue.indexOf(tap), 0, made(after));
  });
}

export function drop(...taps) {
  const { bets, banker } = taps.findLast(startsRound) ?? {};
  change(() => {
    remove(taps);
    if (!state.queue.length) forgetUnsentRounds();
    // They stay on the felt to be put right, unless the dealer has keyed others since.
    if (bets && !state.queue.some(startsRound)) state.draft ??= { bets, banker };
  });
}

/** Called after every change: sends whatever can be sent. */
export async function flow() {
  if (sending) return;
  sending = true;
  try {
    for (let tap = next(); tap; tap = next()) await (tap.held ? takeAnswer(tap) : send(tap));
  } finally {
    sending = false;
  }
}

function next() {
  const [tap] = state.queue;
  if (!tap || tap.stop || isInDoubt(tap) || !owned() || !live.known || live.sessionChanged || !isMine(tap)) return null;
  return tap.held && (approvalOf(tap)?.status ?? "pending") === "pending" ? null : tap;
}

async function send(tap) {
  if (!tap.request && awaitsCard(state.round)) await letCardsArrive(tap);
  await upToDate();
  if (next() !== tap) return;
  const { key } = tap;
  try {
    if (!tap.request) change(() => Object.assign(tap, { request: requestFor(tap, state) }));
    const { path, body } = tap.request;
    await saved();
    if (next() !== tap || tap.key !== key) return;
    // After a reload the PIN is gone. An empty one still gets the first answer, if the server gave one.
    const approval = tap.asks ? { ask: true } : tap.signed ? (signatures.get(key) ?? {}) : undefined;
    const answer = await write(path, { ...body, approval }, key);
    change(() => taken(tap, answer));
    const reliefIsDue = state.table?.relief && answer.status !== "open";
    if (!("step" in answer) || reliefIsDue || needsTheTable(answer)) refresh();
  } catch (error) {
    if (!(error instanceof Problem) || turnedAway(error)) return pause();
    if (tap.key === key) change(() => stop(tap, error));
    refresh();
  }
  signatures.delete(key);
}

/** Without the rules, the chips to cut and what a tap would imply come with the table. */
function needsTheTable({ lines, payments = [], status }) {
  const lacksCuts = [...lines, ...payments].some(({ amount }) => sign(amount) > 0 && !state.table?.cuts[amount]);
  const lacksNextTap = status === "open" && state.table?.fewer_taps && (!state.queue.length || state.queue[0].stop);
  return !view.aided && (lacksCuts || lacksNextTap);
}

function taken(tap, answer) {
  if (tap.asks && answer.approval) return Object.assign(tap, { held: answer.approval });
  remove([tap]);
  if (state.table?.reader) state.table.reader.stop = null; // if it still stands, it is back in a moment
  if ("step" in answer) roundAnswered(tap, answer);
  else actAnswered(tap, answer);
}

function roundAnswered(tap, round) {
  const ended = round.status === "settled" ? { number: round.number, step: round.step, at: tap.at } : null;
  Object.assign(state, { round, ended, burns: 0 });
  if (state.table) state.table.next_tap = null;
  noteRecorded(round);
}

/** The next tap may come before the table is fetched again. */
function actAnswered(tap, answer) {
  if (answer.kind === "burned") state.burns += 1;
  if (answer.kind === "burn_undone") state.burns = Math.max(0, state.burns - 1);
  if (tap.path === "cut-card" && state.table?.shoe) noteCutCard(state.table.shoe, tap.body.out);
  if (tap.path === "shoes" && state.table) state.table.shoe = answer;
  if (tap.path === "shoes") Object.assign(state, { ended: null, burns: 0 });
  if (changesCards(tap) && state.table?.cards) state.table.cards.overdue = false;
  if (tap.path === "buy-ins") noteBuyIn(answer.id, tap.label);
  tell(`Done: ${answer.kind === "burn_undone" ? "The burn is undone" : tap.label}`, "good");
}

function noteCutCard(shoe, out) {
  const ranOut = shoe.spent && !shoe.cut_card_out;
  Object.assign(shoe, { cut_card_out: out, spent: out || ranOut });
}

function setAside(tap) {
  remove([tap]);
  state.aside.push(tap);
}

function stop(tap, { code, detail, message = detail, needs, round }) {
  const lostPin = tap.signed && !tap.asks && !signatures.has(tap.key) && code === "invalid";
  tap.stop = { code, detail: lostPin ? "The PIN did not reach the server. Key it again." : message };
  tap.needsApproval ||= Boolean(needs?.length);
  if (needs?.length) tap.summary = detail; // what a pit boss is to sign, which a wrong PIN must not replace
  tap.held = null;
  if (!tap.needsApproval || code === "declined") tap.anyway = false;
  if (round) Object.assign(state, { round });
  noteRecorded(round);
  if (goesAside(tap)) setAside(tap);
  navigator.vibrate?.([120, 60, 120]);
}

/** The pit has answered. If it said yes, it has done the act, and the taps behind need the round as it now is. */
async function takeAnswer(tap) {
  const { status, outcome, answered_by, answer } = approvalOf(tap);
  if (status === "declined") {
    markRead(tap.held);
    const detail = outcome === "withdrawn" ? "The request is withdrawn." : `Declined by ${answered_by}. ${answer}`;
    return change(() => stop(tap, { code: "declined", detail }));
  }
  if (!(await refresh())) return pause();
  change(() => remove([tap]));
}

const pause = () => new Promise((resume) => setTimeout(resume, RETRY_MS));

function remove(taps) {
  state.queue = state.queue.filter((tap) => !taps.includes(tap));
}

export function made(what) {
  const { id, name, table } = state.me;
  return { imply: implyNow(), ...what, key: newKey(), dealer: { id, name }, table, at: new Date().toISOString() };
}
