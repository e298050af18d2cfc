// Starts the tablet: draws it after every change, sends its taps, and polls the table.

import { buildControls, drawControls } from "./controls.js";
import { drawFelt } from "./felt.js";
import { narrowQuestion } from "./following.js";
import { drawGate } from "./gate.js";
import { drawHeader } from "./header.js";
import { onKey } from "./keyboard.js";
import { refresh } from "./link.js";
import { drawUnkeyed } from "./menu.js";
import { noteNews } from "./news.js";
import { drawPays } from "./pays.js";
import { untilNextPoll } from "./polls.js";
import { drawPrompt } from "./prompt.js";
import { flow } from "./queue.js";
import { listen } from "./reading.js";
import { loadRules } from "./rules.js";
import { drawStop } from "./stop.js";
import { change, isSaved, notify, restore, state, watch } from "./store.js";
import { isKeying } from "./taps.js";
import { touchesWaiting } from "./turns.js";
import { isChanging, lookAhead, view } from "./view.js";

const CONTROLS = ["felt", "prompt", "cards", "decisions", "acts", "unkeyed"];
const PARTS = [noteNews, drawHeader, drawFelt, drawPrompt, drawStop, drawControls, drawPays, drawUnkeyed];

function draw() {
  const table = document.getElementById("table");
  table.hidden = drawGate();
  Object.assign(table.dataset, {
    waiting: state.queue.length + touchesWaiting(),
    unsaved: state.queue.filter((tap) => !isSaved(tap)).length + touchesWaiting(),
    rules: view.aided,
  });
  table.ariaBusy = isChanging() || touchesWaiting() > 0;
  // The pays may be about to go, and a card tapped meanwhile must reach the pad under them.
  document.getElementById("pays").inert = isChanging();
  if (table.hidden || isChanging()) return;
  table.classList.toggle("unkeyed", !isKeying());
  // A relieved dealer only pays. Taps that were already on their way must still be seen to.
  const onlyPays = state.table.paying && !state.queue.length;
  for (const id of CONTROLS) document.getElementById(id).inert = onlyPays;
  for (const part of PARTS) part();
}

async function poll() {
  await refresh({ routine: true });
  setTimeout(poll, untilNextPoll());
}

async function start() {
  await restore();
  buildControls();
  watch(lookAhead);
  watch(draw);
  watch(() => queueMicrotask(narrowQuestion));
  watch(() => queueMicrotask(flow));
  addEventListener("keydown", onKey);
  change();
  poll();
  listen();
  loadRules(notify);
}

start();
