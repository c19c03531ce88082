// Options objects, written into C structs by table. Only the options given are visited, and an unknown one is refused.
import { mustBe, partOf, refusal } from './call.js';
import { describe, nearest } from './errors.js';

/** @import { Writer } from './values.js' */

/** @typedef {[offset: number, write: Writer]} Field */
/** @typedef {Map<string, Field | null>} OptionTable */

/**
 * @param {Record<string, Field | null>} fields Null marks an option that the caller reads for itself.
 * @returns {OptionTable}
 */
export function optionTable(fields) {
  return new Map(Object.entries(fields));
}

/**
 * Writes the options over the defaults at `address`. One that is undefined keeps its default.
 * @param {number} address
 * @param {OptionTable} table
 * @param {any} options
 * @param {string} [name]
 */
export function writeOptions(address, table, options, name = 'options') {
  requireOptions(options, name);
  for (const key in options) {
    const field = table.get(key);
    if (field === undefined) throw unknownOption(key, table, name);
    const value = partOf(options, key, key);
    if (field !== null && value !== undefined) field[1](address + field[0], value, key);
  }
  return address;
}

/**
 * Refuses unknown options, for a table with no struct behind it.
 * @param {OptionTable} table
 * @param {unknown} options
 * @param {string} [name]
 */
export function checkOptions(table, options, name) {
  writeOptions(0, table, options, name);
}

/**
 * @param {unknown} options
 * @param {string} name
 */
export function requireOptions(options, name) {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw mustBe(name, 'an object', options);
  }
}

/**
 * The writer of an option that is itself an options object.
 * @param {OptionTable} table
 * @returns {(address: number, value: unknown, name: string) => number}
 */
export function nestedWriter(table) {
  return (address, value, name) => writeOptions(address, table, value, name);
}

/**
 * @param {string} key
 * @param {OptionTable} table
 * @param {string} name
 */
function unknownOption(key, table, name) {
  const place = name === 'options' ? '' : ` in ${name}`;
  const meant = nearest(key, table.keys());
  const advice = meant ? `did you mean '${meant}'?` : `the options are ${[...table.keys()].map(describe).join(', ')}`;
  return refusal(`unknown option ${describe(key)}${place}; ${advice}`);
}
