// Fills a form's list of players from what is typed in its search field.

import { get } from "../pitbook/api.js";
import { el, fill } from "../pitbook/dom.js";

export function findPlayers() {
  document.addEventListener("input", ({ target }) => "findsPlayer" in target.dataset && search(target));
}

async function search(field) {
  const typed = field.value.trim();
  const players = typed ? await get(`players?${new URLSearchParams({ q: typed })}`).catch(() => null) : [];
  if (typed !== field.value.trim()) return;
  const none = el("option", { value: "" }, players ? `${players.length} found` : "The search failed");
  const list = fill(field.form.elements.player, none, players?.map(option));
  if (players?.length === 1) list.selectedIndex = 1;
}

function option({ id, name, card, bar }) {
  return el("option", { value: id }, [name, card, bar.replace("_", "-")].filter(Boolean).join(" · "));
}
