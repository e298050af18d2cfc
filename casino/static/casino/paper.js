// Prints a slip: the printing goes on the record first, and its answer says whether it is the original or a copy.
//
// The slip can be printed once for each record. A reload, Back, or the browser's own Print finds only a preview.

import { newKey, Problem, post } from "../pitbook/api.js";
import { refresh } from "./live.js";

const NOT_SHOWN = "The slip could not be fetched. Press Print again: it still counts as this printing.";

let key = null; // kept until its printing reaches the printer, so that a lost answer does not cost the original
let isBusy = false;
let isUsed = false;

document.addEventListener("submit", async (event) => {
  if (event.target.id !== "print") return;
  event.preventDefault();
  if (isBusy) return;
  isBusy = true;
  try {
    await printOnce(event.target);
  } catch (error) {
    if (error instanceof Problem) key = null;
    Object.assign(document.getElementById("problem"), { textContent: error.message, hidden: false });
  }
  isBusy = false;
});

addEventListener("keydown", (event) => {
  if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (!event.repeat) document.getElementById("print")?.requestSubmit();
});

// Not at `afterprint`: a browser need not have drawn the paper by then.
addEventListener("beforeprint", () => {
  if (isUsed) withdraw();
  isUsed = true;
});
addEventListener("pagehide", withdraw);

async function printOnce(form) {
  withdraw();
  key ??= newKey();
  const { id } = await post(form.dataset.route, Object.fromEntries(new FormData(form)), { key });
  await refresh(); // it may have been signed, corrected or voided since the page was opened
  const printing = document.getElementById(`printing-${id}`);
  if (!printing) throw new Error(NOT_SHOWN);
  key = null;
  mark(printing.querySelector("[data-mark]").textContent, printing.querySelector("[data-printed]").textContent);
  document.body.classList.add("recorded");
  isUsed = false;
  window.print();
}

function withdraw() {
  document.body.classList.remove("recorded");
  mark("Preview", "");
}

function mark(word, printed) {
  for (const element of document.querySelectorAll("#paper [data-mark]")) {
    element.textContent = word;
    element.classList.toggle("loud", word === "Copy");
  }
  for (const element of document.querySelectorAll("#paper [data-printed]")) element.textContent = printed;
}
