// Reading a struct back by the table of options that writes it.
import { f32, i32, u8 } from './memory.js';
import { readBits, readWideId, writeBits, writeFlag, writeFloat, writeInteger, writeWideId } from './values.js';
import { readAabb, readPosition, readVec3, writeAabb, writePosition, writeVec3 } from './vectors.js';

/** @import { OptionTable } from './options.js' */
/** @import { Writer } from './values.js' */

/** @typedef {[write: Writer, read: (address: number) => unknown]} Codec */

/** @type {Codec[]} */
const CODECS = [
  [writeFloat, (address) => f32[address >> 2]],
  [writeInteger, (address) => i32[address >> 2]],
  [writeFlag, (address) => u8[address] !== 0],
  [writeWideId, readWideId],
  [writeBits, readBits],
  [writeVec3, readVec3],
  [writePosition, readPosition],
  [writeAabb, readAabb],
];

/**
 * @param {number} address
 * @param {OptionTable} table
 * @param {Codec[]} [others] For the writers that are not of a plain value.
 * @returns {any}
 */
export function readSettings(address, table, others = []) {
  const readers = new Map([...CODECS, ...others]);
  const entries = [...table].flatMap(([name, field]) =>
    field ? [[name, readers.get(field[1])?.(address + field[0])]] : [],
  );
  return Object.fromEntries(entries);
}
