// Seating, moving and unseating guests and known players.

import { el, fill } from "../pitbook/dom.js";
import { button } from "./draw.js";
import { read } from "./link.js";
import { addAct } from "./queue.js";
import { choice, field, form, sheet } from "./sheet.js";
import { betAt, setBet } from "./stakes.js";
import { state } from "./store.js";

const MOST_FOUND = 6;

export function seatingChoices(seat) {
  if (!state.table.seats[seat - 1].player) {
    return [choice("Seat a guest", () => sit(seat, {})), choice("Seat a player", () => sitSheet(seat))];
  }
  return [choice("Moves", () => moveSheet(seat)), choice("Leaves", () => leave(seat))];
}

/** A box to look for players by name or card, and a button for each one found. */
export function playerSearch(choose) {
  const found = el("div", { class: "buttons found", "aria-live": "polite" });
  async function oninput({ target }) {
    const asked = target.value.trim();
    const players = asked ? await read(`players?q=${encodeURIComponent(asked)}`).catch(() => null) : [];
    if (asked !== target.value.trim()) return;
    const one = (player) => button(`${player.name} ${player.card}`.trim(), () => choose(player));
    const none = players ? "No one by that name or card." : "Players cannot be looked up now.";
    fill(found, players?.length ? players.slice(0, MOST_FOUND).map(one) : asked && none);
  }
  return [
    field("Known player's name or card", "q", { required: false, type: "search", maxlength: 100, oninput }),
    found,
  ];
}

function sit(seat, who) {
  addAct(`Seat ${seat} is taken`, `seats/${seat}/sit`, who);
}

function sitSheet(seat) {
  const dialog = sheet(
    `Who sits at seat ${seat}?`,
    playerSearch(({ id }) => {
      dialog.close();
      sit(seat, { player: id });
    }),
    form([field("Or describe a guest", "description", { maxlength: 100 })], {
      "Seat the guest": (who) => sit(seat, who),
    }),
  );
  dialog.querySelector("input").focus();
}

function moveSheet(seat) {
  const free = state.table.seats.filter(({ player }) => !player);
  const choices = free.map(({ number }) => choice(`Seat ${number}`, () => move(seat, number)));
  sheet(`Seat ${seat} moves to`, el("div", { class: "buttons" }, free.length ? choices : "Every seat is taken."));
}

function move(seat, to) {
  const bet = betAt(seat);
  addAct(`Seat ${seat} moves to ${to}`, `seats/${seat}/move`, { to });
  if (!bet) return;
  setBet(seat, null);
  setBet(to, bet);
}

function leave(seat) {
  addAct(`Seat ${seat} leaves`, `seats/${seat}/leave`);
  if (betAt(seat)) setBet(seat, null);
}
