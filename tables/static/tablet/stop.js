// A stopped queue: the tap, why it was refused, and the ways forward.

import { el } from "../pitbook/dom.js";
import { prose } from "../pitbook/wording.js";
import { button, counted, redraw } from "./draw.js";
import { answers, asksWhoFollows, isOutdated, questionText, sendAgain } from "./following.js";
import { approvalOf, startsRound } from "./heard.js";
import { act } from "./link.js";
import { callPit } from "./menu.js";
import { needsThePit } from "./not-done.js";
import { add, drop, goOnAnyway, mend, retry, stopOf, stoppedTap } from "./queue.js";
import { readerStop, readerStopView } from "./reader.js";
import { ownerText, withoutOwner } from "./refused-owner.js";
import { remediesSheet } from "./remedies.js";
import { markDead } from "./seat.js";
import { form, sheet } from "./sheet.js";
import { NEW_SHOE } from "./shoes.js";
import { signatureFields } from "./signature.js";
import { live, state, tell } from "./store.js";
import { capital } from "./taps.js";
import { view } from "./view.js";

const MENDING = { replace: "Tap what it should have been.", before: "Tap what is missing, then Send it again." };

export function drawStop() {
  const element = document.getElementById("stop");
  const tap = stoppedTap();
  const wasHidden = element.hidden;
  const atReader = readerStop();
  element.hidden = !(tap || atReader);
  element.classList.toggle("question", Boolean(tap) && asksWhoFollows(tap));
  if (atReader) return redraw(element, [atReader, state.round?.prompt?.seat], () => readerStopView(atReader));
  if (element.hidden) return;
  const focused = element.contains(document.activeElement);
  const behind = state.queue.length - state.queue.indexOf(tap) - 1;
  // A question's answers stay under the finger while the taps before it are sent.
  const standing = asksWhoFollows(tap) ? isOutdated(tap) : [canAsk(tap), mayDealOn(tap)];
  redraw(element, [tap.key, stopOf(tap), tap.held, hasLapsed(tap), tap.mend, standing, isOvertaken(tap)], () => [
    el("p", { tabindex: -1 }, el("b", {}, tap.label), el("span", {}, why(tap)), el("small", {})),
    el("div", {}, tap.held ? whileHeld(tap) : remedies(tap)),
  ]);
  element.querySelector("small").textContent = behind ? `${counted(behind, "tap")} behind it` : "";
  if ((wasHidden || focused) && !element.contains(document.activeElement)) element.firstChild.focus();
}

/** Only the server takes an approval, and only for the tap whose turn it is. */
const canAsk = (tap) => !live.cutOffAt && tap === state.queue[0];

/** The table is past this tap, or nobody can be asked. */
const mayDealOn = (tap) => !tap.anyway && (!canAsk(tap) || tap !== state.queue.at(-1));
const dealOn = (tap, changes) => ["Deal on, approve later", () => goOnAnyway(tap, changes)];

const needsOpenRound = (tap) => !["act", "burn"].includes(tap.kind) && !startsRound(tap);

/** Whether a pit boss ended the tap's round while it waited. The view is still at that round unless the dealer dealt on. */
function isOvertaken(tap) {
  return ["void", "closed", "abandoned"].includes(view.round?.status) && needsOpenRound(tap) && !tap.anyway;
}

const hasLapsed = (tap) => approvalOf(tap)?.outcome === "lapsed";

function why(tap) {
  if (hasLapsed(tap)) return "The request has lapsed. Withdraw it, and ask again.";
  if (tap.held) return "Waiting for a pit boss to approve it.";
  return `${cause(tap)} ${MENDING[tap.mend] ?? ""}`;
}

function cause(tap) {
  if (isOvertaken(tap)) return `A pit boss has ended round ${view.round.number}.`;
  if (asksWhoFollows(tap)) return questionText(tap);
  return needsThePit(stopOf(tap)) ? ownerText(tap) : prose(stopOf(tap).detail);
}

function whileHeld(tap) {
  return [mayDealOn(tap) && button(...dealOn(tap, {})), button("Withdraw", () => withdraw(tap))];
}

function remedies(tap) {
  const { code, detail } = stopOf(tap);
  const isBest = (at) => !at && !asksWhoFollows(tap);
  const best = bestRemedies(tap).map(([label, press], at) => button(label, press, { class: isBest(at) && "primary" }));
  if (code === "whose_card" || asksWhoFollows(tap)) return [best, button("Drop it", () => drop(tap))];
  const inRound = tap.kind !== "act" && !needsApproval(tap) && !tap.mend;
  const undoable = best.length < 2 || code === "illegal_when_shown";
  return [
    best,
    button("Drop it", () => drop(tap)),
    tap.kind !== "act" && !tap.mend && button("Replace it", () => mend(tap, "replace")),
    inRound && best.length < 2 && button("Key one before", () => mend(tap, "before")),
    inRound && undoable && button("Undo the last", () => undoBefore(tap)),
    !best.length && button("Send it again", () => sendAgain(tap), { class: tap.mend === "before" && "primary" }),
    button("Drop all", dropAllSheet),
    button("Call pit", () => callPit(`${tap.label} was refused: ${detail}`)),
  ];
}

