// Figures as people type them and pages write them ("−1,000.50"), for the API, which takes them plain ("-1000.50").
// `tables/typed.py` reads the forms that the server handles in the same way.

const GROUPED = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;

export function typedAmount(text) {
  const plain = ungrouped(text, "Write one like 1,000 or 12.50.");
  if (!/^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain)) {
    throw new Error(`“${text.trim()}” is not an amount. Write one like 1,000 or 12.50.`);
  }
  // Some write a thousand as 1.000.
  if (/\.\d{3}/.test(plain)) {
    throw new Error(`“${text.trim()}” has more than two decimal places. Write one like 1,000 or 12.50.`);
  }
  return plain;
}

export function typedCount(text) {
  const plain = ungrouped(text, "Write one like 40 or 1,000.");
  if (!/^\d+$/.test(plain)) throw new Error(`“${text.trim()}” is not a whole number. Write one like 40 or 1,000.`);
  return plain;
}

/** For a running total, in which what cannot be read yet is nothing. */
export function countSoFar(text) {
  try {
    return BigInt(typedCount(text));
  } catch {
    return 0n;
  }
}

function ungrouped(text, advice) {
  const figure = text.trim().replace("−", "-");
  if (/^[+-]?[\d.]*,[\d.,]*$/.test(figure) && !GROUPED.test(figure)) {
    throw new Error(`“${text.trim()}” is unclear: a comma only separates thousands. ${advice}`);
  }
  return figure.replaceAll(",", "");
}
