// Signing for a fill or a credit: security as its carrier, then the dealer and a pit boss.

import { el } from "../pitbook/dom.js";
import { act, atTable } from "./link.js";
import { hundredths, shown } from "./money.js";
import { field, form, row, sheet } from "./sheet.js";
import { signature, signatureFields } from "./signature.js";
import { state, tell } from "./store.js";
import { capital } from "./taps.js";

/** Where the casino asks for the carrier's signature, that comes first. */
export function slipSheet(slip) {
  if (state.table.carrier_signs && !slip.carrier_signed) carrierSheet(slip);
  else dealerSheet(slip);
}

function dealerSheet(slip) {
  async function sign(values) {
    const body = values.badge || values.pin ? { approval: signature(values) } : {};
    await act(atTable(`slips/${slip.number}/sign`), body);
    tell(`Slip ${slip.number} is signed.`, "good");
  }
  const fields = [
    chipsOf(slip),
    slip.carrier_signed && el("p", { class: "soft" }, "Security has signed."),
    !slip.pit_boss_signed && el("p", { class: "soft" }, "A pit boss signs too: here, or later on their own screen."),
    !slip.pit_boss_signed && signatureFields(false),
  ];
  const carrier = slip.carrier_signed ? {} : { "Security signs": () => carrierSheet(slip) };
  sheet(titleOf(slip), form(fields, { "Sign the slip": sign, ...carrier }));
}

function carrierSheet(slip) {
  const signedElsewhere = () => state.table.slips.some((now) => now.number === slip.number && now.carrier_signed);
  async function carry({ badge, pin }) {
    if (!signedElsewhere()) {
      if (!badge || !pin) throw new Error("Security keys their badge and PIN.");
      await act(atTable(`slips/${slip.number}/carry`), { approval: { badge, pin } });
    }
    dealerSheet({ ...slip, carrier_signed: true });
  }
  const fields = [
    chipsOf(slip),
    el("p", { class: "soft" }, "Security signs that the chips match the slip."),
    row(
      field("Security's badge", "badge", { required: false, autocapitalize: "none" }),
      field("PIN", "pin", { required: false, type: "password", inputmode: "numeric" }),
    ),
  ];
  sheet(titleOf(slip), form(fields, { "The chips match": carry }));
}

const titleOf = ({ kind, number }) => `${capital(kind)}, slip ${number}`;

function chipsOf({ amount, chips }) {
  const stacks = Object.entries(chips).sort(([one], [other]) => Number(hundredths(other) - hundredths(one)));
  const listed = stacks.map(([chip, count]) => `${count}\u00a0×\u00a0${shown(chip)}`).join(", ");
  return el("p", { class: "sum" }, el("output", {}, shown(amount)), ` in chips: ${listed}`);
}
