// Reads a form as the JSON that the API takes.
//
// `chips[25.00]` is a key of an object, and `bets[#0]` an item of a list. An empty field is left out unless it has
// `data-empty`. One with `data-with` goes only if the field of that name does. `data-json` is sent unquoted,
// and `data-lines` as a list of its lines. An empty date is null. A tick box with a `value` goes as that, if ticked.
//
// An amount is a field with `inputmode="decimal"`, or with `data-amount` if it needs a keyboard with a minus sign.
// A count has `inputmode="numeric"`. Both may be typed as the pages write them, as in 1,000.
//
// So that a dialog undoes nothing that it never showed, a field with `data-edits` goes only if this person changed it,
// even to empty. What it first showed then goes too, as `seen[name]`, and so does each `data-seen-name` of the button
// that opened it. The route takes `seen=Seen()`, and its action calls `require_as_seen`.

import { typedAmount, typedCount } from "../pitbook/typed.js";

/** Something typed cannot be read, so nothing is sent. */
export class Unreadable extends Error {
  constructor(field, cause) {
    super(cause.message, { cause });
    this.field = field;
  }
}

/** What each open dialog showed, by name: in its `data-edits` fields, and `beside` them. */
const shown = new WeakMap();

export function noteShown(form, beside) {
  const fields = Array.from(form.querySelectorAll("[data-edits]"), (field) => [field.name, textOf(field)]);
  shown.set(form, { fields: Object.fromEntries(fields), beside });
}

export function bodyOf(form, submitter) {
  const body = {};
  const seen = { ...shown.get(form)?.beside };
  for (const field of form.elements) {
    if (!isSent(field, form, submitter)) continue;
    if ("edits" in field.dataset) seen[field.name] = shown.get(form).fields[field.name];
    const path = pathOf(field);
    const last = path.pop();
    path.reduce(within, body)[last] = jsonOf(field);
  }
  if (Object.keys(seen).length) body.seen = seen;
  return withLists(body);
}

const isSwitch = (field) => field.type === "checkbox" && !field.hasAttribute("value");

/** The field that the server calls `side_limits.21+3.min`, if the form shows it. */
export function fieldAt(form, path) {
  return Array.from(form.elements).find((field) => pathOf(field).join(".") === path && labelOf(field));
}

function pathOf(field) {
  return field.name.split(/[[\]]+/).filter(Boolean);
}

function textOf(field) {
  if (isSwitch(field)) return String(field.checked);
  const text = field.value.trim();
  try {
    return text && plain(text, field);
  } catch (error) {
    throw new Unreadable(field, error);
  }
}

function plain(text, { inputMode, type, dataset }) {
  if (inputMode === "decimal" || "amount" in dataset) return typedAmount(text);
  return inputMode === "numeric" && type !== "password" ? typedCount(text) : text;
}

/** What the form calls a field: the words of its label that come before it. */
export function labelOf(field) {
  const label = field.ariaLabel ?? field.labels?.[0]?.firstChild.textContent ?? "";
  return label.trim().replace(/\s+/g, " ");
}

function jsonOf(field) {
  if ("lines" in field.dataset) return field.value.split("\n").filter((line) => line.trim());
  if (field.type === "date" && !field.value) return null;
  const isUnquoted = isSwitch(field) || "json" in field.dataset;
  return isUnquoted ? JSON.parse(textOf(field)) : textOf(field);
}

function isSent(field, form, submitter) {
  if (!field.name || field.matches(":disabled")) return false;
  if (field.type === "submit") return field === submitter;
  if (["radio", "checkbox"].includes(field.type) && !isSwitch(field)) return field.checked;
  if (field.dataset.with && !isSent(form.elements[field.dataset.with], form)) return false;
  if ("edits" in field.dataset) return textOf(field) !== shown.get(form).fields[field.name];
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
