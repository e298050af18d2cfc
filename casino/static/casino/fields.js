// Reads a form as the JSON that the API takes.
//
// `chips[25.00]` is a key of an object, and `bets[#0]` an item of a list. An empty field is left out unless it has
// `data-empty`. One with `data-with` goes only if the field of that name is filled. `data-json` is sent unquoted.

export function bodyOf(form, submitter) {
  const body = {};
  for (const field of form.elements) {
    if (!isSent(field, form, submitter)) continue;
    const text = field.value.trim();
    const value = field.type === "checkbox" ? field.checked : "json" in field.dataset ? JSON.parse(text) : text;
    const path = field.name.split(/[[\]]+/).filter(Boolean);
    const last = path.pop();
    path.reduce(within, body)[last] = value;
  }
  return withLists(body);
}

function isSent(field, form, submitter) {
  if (!field.name || field.matches(":disabled")) return false;
  if (field.type === "submit") return field === submitter;
  if (field.type === "radio") return field.checked;
  if (field.dataset.with && !form.elements[field.dataset.with].value.trim()) return false;
  return field.value.trim() !== "" || "empty" in field.dataset;
}

function within(holder, key) {
  holder[key] ??= {};
  return holder[key];
}

function withLists(value) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, withLists(inner)]);
  return entries[0]?.[0].startsWith("#") ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}
