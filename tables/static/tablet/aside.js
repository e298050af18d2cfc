// Seatings and buy-ins that were refused for who the player is. They wait beside the queue, so that the cards go on.

import { state } from "./store.js";

const ABOUT_A_PLAYER = ["barred", "possible_match", "seat_taken", "over_credit_limit"];

/** The `seat` and the `verb` (sit, move or leave) of a tap that changes who sits where. */
export function seatAct({ path }) {
  const [, seat, verb] = /^seats\/(\d)\/(\w+)$/.exec(path) ?? [];
  return { seat: Number(seat), verb };
}

export const asideHere = () => state.aside.filter((tap) => tap.table === state.table.code);

export const goesAside = (tap) => tap.kind === "act" && ABOUT_A_PLAYER.includes(tap.stop.code);

/** Who the dealer takes to be in each seat, by its number, once the waiting taps are counted: a `name` and a `who`. */
export function sitters() {
  const seated = new Map();
  for (const tap of asideHere()) {
    const { seat = seatAct(tap).seat, player, description } = tap.body;
    if (tap.name) seated.set(seat, { name: tap.name, who: { player, description } });
  }
  for (const { number, player } of state.table.seats) {
    if (player) seated.set(number, { name: player.name, who: { player: player.id } });
  }
  for (const tap of state.queue) {
    const { seat, verb } = seatAct(tap);
    if (verb === "move") seated.set(tap.body.to, seated.get(seat));
    if (verb === "sit") seated.set(seat, { name: tap.name, who: tap.body });
    else seated.delete(seat);
  }
  return seated;
}
