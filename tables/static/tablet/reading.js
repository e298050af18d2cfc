// Keeping up with a card-reading shoe, whose cards reach the server without a tap.

import { wordOf } from "./heard.js";
import { atTable, readAgain, refresh, same } from "./link.js";
import { live, owned, state } from "./store.js";

const LISTEN_MS = 200;
const CARD_WAIT_MS = 3000;
const rest = () => new Promise((resume) => setTimeout(resume, LISTEN_MS));

export const isReading = () => Boolean(state.table?.reader?.in_use && state.table.status === "open");

/** Whether the round waits for the reader, so that the screen may be a card behind the felt. */
export function awaitsCard(round) {
  return isReading() && !state.table.reader.stop && ["card", "peek", "show"].includes(round?.next?.expect);
}

export function isDecision(entry = "") {
  return ["close", "insure", "even", ...Object.values(state.table.keys.words)].includes(wordOf(entry));
}

/** Asks a small question often, and reads the whole table only when the answer changes. */
export async function listen() {
  for (;;) {
    await rest();
    if (!isReading() || !owned() || !state.me?.id || live.cutOffAt) continue;
    const now = await readAgain(atTable("reader")).catch(() => null);
    const behind = !state.queue.length && (now?.step ?? null) !== (state.round?.step ?? null);
    if (now && (behind || !same(now, state.table?.reader))) await refresh();
  }
}

/** A quick dealer taps before the last card has arrived. The tap waits a little for it, and is then sent anyway. */
export async function letCardsArrive(tap) {
  const follows = () => (tap.kind === "bets" ? !state.round.prompt.takes_bets : isDecision(tap.entry));
  const until = Date.now() + CARD_WAIT_MS;
  while (awaitsCard(state.round) && follows() && Date.now() < until) {
    await refresh();
    if (awaitsCard(state.round)) await rest();
  }
}
