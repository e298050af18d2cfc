// Issuing a marker and taking its repayment. A pit boss approves both, so neither waits in the queue.

import { el, fill } from "../pitbook/dom.js";
import { noteBuyIn, seatChoice } from "./buy-ins.js";
import { findIn, playerFields } from "./finding.js";
import { atTable, read } from "./link.js";
import { asTyped, shown, typed } from "./money.js";
import { amountField, choice, field, form, group, row, select, sheet } from "./sheet.js";
import { signedSheet } from "./signature.js";
import { change, state, tell } from "./store.js";

const PAID_IN = { "": "Choose", chips: "Chips, into the tray", cash: "Cash, to the cage" };

/** Players can see the tablet, so it lists the debts of one seat and never the table's. */
export async function seatMarkersSheet(seat) {
  const { player } = state.table.seats[seat - 1];
  const owed = el("div", { role: "status" }, el("p", { class: "soft" }, "Looking for their open markers…"));
  const issue = choice("New marker", () => markerSheet(seat));
  sheet(`Markers: ${player.name}`, el("div", { class: "buttons" }, issue), owed);
  try {
    const theirs = (await read(atTable("markers"))).filter(({ player_id }) => player_id === player.id);
    fill(owed, theirs.length ? toRepay(theirs) : el("p", { class: "soft" }, "They have no open marker."));
  } catch {
    fill(owed, el("p", { class: "bad" }, "The server did not answer. A marker needs it."));
  }
}

export function markerSheet(at = "") {
  const seated = new Map(state.table.seats.map(({ number, player }) => [number, player]));
  const number = field("Printed form's number, if any", "number", { required: false, maxlength: 30 });
  const fields = [
    row(amountField("Amount", "amount"), seatChoice(seated, at), number),
    playerFields("Or a known player's name or card", {}),
  ];
  function body({ amount, seat, number }) {
    const found = said();
    const player = found ? { id: found.who.player, name: found.name } : seated.get(Number(seat));
    if (!player) throw new Error("Choose the player's seat, or find them by name or card.");
    keyed.dataset.about = `Player ${player.id} is ${player.name}.`;
    return { amount: typed(amount), seat: Number(seat) || undefined, player: player.id, number };
  }
  function issued({ id, facts }) {
    change(() => noteBuyIn(id, `Marker ${facts.marker}, ${shown(facts.amount)}`));
    tell(`Marker ${facts.marker} is issued. Give ${shown(facts.amount)} in chips.`, "good");
  }
  const keyed = signedSheet("New marker", "markers", fields, body, issued);
  const said = findIn(keyed);
}

export function findMarkerSheet() {
  async function find({ number }) {
    const found = await read(atTable(`markers?${new URLSearchParams({ number })}`));
    if (!found.length) throw new Error(`No open marker has the number ${number}. Check it, or call a pit boss.`);
    if (found.length === 1) repaySheet(found[0]);
    else sheet("Which marker?", toRepay(found));
  }
  sheet("Repay a marker", form([field("Marker's number", "number", { maxlength: 30 })], { "Find it": find }));
}

function toRepay(markers) {
  const one = (marker) => choice(`${marker.number}: ${shown(marker.open)} open`, () => repaySheet(marker));
  return group("Repay", markers.map(one));
}

function repaySheet({ id, number, player, open }) {
  const fields = [
    el("p", {}, `${player} owes ${shown(open)} on it.`),
    row(amountField("Amount", "amount", { value: asTyped(open) }), select("Paid in", "paid_in", PAID_IN, "")),
  ];
  function body({ amount, paid_in }) {
    if (!paid_in) throw new Error("Choose chips or cash.");
    return { amount: typed(amount), paid_in, seen: { open } };
  }
  function repaid({ facts }) {
    const where = facts.paid_in === "cash" ? "The cash goes to the cage, not in the box" : "The chips go in the tray";
    tell(`${shown(facts.amount)} of marker ${number} is repaid. ${where}.`, "good");
  }
  signedSheet(`Repay marker ${number}`, `markers/${id}/repay`, fields, body, repaid);
}
