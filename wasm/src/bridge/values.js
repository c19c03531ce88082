// Numbers, flags, names and text on their way in and out.
//
// Types are checked here and never coerced. Ranges are left to the engine, so that C and JavaScript refuse alike.
// A writer takes (address, value, name), the name being for its error.
import * as c from '../../../dist/engine.js';
import { finish, mustBe, refusal, withBlock } from './call.js';
import { f32, i32, readText, scratch, u32, u8 } from './memory.js';

/** @typedef {(address: number, value: any, name: string) => void} Writer */

const TWO_TO_32 = 2 ** 32;
const LARGEST_SAFE_HIGH_WORD = 2 ** 21 - 1;
const LARGEST_COLOR = 0xffffff;

/**
 * @param {unknown} value
 * @param {string} name
 */
export function number(value, name) {
  if (typeof value !== 'number') throw mustBe(name, 'a number', value);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function integer(value, name) {
  if (typeof value !== 'number' || (value | 0) !== value) throw mustBe(name, 'a 32-bit integer', value);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function flag(value, name) {
  if (typeof value !== 'boolean') throw mustBe(name, 'true or false', value);
  return value ? 1 : 0;
}

/**
 * @template {Function} F
 * @param {F | null | undefined} value
 * @param {string} name
 */
export function optionalFunction(value, name) {
  if (value === undefined || value === null) return null;
  if (typeof value !== 'function') throw mustBe(name, 'a function or null', value);
  return value;
}

/**
 * The entry of `table` that `value` names.
 * @template T
 * @param {Record<string, T>} table
 * @param {unknown} value
 * @param {string} name
 */
export function choice(table, value, name) {
  if (typeof value === 'string' && Object.hasOwn(table, value)) return table[value];
  const names = Object.keys(table).map((key) => `'${key}'`);
  throw mustBe(name, `one of ${names.join(', ')}`, value);
}

/**
 * The inverse of choice().
 * @template {string} Name
 * @param {Record<Name, number>} table
 * @param {number} code
 */
export function nameOf(table, code) {
  for (const name in table) {
    if (table[name] === code) return name;
  }
  throw new Error(`The engine's constant ${code} has no name among ${Object.keys(table)}`);
}

/**
 * A whole number that the engine keeps in 64 bits.
 * @param {unknown} value
 * @param {string} name
 */
export function wideId(value, name) {
  const wide = Number.isSafeInteger(value) ? BigInt(/** @type {number} */ (value)) : value;
  if (typeof wide === 'bigint' && wide === BigInt.asUintN(64, wide)) return wide;
  throw mustBe(name, 'a safe integer or a 64-bit BigInt, and not negative', value);
}

/**
 * 64 bits of a filter. A negative value is taken in two's complement, so that `~2` means all but one bit.
 * @param {unknown} value
 * @param {string} name
 */
export function bits(value, name) {
  const wide = Number.isSafeInteger(value) ? BigInt(/** @type {number} */ (value)) : value;
  if (typeof wide === 'bigint' && (wide === BigInt.asUintN(64, wide) || wide === BigInt.asIntN(64, wide))) return wide;
  throw mustBe(name, 'a safe integer or a 64-bit BigInt', value);
}

/**
 * A 64-bit result as a number where that is exact, and otherwise as a BigInt.
 * @param {bigint} value
 */
export function narrowId(value) {
  const unsigned = BigInt.asUintN(64, value);
  return unsigned <= Number.MAX_SAFE_INTEGER ? Number(unsigned) : unsigned;
}

/** @param {bigint} hash */
export function hexDigits(hash) {
  return BigInt.asUintN(64, hash).toString(16).padStart(16, '0');
}

/** @type {Writer} */
export function writeFloat(address, value, name) {
  f32[address >> 2] = number(value, name);
}

/** @type {Writer} */
export function writeInteger(address, value, name) {
  i32[address >> 2] = integer(value, name);
}

/** @type {Writer} */
export function writeFlag(address, value, name) {
  u8[address] = flag(value, name);
}

/** @type {Writer} */
export function writeColor(address, value, name) {
  if (!Number.isInteger(value) || value < 0 || value > LARGEST_COLOR) throw mustBe(name, '0 to 0xffffff', value);
  u32[address >> 2] = value;
}

/**
 * @param {Record<string, number>} table
 * @returns {Writer}
 */
export function choiceWriter(table) {
  return (address, value, name) => (i32[address >> 2] = choice(table, value, name));
}

/**
 * @param {number} address
 * @param {number | bigint} value
 */
function write64(address, value) {
  const isNumber = typeof value === 'number';
  u32[address >> 2] = isNumber ? value : Number(BigInt.asUintN(32, value));
  u32[(address >> 2) + 1] = isNumber ? Math.floor(value / TWO_TO_32) : Number(value >> 32n);
}

/** @type {Writer} */
export function writeWideId(address, value, name) {
  write64(address, Number.isSafeInteger(value) && value >= 0 ? value : wideId(value, name));
}

/** @type {Writer} */
export function writeBits(address, value, name) {
  write64(address, Number.isSafeInteger(value) ? value : bits(value, name));
}

/** @param {number} address */
export function readBits(address) {
  return (BigInt(u32[(address >> 2) + 1]) << 32n) | BigInt(u32[address >> 2]);
}

/**
 * Reads 64 bits as narrowId() gives them.
 * @param {number} address
 */
export function readWideId(address) {
  const high = u32[(address >> 2) + 1];
  return high <= LARGEST_SAFE_HIGH_WORD ? high * TWO_TO_32 + u32[address >> 2] : readBits(address);
}

const encoder = new TextEncoder();

/**
 * Puts a name in scratch space.
 * @param {unknown} value
 * @param {string} name
 * @returns {number} Its address, which is 0 for null.
 */
export function text(value, name) {
  if (value === null) return 0;
  if (typeof value !== 'string') throw mustBe(name, 'a string or null', value);
  if (value.includes('\0') || /\p{Surrogate}/u.test(value)) {
    throw refusal(`${name} must not hold a NUL or half of a surrogate pair`);
  }
  const bytes = encoder.encode(`${value}\0`);
  const length = bytes.length - 1;
  if (length > c.CAIRN_MAX_NAME_LENGTH) {
    throw refusal(`${name} must be at most ${c.CAIRN_MAX_NAME_LENGTH} bytes of UTF-8, got ${length}`, 'limit-exceeded');
  }
  const address = scratch(bytes.length);
  u8.set(bytes, address);
  return address;
}

/** @type {Writer} */
export function writeText(address, value, name) {
  i32[address >> 2] = text(value, name);
}

/**
 * @param {(handle: number, buffer: number, capacity: number) => number} getName
 * @param {number} handle
 */
export function readName(getName, handle) {
  const capacity = c.CAIRN_MAX_NAME_LENGTH + 1;
  const buffer = scratch(capacity);
  finish(getName(handle, buffer, capacity));
  return readText(buffer);
}

/**
 * Reads all of a list from a C function that writes up to a capacity and returns the whole count.
 * @template T
 * @param {(address: number, capacity: number) => number} fill
 * @param {number} itemSize
 * @param {(address: number) => T} readItem
 * @returns {T[]}
 */
export function readList(fill, itemSize, readItem) {
  const count = finish(fill(0, 0));
  if (count === 0) return [];
  return withBlock(count * itemSize, (address) => {
    finish(fill(address, count));
    return Array.from({ length: count }, (_, index) => readItem(address + index * itemSize));
  });
}
