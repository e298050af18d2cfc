// Puts the server's messages into the words of the floor, as `tables/wording.py` does for the pages.

const AMOUNT = /(^|[\s(])(-?)(0|[1-9]\d{0,14})(?=\.\d\d(?!\w|\.\d))/g;

/** A message with -1000.00 as −1,000.00. */
export function prose(text) {
  const shown = (_, before, sign, units) => `${before}${sign && "−"}${BigInt(units).toLocaleString("en")}`;
  return text.replace(AMOUNT, shown);
}
