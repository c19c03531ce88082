// Numbers and tables as Markdown.

export const ABSENT = '–';

/** @param {number} value */
export function format(value, digits = 3) {
  if (!Number.isFinite(value)) return ABSENT;
  if (value === 0) return '0';
  const rounded = Number(value.toPrecision(digits));
  return rounded >= 10 ** digits ? value.toFixed(0) : value.toPrecision(digits);
}

/** @param {number} ratio */
export function formatRatio(ratio) {
  return Number.isFinite(ratio) ? `${ratio.toFixed(2)}×` : ABSENT;
}

/**
 * A list of the table under its heading, or an empty one if it has no rows.
 * @param {string} title
 * @param {string[]} columns
 * @param {string[][]} rows each opening with its name
 * @param {string} [alignment] of all columns but the names'
 */
export function table(title, columns, rows, alignment = '---:') {
  if (rows.length === 0) return [];
  const lines = [['', ...columns], ['---', ...columns.map(() => alignment)], ...rows];
  return [`### ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`];
}
