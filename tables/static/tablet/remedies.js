// Putting a round right, with a pit boss: void it, correct it, close it as paid, or record a wrong payout.

import { el } from "../pitbook/dom.js";
import { typedCount } from "../pitbook/typed.js";
import { betOf, ownerName } from "./bet-names.js";
import { act, atTable, read } from "./link.js";
import { shown, sign, signed, sum, typed } from "./money.js";
import { remedied, remediedSeats } from "./remedied.js";
import { field, form, row, select, sheet } from "./sheet.js";
import { signedSheet } from "./signature.js";
import { stakesEditor } from "./stakes-editor.js";
import { state } from "./store.js";

const DIFFERENCES = {
  paid_now: "It is paid or taken now",
  already_paid: "The chips were right; only the record was wrong",
  unpaid: "It is left as it is",
};
const MID_ROUND = {
  paid_now: "Are taken back or given back now",
  already_paid: "Had not been paid or taken yet",
  unpaid: "Are left as paid or taken",
};
const reasonField = () => field("Reason", "reason", { maxlength: 400 });
const differenceField = () => select("The difference in chips", "difference", DIFFERENCES);

export function remediesSheet() {
  const number = field("Round", "number", { value: state.round?.number, inputmode: "numeric" });
  const of = (open) => async (values) => open(await read(atTable(`rounds/${typedCount(values.number)}`)));
  const actions = { Void: of(voidIt), Correct: of(correct), "Close as paid": of(close), "Wrong payout": of(payout) };
  sheet("Put a round right", form([number], actions));
}

function remedy(title, round, path, fields, body) {
  const request = (values) => ({ ...body(values), seen: asSeen(round) });
  signedSheet(`${title} round ${round.number}`, `rounds/${round.number}/${path}`, fields, request, outcome);
}

/** The server sends keys sorted, as it compares them. A round in play may gain cards while its sheet is open. */
function asSeen({ status, play, bets, paid = {} }) {
  if (status === "open") return { status };
  return { status, play, bets: JSON.stringify(bets), paid: JSON.stringify(paid) };
}

function voidIt(round) {
  const open = round.status === "open";
  if (open && !round.step) return act(atTable(`rounds/${round.number}/void`), { reason: "No card was dealt." });
  const decided = decidedSoFar(round);
  const chips = open ? decided && select("Those bets", "mid_round", MID_ROUND) : differenceField();
  const fields = [el("p", {}, "Every stake goes back, and no pay stands."), decided, row(reasonField(), chips)];
  remedy("Void", round, "void", fields, ({ reason, difference, mid_round }) => ({ reason, difference, mid_round }));
}

function decidedSoFar({ status, lines }) {
  const decided = lines
    .filter(({ amount }) => sign(amount))
    .map((line) => `seat ${line.seat}'s ${line.bet === "main" ? "bet" : betOf(line)} ${signed(line.amount)}`);
  return status === "open" && decided.length > 0 && el("p", {}, `Decided in mid-round: ${decided.join(", ")}.`);
}

function correct(round) {
  if (round.status === "open") throw new Error(`Round ${round.number} is still in play. Undo the wrong tap.`);
  const stakes = stakesEditor(round);
  const play = el("textarea", { name: "play", spellcheck: "false", autocapitalize: "none" }, round.play);
  const fields = [
    el("label", {}, "Cards and decisions, in order", play),
    stakes.fields,
    row(reasonField(), differenceField()),
  ];
  remedy("Correct", round, "correct", fields, (values) => {
    const { reason, difference, play } = values;
    return { reason, difference, play, ...stakes.read(values) };
  });
}

function close(round) {
  const seats = playing(round);
  const rated = ratedBehind(round);
  const more = field("Cards dealt and not keyed", "more", { value: 0, inputmode: "numeric", maxlength: 3 });
  const fields = [
    el("p", {}, "What did each seat really win in all, with any pays made in mid-round? A loss has a minus sign."),
    decidedSoFar(round),
    el(
      "div",
      { class: "count" },
      seats.map((seat) => field(`Seat ${seat}`, seat, { value: round.net?.[seat] })),
    ),
    rated.length > 0 && el("p", {}, "How much of that did each known player win by betting behind?"),
    rated.length > 0 &&
      el(
        "div",
        { class: "count handed" },
        rated.map(({ label, place }) => field(label, place)),
      ),
    row(reasonField(), more),
  ];
  remedy("Close as paid:", round, "close", fields, (values) => ({
    reason: values.reason,
    net: gains(seats, values),
    behind: gains(
      rated.map(({ place }) => place),
      values,
    ),
    more_cards: Number(typedCount(values.more)),
  }));
}

function ratedBehind({ bets }) {
  const atSeat = ({ seat, riders = [] }) =>
    riders.map(({ player, amount }, at) => ({
      player,
      place: `${seat}:${at + 1}`,
      label: `${ownerName(player)}, ${shown(amount)} behind seat ${seat}`,
    }));
  return bets.flatMap(atSeat).filter(({ player }) => player);
}

function payout(round) {
  if (round.status === "open") throw new Error(`Round ${round.number} is still in play. Finish it first.`);
  const seats = playing(round);
  const recovered = select("The difference in chips", "recovered", {
    yes: DIFFERENCES.paid_now,
    no: DIFFERENCES.unpaid,
  });
  function handedField(seat) {
    const due = round.due[seat] ?? "0.00";
    const recorded = round.paid?.[seat];
    const isUnsettled = recorded && sum([recorded, round.put_right[seat] ?? "0"]) !== due;
    const label = `Seat ${seat} was handed (due ${signed(due)})`;
    return field(label, seat, { required: false, value: isUnsettled && recorded });
  }
  const fields = [
    el("p", {}, "What was really handed over, wrong as it was?"),
    el(
      "p",
      { class: "soft" },
      "Leave out the stake. Chips taken have a minus sign. Leave a seat empty if it was right.",
    ),
    el("div", { class: "count handed" }, seats.map(handedField)),
    row(reasonField(), recovered),
  ];
  remedy("Wrong payout in", round, "payout", fields, (values) => {
    const wrong = seats.filter((seat) => values[seat].trim());
    return { reason: values.reason, paid: gains(wrong, values), recovered: values.recovered === "yes" };
  });
}

function playing({ bets, banker }) {
  return [...new Set([...bets.map(({ seat }) => seat), banker].filter(Boolean))].sort();
}

/** Their fields have no decimal keypad, since some keypads have no minus sign. */
function gains(seats, values) {
  return Object.fromEntries(seats.map((seat) => [seat, typed(values[seat], { least: null })]));
}

/** The latest round shows on the table itself. */
function outcome(round) {
  if (round.number === state.round?.number) return;
  const seats = remediedSeats(round).map((seat) => el("li", {}, el("h3", {}, `Seat ${seat}`), remedied(round, seat)));
  sheet(`Round ${round.number} is put right`, el("ol", { class: "outcome" }, seats));
}