const needsApproval = (tap) => tap.needsApproval || stopOf(tap).code === "outside_limits";

function bestRemedies(tap) {
  const after = (first) => () => retry(tap, { after: first });
  if (tap.mend === "before") return [];
  if (isOvertaken(tap)) return [[`Drop the rest of round ${view.round.number}`, () => dropRestOfRound(tap)]];
  if (needsApproval(tap)) return approvals(tap, {});
  switch (stopOf(tap).code) {
    case "whose_card":
      return whoseCard(tap);
    case "who_follows":
      return answers(tap);
    case "barred":
    case "possible_match":
      return [...withoutOwner(tap), ["Send it again", () => retry(tap)]];
    case "not_implied":
      return [["Send the taps as they are", () => implyLess(tap)]];
    case "too_many_copies":
      return (tap.request?.path.endsWith("/entries") ?? tap.kind === "card")
        ? approvals(tap, { extra: true, needsApproval: true })
        : [];
    case "shoe_empty":
      return [["Discards are shuffled", after({ kind: "entry", entry: "reshuffle", label: "Reshuffle" })]];
    case "shoe_finished":
    case "no_shoe":
      return [["Change the shoe", after(NEW_SHOE)]];
    case "reason_needed":
      return [["Give a reason", () => reasonSheet(tap)]];
    case "other_table":
      return [["Take the table", after({ kind: "act", label: "Take the table", path: "take", body: {} })]];
    case "bank_passes":
      return [["The bank is declined", () => retry(tap)]];
    case "too_late_to_undo":
      return [["Put the round right", remediesSheet]];
    case "illegal_when_shown":
      return [
        ["Put the round right", remediesSheet],
        ["Dead hand", () => deadInstead(tap)],
      ];
    default:
      return [];
  }
}

/** The rounds that were dealt after it are kept. */
function dropRestOfRound(tap) {
  const rest = state.queue.slice(state.queue.indexOf(tap));
  const end = rest.findIndex(startsRound);
  drop(...(end < 0 ? rest : rest.slice(0, end)).filter(needsOpenRound));
}

/** The dealer's card implies nothing but the end of the offers. The player's follows a hit. */
function whoseCard(tap) {
  const { natural, words } = state.table.keys;
  const close = view.round.next?.expect === "offers" && { kind: "entry", entry: "close", label: "No more offers" };
  const hit = { kind: "entry", entry: words.hit, label: capital(words.hit) };
  return [
    [`Dealer's ${natural}`, () => retry(tap, { imply: "", after: close })],
    ["The player's card", () => retry(tap, { after: hit })],
  ];
}

/** The table's setting was lowered while these taps waited. */
function implyLess(tap) {
  for (const waiting of state.queue) waiting.imply &&= state.table.fewer_taps;
  retry(tap);
}

function approvals(tap, changes) {
  if (!canAsk(tap)) return [dealOn(tap, changes)];
  const approve = ({ badge, pin }) => retry(tap, { ...changes, approval: { badge, pin, summary: tap.summary } });
  const summary = el("p", {}, `${tap.label}: ${prose(tap.summary ?? stopOf(tap).detail)}`);
  return [
    ["Approve by PIN", () => sheet("A pit boss approves", form([summary, signatureFields()], { Approve: approve }))],
    ["Ask the pit", () => retry(tap, { ...changes, approval: { ask: true } })],
    ...(mayDealOn(tap) ? [dealOn(tap, changes)] : []),
  ];
}

function deadInstead(tap) {
  mend(tap, "replace");
  markDead(tap.seat ?? view.round.prompt.seat);
}

function undoBefore(tap) {
  mend(tap, "before");
  add({ kind: "entry", entry: "undo", label: "Undo" });
}

function reasonSheet(tap) {
  const field = el("label", {}, "Why the shoe ends", el("input", { name: "reason", required: true, maxlength: 400 }));
  const change = ({ reason }) => retry(tap, { body: { ...tap.body, reason } });
  sheet("New shoe", form([field], { "Change the shoe": change }));
}

function withdraw(tap) {
  act(`approvals/${tap.held}/decline`).catch((error) => {
    // It may have been granted long ago, and be too old for the table's list.
    if (error.code === "already_answered") drop(tap);
    tell(error.message, "bad");
  });
}

export function dropAllSheet() {
  const taps = [...state.queue];
  const list = el("p", {}, taps.map(({ label }) => label).join(", "));
  const warning = el("p", { class: "soft" }, "Afterwards, check the screen against the felt and key what is missing.");
  sheet(`Drop ${counted(taps.length, "tap")}?`, form([list, warning], { "Drop them": () => drop(...taps) }));
}
