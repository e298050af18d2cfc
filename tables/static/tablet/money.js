// Amounts are decimal text, and whole hundredths in a BigInt while they are added up.

import { typedAmount } from "../pitbook/typed.js";

const COUNTS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const ROUND_FIGURES = [100n, 150n, 200n, 250n, 300n, 400n, 500n, 750n];

export function hundredths(amount) {
  const [whole, part = ""] = amount.split(".");
  return BigInt(`${whole}${part.padEnd(2, "0")}`);
}

export function text(value) {
  const digits = `${value < 0n ? -value : value}`.padStart(3, "0");
  return `${value < 0n ? "-" : ""}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

/** What someone typed, as the API takes it. */
export function typed(amount, { least = 1n } = {}) {
  const value = hundredths(typedAmount(amount));
  if (least !== null && value < least) throw new Error(`The amount must be at least ${text(least)}.`);
  return text(value);
}

export const times = (amount, factor) => text(hundredths(amount) * BigInt(factor));
export const sum = (amounts) => text(amounts.reduce((total, amount) => total + hundredths(amount), 0n));
export const sign = (amount) => Math.sign(Number(hundredths(amount)));

/** "1,250" or "37.50", without its sign. */
export function shown(amount) {
  return amount.replace(/^-|\.00$/g, "").replace(/\B(?=(\d{3})+(\.|$))/g, ",");
}

/** For a field: "1250" or "37.50". */
export const asTyped = (amount) => amount.replace(/\.00$/, "");

export const signed = (amount) => ["−", "", "+"][sign(amount) + 1] + shown(amount);

/** "one 25, two 5s, one 2.50" */
export function chipsInWords(stacks) {
  return stacks.map(([chip, n]) => `${COUNTS[n] ?? n}\u00a0${shown(chip)}${n > 1 ? "s" : ""}`).join(", ");
}

/** The limits, and the lowest round figures between them. */
export function usualAmounts(least, most, count) {
  const [low, high] = [hundredths(least), hundredths(most)];
  const found = [low];
  for (let scale = 1n; scale * 100n < high; scale *= 10n) {
    found.push(...ROUND_FIGURES.map((n) => n * scale).filter((n) => n > low && n < high && n % 100n === 0n));
  }
  return [...new Set([...found.slice(0, count - 1), high])].map(text);
}
