// Keeps the last answer to each poll with its ETag, so that the server sends only what is new.

import { getIfChanged } from "../pitbook/api.js";
import { state } from "./store.js";
import { view } from "./view.js";

const POLL_MS = 2000;
const LONGEST_WITHOUT_MS = 6000; // for what no tap tells: a player's details, and what changes by the clock

const kept = new Map(); // by path
let askedAt = -Infinity; // the last routine poll that went to the server
let vouchedAt = -Infinity; // the last write, if its answer said that the table has no other news
let wasSpared = false; // the routine poll that has just ended

/** A `routine` one is answered from what is kept, while a tap's answer stands for it. */
export async function getAgain(path, token, { tapping, routine }) {
  const last = kept.get(path);
  const followsTaps = takesOwnTaps(last);
  const held = followsTaps ? withOwnTaps(last, tapping) : last;
  if (routine) wasSpared = followsTaps && sparedFor() > 0;
  if (routine && wasSpared) return structuredClone(held.answer);
  if (routine) askedAt = performance.now();
  const fresh = await getIfChanged(path, { token, tag: held?.tag });
  if (fresh) kept.set(path, fresh);
  return structuredClone((fresh ?? held).answer);
}

/** After every write. An entry's answer may say how the table's ETag begins, which changes with any other act. */
export function noteWrite(sentAt, tagStart) {
  const tag = kept.get(`tables/${state.table?.code}`)?.tag;
  vouchedAt = tagStart && tag?.includes(`"${tagStart}`) ? sentAt : -Infinity;
}

/** Once after each routine poll. One that was spared is made as soon as its time is up, which may be at once. */
export function untilNextPoll() {
  const wait = wasSpared ? sparedFor() : POLL_MS;
  wasSpared = false;
  return wait;
}

function sparedFor() {
  return Math.max(0, Math.min(vouchedAt + POLL_MS, askedAt + LONGEST_WITHOUT_MS) - performance.now());
}

/**
 * A tap's answer has the round already, and a table's ETag ends in the step: so the tablet's own taps are no news.
 * But without the rules it needs the table's `cuts` and `next_tap`, and a tap moves a card reader on.
 */
function takesOwnTaps(held) {
  const table = held?.answer;
  const { round } = state;
  if (!held?.tag || table.round?.status !== "open" || table.reader || !view.aided) return false;
  if (table.code !== state.table?.code || round?.number !== table.round.number) return false;
  return round.status === "open" && round.step >= table.round.step;
}

/** A tap that is on its way may get there first. As news, it would have a slow server send ever more whole tables. */
function withOwnTaps(held, tapping) {
  const table = held.answer;
  const { round } = state;
  const steps = tapping ? [round.step, round.step + 1] : [round.step];
  const tag = steps.map((step) => held.tag.replace(/\.\d+"$/, `.${step}"`)).join(", ");
  if (round.step === table.round.step) return { ...held, tag };
  const cards_dealt = table.shoe.cards_dealt + round.cards_dealt - table.round.cards_dealt;
  return { tag, answer: { ...table, round, shoe: { ...table.shoe, cards_dealt }, next_tap: null } };
}
