// Small parts that every view is built from.

import { el, fill } from "../pitbook/dom.js";

const drawn = new WeakMap();

/** Rebuilds an element only when `facts` differ, so that no button is replaced under a finger or loses the focus. */
export function redraw(element, facts, build) {
  const text = JSON.stringify(facts);
  if (drawn.get(element) === text) return;
  drawn.set(element, text);
  fill(element, build());
}

export function button(label, press, attributes = {}) {
  return el("button", { type: "button", onclick: () => press(), ...attributes }, label);
}

export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
