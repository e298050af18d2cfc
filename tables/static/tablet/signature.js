// Acts that need a pit boss, who keys a PIN here or is asked on their own screen. These never wait in the queue.

import { el } from "../pitbook/dom.js";
import { prose } from "../pitbook/wording.js";
import { act, atTable } from "./link.js";
import { field, form, row, sheet } from "./sheet.js";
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

/**
 * `body` makes the request from the form's values. `done` gets the answer, if the act is done here and now.
 * Gives the form, whose `data-about` is shown under what the pit boss signs.
 */
export function signedSheet(title, path, fields, body, done) {
  async function send(request, approval) {
    const [head] = state.queue;
    if (head && !head.stop && !head.held) throw new Error("Some taps have not reached the server yet. Wait for them.");
    const answer = await act(atTable(path), { ...request, approval });
    if (answer.approval) return;
    tell(approval.pin ? "Approved." : "Done.", "good");
    done?.(answer);
  }

  /** The server says what is to be signed: at first, and again if that has changed by the time the PIN is keyed. */
  async function sendOrShow(request, approval) {
    try {
      await send(request, approval);
    } catch (error) {
      if (!error.needs) throw error;
      pinSheet(request, error);
    }
  }

  function pinSheet(request, { code, detail: summary }) {
    const shown = [
      code === "summary_changed" && el("p", { class: "bad" }, "Not done: it has changed. Read it again."),
      el("p", { class: "summary" }, prose(summary)),
      keyed.dataset.about && el("p", {}, keyed.dataset.about),
      signatureFields(false),
    ];
    const approve = (values) => sendOrShow(request, { ...signature(values), summary });
    sheet("A pit boss approves", form(shown, { Approve: approve, Back: open }));
  }

  const keyed = form(fields, {
    "Approve by PIN": (values) => sendOrShow(body(values), { preview: true }),
    "Ask the pit": (values) => send(body(values), { ask: true }),
  });
  function open() {
    keyed.querySelector("[role=alert]").textContent = "";
    sheet(title, keyed);
  }
  open();
  return keyed;
}
