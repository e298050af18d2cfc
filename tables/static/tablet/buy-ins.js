// Buy-ins for cash or a marker, and a new figure for one that was keyed wrongly.

import { el } from "../pitbook/dom.js";
import { button } from "./draw.js";
import { shown, typed } from "./money.js";
import { addAct } from "./queue.js";
import { playerSearch } from "./seating.js";
import { amountField, choice, field, form, row, select, sheet } from "./sheet.js";
import { signedForm } from "./signature.js";
import { state } from "./store.js";

const USUAL = ["20", "50", "100", "200", "300", "500", "1000"];

export function buyInSheet(at = "") {
  const seats = state.table.seats.map(({ number, player }) => [number, `${number}${player ? `: ${player.name}` : ""}`]);
  let known = null;
  const whose = el("p", { class: "good" });
  const search = playerSearch((player) => {
    known = player;
    whose.textContent = `For ${player.name}`;
  });
  function buy({ amount, seat, description, marker }) {
    const body = { amount: typed(amount), seat: Number(seat) || undefined, player: known?.id, description, marker };
    addAct(`${marker ? "Marker" : "Cash"} ${shown(body.amount)}${seat ? `, seat ${seat}` : ""}`, "buy-ins", body);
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
        select("Seat", "seat", { ...Object.fromEntries(seats), "": "No seat" }, at),
        field("Marker number, if not cash", "marker", { required: false, maxlength: 30 }),
      ),
      row(search[0], field("Or describe a guest", "description", { required: false, maxlength: 100 })),
      search[1],
      whose,
    ],
    { "Buy in": buy },
  );
  sheet("Buy-in", element);
}

export function wrongBuyInSheet() {
  const choices = state.buyIns.map((buyIn) => choice(buyIn.label, () => correct(buyIn)));
  const note = el("p", { class: "soft" }, "These are your latest. A pit boss corrects others from their own screen.");
  sheet("Which buy-in is wrong?", el("div", { class: "buttons" }, choices), note);
}

function correct({ id, label }) {
  const fields = row(amountField("Right amount, or 0", "amount"), field("Reason", "reason"));
  const body = ({ amount, reason }) => ({ amount: typed(amount, { least: 0n }), reason });
  sheet(`Correct: ${label}`, signedForm(`buy-ins/${id}/correct`, fields, body));
}
