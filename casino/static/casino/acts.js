// Sends any form with `data-act` to that API route, shows a refusal, and offers the second signature that it needs.

import { newKey, Problem, post } from "../pitbook/api.js";
import { el } from "../pitbook/dom.js";
import { prose } from "../pitbook/wording.js";
import { bodyOf, fieldAt, labelOf, Unreadable } from "./fields.js";
import { refresh } from "./live.js";
import { nameSitter } from "./players.js";

const TOAST_MS = 5000;
const NO_ANSWER = "No answer came. Send it again: it cannot be done twice.";
const OWN_WORDS = {
  key_reused: "The first try did arrive. Cancel, and look at the page.",
  seat_taken: "Another player is in that seat. Cancel to see who it is. Chips can also be sold with no seat.",
  not_authenticated: "You have been signed out. Load the page again.",
};
const ROLES = { pit_boss: "a pit boss", dealer: "the dealer", cashier: "a cashier", security: "security" };

/** Each form's request that got no answer, with its key. Sent again it has the same key, and so is done once. */
const unanswered = new WeakMap();
let toastTimer;

export function sendForms() {
  document.addEventListener("submit", (event) => {
    if (!("act" in event.target.dataset)) return;
    event.preventDefault();
    send(event.target, event.submitter).catch((error) => {
      if (!(error instanceof Unreadable)) throw error;
      complain(event.target, error.message, error.field);
    });
  });
  document.addEventListener("input", ({ target }) => {
    if (!target.form) return;
    target.form.dataset.begun = "";
    // A signature is for the sentence above it, which a changed field makes untrue.
    if (!target.closest(".signature")) target.form.querySelector(".signature")?.remove();
  });
}

/** Empties a form, and lets the page's refresh have it again. */
export function forget(form) {
  form.reset();
  unanswered.delete(form);
  delete form.dataset.begun;
  delete form.dataset.refused;
  for (const added of form.querySelectorAll(".signature, .problem")) added.remove();
}

async function send(form, submitter) {
  if (form.ariaBusy) return;
  const route =
    submitter?.dataset.route ?? form.querySelector("[data-route]:checked")?.dataset.route ?? form.dataset.act;
  const body = bodyOf(form, submitter);
  nameSitter(form, body);
  if (submitter?.hasAttribute("data-asks")) body.approval = { ask: true };
  body.approval ??= { preview: true };
  const request = JSON.stringify([route, { ...body, approval: undefined }]);
  const key = unanswered.get(form)?.request === request ? unanswered.get(form).key : newKey();
  form.ariaBusy = "true";
  form.dataset.begun = "";
  form.querySelector(".problem")?.remove();
  try {
    await finish(form, submitter, await post(route, body, { key }));
  } catch (error) {
    if (!(error instanceof Problem)) unanswered.set(form, { request, key });
    else if (error.status === 422 && error.code !== "key_reused") unanswered.delete(form); // the key is used up
    if (error.code) form.dataset.refused = error.code;
    explain(form, error);
    form.ariaBusy = null;
  }
}

async function finish(form, submitter, answer) {
  const dialog = form.closest("dialog");
  const name = dialog?.querySelector("h2").textContent;
  const done = submitter?.dataset.done ?? form.dataset.done ?? (name ? `${name}: done.` : "Done.");
  dialog?.close();
  forget(form);
  // A dialog may be opened and sent again at once. A form on the page cannot be sent until it is refreshed.
  const outOfDate = dialog ?? form;
  form.ariaBusy = null;
  outOfDate.ariaBusy = "true";
  await refresh();
  outOfDate.ariaBusy = null;
  if (answer.needs) toast(`Asked. It is done when ${anyOf(answer.needs)} grants it.`);
  else if (answer.kind === "relief_asked") toast("They take over when the round ends.");
  else if (answer.kind === "bought_in" && answer.facts.marker) toast(`Marker ${answer.facts.marker} is issued.`);
  else toast(done);
}

function explain(form, error) {
  if (error.needs) {
    form.querySelector(".signature")?.remove();
    add(form, signature(error, form)).querySelector("label input").focus();
    return;
  }
  const [first] = error.errors ?? [];
  const field = first && fieldAt(form, first.field);
  if (field) complain(form, prose(first.detail), field);
  else complain(form, error instanceof Problem ? (OWN_WORDS[error.code] ?? error.message) : NO_ANSWER);
  const pin = form.elements["approval[pin]"];
  if (pin) pin.value = "";
}

function complain(form, text, field) {
  const label = field && labelOf(field);
  form.querySelector(".problem")?.remove();
  field?.focus();
  const problem = el("p", { class: "problem", role: "alert" }, label ? `${label}: ${text}` : text);
  add(form, problem).scrollIntoView({ block: "nearest" });
}

/** A request can wait for an answer only at a table, so a form for an act of the house has `data-pin-only` in it. */
function signature({ code, detail, needs }, form) {
  const canAsk = !form.querySelector("[data-pin-only]");
  const secret = { type: "password", inputmode: "numeric", autocomplete: "one-time-code" };
  return el(
    "fieldset",
    { class: "signature" },
    el("legend", {}, `Second signature: ${anyOf(needs)}`),
    el("p", { role: "alert" }, code === "summary_changed" && el("b", {}, "Not done. It now reads: "), prose(detail)),
    el("input", { type: "hidden", name: "approval[summary]", value: detail }),
    el("label", {}, "Badge", el("input", { name: "approval[badge]", required: true, autocapitalize: "none" })),
    el("label", {}, "PIN", el("input", { name: "approval[pin]", required: true, ...secret })),
    el("button", { type: "submit", class: "primary" }, "Sign"),
    canAsk && el("button", { type: "submit", formnovalidate: true, "data-asks": true }, "Ask at their screen"),
    demoPins(needs),
  );
}

/** Only the demo's pages have any. */
function demoPins(roles) {
  const pins = Array.from(document.querySelectorAll("#demo-pins > *"));
  return pins.filter(({ dataset }) => roles.includes(dataset.role)).map((pin) => pin.cloneNode(true));
}

function add(form, element) {
  return form.insertBefore(element, form.querySelector(":scope > footer"));
}

function anyOf(roles) {
  return roles.map((role) => ROLES[role]).join(" or ");
}

function toast(text) {
  const box = document.getElementById("toast");
  box.textContent = text;
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.toggleAttribute("hidden", true), TOAST_MS);
}
