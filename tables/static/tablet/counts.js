// Counts of the tray by denomination, and the dealer's signature on the pit's counts.

import { el } from "../pitbook/dom.js";
import { countSoFar, typedCount } from "../pitbook/typed.js";
import { prose } from "../pitbook/wording.js";
import { act } from "./link.js";
import { shown, sum, times } from "./money.js";
import { field, form, sheet } from "./sheet.js";
import { signedSheet } from "./signature.js";
import { state } from "./store.js";

export const openSheet = () => countSheet("Opener", "open");
export const rollOverSheet = () => lastCountSheet("Roll over", "roll-over");
export const closeTableSheet = () => lastCountSheet("Closer", "close");

/** The count ends the period in which it was begun, or none. */
function lastCountSheet(title, path) {
  const seen = { period: String(state.table.period.number) };
  countSheet(title, path, null, () => ({ seen }));
}

export function wrongOpenerSheet() {
  const path = `periods/${state.table.period.number}/correct`;
  countSheet("Correct the opener", path, field("Reason", "reason"), ({ reason }) => ({ count: "opener", reason }));
}

function countSheet(title, path, moreFields, more) {
  const chips = state.me.chips.toReversed();
  const total = el("output", {}, "0");
  const counted = (values) =>
    chips.map((chip) => [chip, Number(typedCount(values[chip] || "0"))]).filter(([, count]) => count);
  function oninput({ target }) {
    const values = new FormData(target.form);
    total.value = shown(sum(chips.map((chip) => times(chip, countSoFar(values.get(chip))))));
  }
  const count = { required: false, inputmode: "numeric", maxlength: 9, oninput };
  const fields = [
    el(
      "div",
      { class: "count" },
      chips.map((chip) => field(`Chips of ${shown(chip)}`, chip, count)),
    ),
    el("p", { class: "sum" }, "In the tray: ", total),
    moreFields,
  ];
  function body(values) {
    if (!chips.some((chip) => values[chip])) throw new Error("Nothing is counted yet. For an empty tray, type a 0.");
    return { chips: Object.fromEntries(counted(values)), ...more?.(values) };
  }
  signedSheet(title, path, fields, body);
}

export function approvalSheet({ id, summary, asked_by, mine, outcome }) {
  const answer = (how) => () => act(`approvals/${id}/${how}`);
  const actions = mine ? { Withdraw: answer("decline") } : { "Sign it": answer("grant"), Decline: answer("decline") };
  const standing = outcome === "lapsed" ? "It has lapsed. Withdraw it, and ask again" : "Waiting for a pit boss";
  sheet(mine ? standing : `${asked_by} asks you to sign`, form([el("p", {}, prose(summary))], actions));
}
