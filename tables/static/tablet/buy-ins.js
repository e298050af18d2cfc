// Buy-ins for cash or a marker, and a new figure for one that was keyed wrongly.

import { el } from "../pitbook/dom.js";
import { sitters } from "./aside.js";
import { button } from "./draw.js";
import { findIn, whoFields } from "./finding.js";
import { shown, typed } from "./money.js";
import { addAct } from "./queue.js";
import { amountField, choice, field, form, row, select, sheet } from "./sheet.js";
import { signedSheet } from "./signature.js";
import { state } from "./store.js";

const USUAL = ["20", "50", "100", "200", "300", "500", "1000"];

/** A seat given alone means the player whom the sheet shows there, whose seating may yet be refused. */
export function buyInSheet(at = "") {
  const seated = sitters();
  function buy({ amount, seat, marker }) {
    const buyer = said() ?? seated.get(Number(seat));
    const body = { amount: typed(amount), seat: Number(seat) || undefined, ...buyer?.who, marker };
    const label = `${marker ? "Marker" : "Cash"} ${shown(body.amount)}${seat ? `, seat ${seat}` : ""}`;
    addAct(label, "buy-ins", body, { name: buyer?.name });
  }
  const put = (amount) => Object.assign(element.elements.amount, { value: amount });
  const element = form(
    [
      el(
        "div",
        { class: "buttons" },
        USUAL.map((amount) => button(shown(amount), () => put(amount), { class: "amount" })),
      ),
      row(
        amountField("Amount", "amount"),
        seatChoice(seated, at),
        !state.table.marker_controls &&
          field("Marker number, if not cash", "marker", { required: false, maxlength: 30 }),
      ),
      whoFields(),
    ],
    { "Buy in": buy },
  );
  const said = findIn(element);
  sheet("Buy-in", element);
}

/** `seated` has whoever is in each seat, by its number. */
export function seatChoice(seated, chosen) {
  const label = (number) => [number, seated.get(number)?.name].filter(Boolean).join(": ");
  const seats = state.table.seats.map(({ number }) => [number, label(number)]);
  return select("Seat", "seat", { ...Object.fromEntries(seats), "": "No seat" }, chosen);
}

export function noteBuyIn(id, label) {
  state.buyIns = [{ id, label }, ...state.buyIns.slice(0, 7)];
}

export function wrongBuyInSheet() {
  const choices = state.buyIns.map((buyIn) => choice(buyIn.label, () => correct(buyIn)));
  const note = el("p", { class: "soft" }, "These are your latest. A pit boss corrects others from their own screen.");
  sheet("Which buy-in is wrong?", el("div", { class: "buttons" }, choices), note);
}

function correct({ id, label }) {
  const fields = row(amountField("Right amount, or 0", "amount"), field("Reason", "reason"));
  const body = ({ amount, reason }) => ({ amount: typed(amount, { least: 0n }), reason });
  signedSheet(`Correct: ${label}`, `buy-ins/${id}/correct`, fields, body);
}
