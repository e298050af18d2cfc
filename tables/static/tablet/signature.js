// Acts that need a pit boss, who keys a PIN here or is asked on their own screen. These never wait in the queue.

import { act, atTable } from "./link.js";
import { field, form, row } from "./sheet.js";
import { state, tell } from "./store.js";

export function signatureFields(required = true) {
  return row(
    field("Pit boss's badge", "badge", { required, autocapitalize: "none" }),
    field("PIN", "pin", { required, type: "password", inputmode: "numeric" }),
  );
}

export function signature({ badge, pin }) {
  if (!badge || !pin) throw new Error("A pit boss keys their badge and PIN.");
  return { badge, pin };
}

/** `body` makes the request from the form's values. `done` gets the answer, if the act is done here and now. */
export function signedForm(path, fields, body, done) {
  async function send(values, approval) {
    const [head] = state.queue;
    if (head && !head.stop && !head.held) throw new Error("Some taps have not reached the server yet. Wait for them.");
    const answer = await act(atTable(path), { ...body(values), approval });
    if (answer.approval) return;
    tell("Approved.", "good");
    done?.(answer);
  }
  return form([fields, signatureFields(false)], {
    "Approve by PIN": (values) => send(values, signature(values)),
    "Ask the pit": (values) => send(values, { ask: true }),
  });
}
