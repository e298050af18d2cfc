// Opens the dialog that a button names. The button may give it a route, a line about its subject, values
// (`data-set-name`), and what the page shows of the thing to be changed (`data-seen-name`).

import { countSoFar } from "../pitbook/typed.js";
import { forget } from "./acts.js";
import { noteShown } from "./fields.js";
import { refresh } from "./live.js";

export function openDialogs() {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-opens]");
    if (button) open(document.getElementById(button.dataset.opens), button);
    target.closest("[data-closes]")?.closest("dialog").close();
  });
  document.addEventListener("close", ({ target }) => closed(target.querySelector("form")), true);
  document.addEventListener("input", ({ target }) => target.form && addUpChips(target.form));
}

function open(dialog, button) {
  const form = dialog.querySelector("form");
  forget(form);
  if (button.dataset.route) form.dataset.act = button.dataset.route;
  form.querySelector("[data-about]").textContent = button.dataset.about ?? "";
  for (const [name, value] of attributes(button, "data-set-")) form.elements[name].value = value;
  noteShown(form, Object.fromEntries(attributes(button, "data-seen-")));
  addUpChips(form);
  dialog.showModal();
}

function attributes(button, prefix) {
  const found = Array.from(button.attributes).filter(({ name }) => name.startsWith(prefix));
  return found.map(({ name, value }) => [name.slice(prefix.length), value]);
}

/** A refusal may mean that the page behind the dialog is out of date. */
function closed(form) {
  const wasRefused = form.querySelector(".problem");
  forget(form);
  if (wasRefused) refresh();
}

/** Only a help to the one who counts: the server adds the chips up for itself. */
function addUpChips(form) {
  const total = form.querySelector("output[data-chips]");
  if (!total) return;
  let hundredths = 0n;
  for (const { dataset, value } of form.querySelectorAll("[data-worth]")) {
    hundredths += BigInt(dataset.worth) * countSoFar(value);
  }
  total.value = `${(hundredths / 100n).toLocaleString("en")}.${String(hundredths % 100n).padStart(2, "0")}`;
}
