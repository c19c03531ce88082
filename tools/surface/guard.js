// Holds a surface to its committed list. A changed entry is one line gone and another new.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

/**
 * @typedef {object} Entry
 * @property {string} line
 * @property {string} [uncommentedAt] The file and line of a declaration that lacks its comment.
 */

const ORDER = new Intl.Collator('en', { numeric: true }).compare;

/**
 * Compares, and writes to the list what is permitted.
 * @param {string} list The path of the file.
 * @param {Entry[]} entries
 * @param {{ add?: boolean, remove?: boolean }} permitted
 * @returns {{ added: string[], gone: string[] }}
 */
export function guard(list, entries, { add = false, remove = false }) {
  const listed = new Set(existsSync(list) ? readFileSync(list, 'utf8').match(/.+/g) : []);
  const present = new Set(entries.map(({ line }) => line));
  const added = [...present].filter((line) => !listed.has(line)).sort(ORDER);
  const gone = [...listed].filter((line) => !present.has(line));
  if (add || remove) {
    const lines = [...(remove ? [...listed].filter((line) => present.has(line)) : listed), ...(add ? added : [])];
    writeFileSync(list, `${lines.sort(ORDER).join('\n')}\n`);
  }
  return { added, gone };
}

/**
 * @param {Entry[]} entries
 * @returns {string[]} A line for each place that lacks a comment.
 */
export function findUncommented(entries) {
  const places = new Map();
  for (const { line, uncommentedAt } of entries) {
    if (uncommentedAt && !places.has(uncommentedAt)) places.set(uncommentedAt, line);
  }
  return Array.from(places, ([place, line]) => `${place}: ${line}`).sort(ORDER);
}
