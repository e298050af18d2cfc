// The line to the server: who is calling, whether it answers, and the poll that brings the pit's acts.

import { get, newKey, Problem, postWhole } from "../pitbook/api.js";
import { noteRecorded } from "./past.js";
import { getAgain, noteWrite } from "./polls.js";
import { change, latestRound, live, owned, state, tell } from "./store.js";

const unanswered = new Map();
let writes = 0;
let writesUnderWay = 0;
let polls = 0;
let latestPoll = 0;

export const atTable = (path) => `tables/${state.table.code}/${path}`;

/** Whether the server turned the caller away, and so said nothing about the request. */
export const turnedAway = (error) => error.status === 401 || error.code === "permission_denied";

export function read(path) {
  return calling((token) => get(path, { token }));
}

/** For what is polled: it is sent only if it has changed. */
export function readAgain(path, routine = false) {
  return calling((token) => getAgain(path, token, { tapping: writesUnderWay > 0, routine }));
}

export async function write(path, body, key) {
  const sentAt = performance.now();
  let tagStart = null;
  writesUnderWay += 1;
  try {
    const { answer, response } = await calling((token) => postWhole(path, body, { token, key }));
    tagStart = response.headers.get("Pitbook-Tag-Start");
    return answer;
  } finally {
    noteWrite(sentAt, tagStart);
    writesUnderWay -= 1;
    writes += 1;
  }
}

/** An act that is done now or not at all. If its reply is lost, the same act goes again under the same key. */
export async function act(path, body = {}) {
  const request = JSON.stringify([path, { ...body, approval: body.approval && Object.keys(body.approval) }]);
  if (!unanswered.has(request)) unanswered.set(request, newKey());
  try {
    const answer = await write(path, body, unanswered.get(request));
    unanswered.delete(request);
    await refresh();
    return answer;
  } catch (error) {
    if (!(error instanceof Problem)) throw new Error("The server did not answer. Try again: it is done only once.");
    unanswered.delete(request);
    throw error;
  }
}

/** Reads the table again, and says whether that worked. */
export async function refresh({ routine = false } = {}) {
  if (!owned()) return false;
  const [poll, before] = [++polls, writes];
  try {
    const me = live.known && state.me && state.table ? state.me : await read("me");
    const table = me.table && (state.device || me.role === "dealer") ? await readTable(me.table, routine) : null;
    if (poll < latestPoll) return false;
    latestPoll = poll;
    change(() => adopt(me, table, before === writes));
    return before === writes;
  } catch (error) {
    return error.status === 401 && Boolean(state.device) && refresh(); // it may be the device that is shut out
  }
}

/** Takes up other credentials. Polls that are under way were made with the old ones. */
export function become(credentials) {
  latestPoll = ++polls;
  change(() => {
    Object.assign(state, { me: null }, credentials);
    live.known = !state.device;
  });
}

async function readTable(code, routine) {
  try {
    const table = await readAgain(`tables/${code}`, routine);
    if (!table.paying || state.handedOver !== latestRound(table, table.round)) return table;
    return state.device ? { ...table, paying: false } : null;
  } catch (error) {
    if (error.code === "other_table") return null;
    throw error;
  }
}

function adopt(me, table, isCurrent) {
  if (table && state.table?.code === table.code) announce(state.table, table);
  const [head] = state.queue;
  // Taps on their way keep the round that the dealer saw, so that the server can tell if it has changed since.
  const reading = table?.reader?.in_use;
  const follows = !head || head.stop || head.held || (reading && !head.request);
  if (table && (table.code !== state.table?.code || table.dealer?.id !== state.table.dealer?.id)) newDealer(table);
  if (table && isCurrent && follows && !same(state.round, table.round)) adoptRound(table);
  // An answer that set out before the last tap was taken may have the shoe as it was before that tap.
  const { shoe } = (!isCurrent && state.table?.code === table?.code ? state.table : table) ?? {};
  if (shoe?.number !== state.table?.shoe?.number) Object.assign(state, { ended: null, burns: 0 });
  const next_tap = same(state.round, table?.round) ? table?.next_tap : null;
  Object.assign(state, { me, table: table && { ...table, shoe, next_tap, round: null } });
  live.known = true;
}

/** One who has been relieved keeps their pays until they have handed over. */
function newDealer({ paying }) {
  Object.assign(state, { draft: null, buyIns: [], ended: null, burns: 0 });
  if (!paying && !state.queue.length) state.past = [];
}

function adoptRound({ round, paid_round }) {
  if (round?.number !== state.round?.number) state.burns = 0;
  Object.assign(state, { round, showing: null });
  if (round?.number !== paid_round) noteRecorded(round);
}

function announce(before, now) {
  const limits = ({ limits, side_limits, box_limit }) => [limits, side_limits, box_limit];
  if (!same(limits(before), limits(now))) tell("The limits have changed.");
  for (const { id, status, mine, summary, answer } of now.approvals) {
    const waited = before.approvals.some((approval) => approval.id === id && approval.status === "pending");
    if (mine && waited && status === "granted") tell(`Approved: ${summary} ${answer}`, "good");
  }
}

export function same(one, other) {
  const sorted = (_, value) => (value?.constructor === Object ? Object.entries(value).sort() : value);
  return JSON.stringify(one, sorted) === JSON.stringify(other, sorted);
}

async function calling(call) {
  const credential = () => state.signIn?.secret ?? state.device;
  const token = credential();
  try {
    const answer = await call(token);
    heard(true);
    return answer;
  } catch (error) {
    heard(error instanceof Problem);
    // A page's CSRF token dies with its sign-in, which keeps its taps from going out as the next person's.
    if (error.code === "permission_denied") change(() => Object.assign(live, { sessionChanged: true }));
    if (error.status === 401 && token === credential()) become(state.signIn ? { signIn: null } : { device: null });
    throw error;
  }
}

function heard(answered) {
  if (answered && !live.cutOffAt) return;
  change(() => Object.assign(live, { cutOffAt: answered ? null : (live.cutOffAt ?? Date.now()) }));
}
