// Everything that is not a tap of every round.

import { el } from "../pitbook/dom.js";
import { buyInSheet, wrongBuyInSheet } from "./buy-ins.js";
import { closeTableSheet, openSheet, rollOverSheet, wrongOpenerSheet } from "./counts.js";
import { button, redraw } from "./draw.js";
import { freshCards } from "./fresh-cards.js";
import { signOut } from "./gate.js";
import { act, atTable } from "./link.js";
import { canLookBack, lookBackSheet } from "./look-back.js";
import { findMarkerSheet, markerSheet } from "./markers.js";
import { switchReader } from "./reader.js";
import { reliefSheet, requireNoTaps } from "./relief.js";
import { remediesSheet } from "./remedies.js";
import { choice, field, form, sheet } from "./sheet.js";
import { burnSeenSheet, extraCopySheet, shoeSheet } from "./shoes.js";
import { dropAllSheet } from "./stop.js";
import { state, tell } from "./store.js";
import { capital, enter, isKeying, mayBeOpen } from "./taps.js";

const KEYS = {
  "A 2…9 T J Q K, then S H D C": "A card",
  F: "A card face down",
  "N, C, L": "No more offers; the peek is clear; for less",
  "=, X 2, X 3": "Same bets or deal; doubled; trebled",
  ". then 1…9": "A seat. Type its bet, then Enter",
  "U or Backspace": "Undo",
  "B, O, W, I": "Burn, cut card, new shoe, buy-in",
  "!, M": "Call the pit boss; this menu",
};

/** A call does not wait in the queue, which may be what is wrong. */
export async function callPit(reason = "") {
  try {
    await act(atTable("calls"), { reason: reason.slice(0, 500) });
    tell("A pit boss is called.", "good");
  } catch (error) {
    sheet("The call did not go through", el("p", {}, `${error.message} Call the pit boss by voice.`));
  }
}

export function menu() {
  const open = state.table.status === "open";
  const groups = {
    Cards: isKeying() && [
      ["Burn a seen card", burnSeenSheet],
      mayBeOpen() && ["Discards are shuffled", () => enter("reshuffle")],
      mayBeOpen() && ["One copy too many", extraCopySheet],
      ["New shoe, other cut", shoeSheet],
      state.table.cards && ["Fresh cards", freshCards],
      state.table.reader && switchReader(),
    ],
    Mistakes: open && [
      canLookBack() && ["Last rounds' pays", lookBackSheet],
      state.round && ["Put a round right", remediesSheet],
      state.queue.length > 0 && ["Unsent taps", dropAllSheet],
      ["Wrong buy-in", wrongBuyInSheet],
      ["Wrong opener", wrongOpenerSheet],
    ],
    Markers: open && [
      ["New marker", markerSheet],
      ["Repay a marker", findMarkerSheet],
    ],
    Tray: trayActs(),
    Dealer: [
      state.device && ["Relief", reliefSheet],
      ["Leave the table", leaveSheet],
      ["Change my PIN", pinSheet],
      !state.device && ["Change my password", () => location.assign("/account")],
      ["Keyboard", keysSheet],
    ],
  };
  const group = ([title, acts]) =>
    acts &&
    el(
      "div",
      { class: "choices" },
      el("h3", {}, title),
      el(
        "div",
        {},
        acts.map((one) => one && choice(...one)),
      ),
    );
  sheet(`${state.table.code}: ${state.table.game}`, Object.entries(groups).map(group));
}

/** Where no hands are entered, the acts on money take the card pad's place. */
export function drawUnkeyed() {
  const element = document.getElementById("unkeyed");
  const open = state.table.status === "open";
  element.hidden = isKeying();
  const acts = [...(open ? [["Buy-in", buyInSheet]] : []), ...trayActs()];
  if (open && state.table.cards) acts.push(["Fresh cards", freshCards]);
  redraw(element, acts, () => acts.map(([label, press], at) => button(label, press, { class: !at && "primary" })));
}

function trayActs() {
  if (state.table.status !== "open") return [["Open the table", openSheet]];
  return [
    ["Roll over", rollOverSheet],
    ["Close the table", closeTableSheet],
  ];
}

function leaveSheet() {
  async function leave() {
    requireNoTaps();
    await act(atTable("leave"));
    if (state.signIn) await signOut();
  }
  sheet("Leave the table?", form([el("p", {}, `${state.table.code} will have no dealer.`)], { Leave: leave }));
}

function pinSheet() {
  async function change({ old_pin, pin, again }) {
    requireNoTaps();
    if (pin !== again) throw new Error("The two new PINs differ.");
    await act("me/pin", { old_pin, pin });
    tell("Your PIN is changed.", "good");
  }
  const secret = { type: "password", inputmode: "numeric" };
  const fields = [
    field("Old PIN", "old_pin", secret),
    field("New PIN", "pin", secret),
    field("New PIN again", "again", secret),
    state.device && el("p", { class: "soft" }, "You then sign in again with the new one, and keep the table."),
  ];
  sheet("Change your PIN", form(fields, { "Change it": change }));
}

function keysSheet() {
  const moves = state.table.keys?.moves.filter(({ key }) => key) ?? [];
  const ofTheGame = moves.map(({ key, word }) => [key.toUpperCase(), capital(word)]);
  const rows = [...ofTheGame, ...Object.entries(KEYS)].map(([keys, what]) => [el("dt", {}, keys), el("dd", {}, what)]);
  sheet("Keyboard", el("dl", {}, rows));
}
