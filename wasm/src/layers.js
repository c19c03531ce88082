// Names for the bits of a filter.
//
// A name keeps its bit for the life of its world, through any restore. Bits go out in the order that names first come,
// so a query gives out none: machines that must stay in step need not ask the same questions.
import { mustBe, refusal } from './bridge/call.js';
import { describe } from './bridge/errors.js';

/** @typedef {string | readonly string[]} LayerNames */
/**
 * @typedef {object} LayerOptions
 * @property {LayerNames} [layer] In place of `categoryBits`; 'default'.
 * @property {LayerNames} [collidesWith] In place of `maskBits`; every layer.
 */

const LAYER_LIMIT = 64;

/**
 * @param {unknown} value
 * @param {string} name
 * @returns {string[]}
 */
function namesOf(value, name) {
  const names = Array.isArray(value) ? [...value] : [value];
  const bad = names.findIndex((each) => typeof each !== 'string' || each === '');
  if (bad >= 0) throw mustBe(Array.isArray(value) ? `${name}[${bad}]` : name, "a layer's name", names[bad]);
  return names;
}

/**
 * @param {unknown} bits
 * @param {string} bitsName
 * @param {string} name
 */
export function requireNoBits(bits, bitsName, name) {
  if (bits !== undefined) throw refusal(`${name} and ${bitsName} mean the same; give one of them`);
}

export class Layers {
  /** The first bit is the category of every shape that was given none. */
  #bits = new Map([['default', 1n]]);

  /**
   * The bits of the names that have one.
   * @param {unknown} value
   * @param {string} name
   */
  find(value, name) {
    return namesOf(value, name).reduce((bits, each) => bits | (this.#bits.get(each) ?? 0n), 0n);
  }

  /**
   * The bits of the names, giving each new one the next free bit.
   * @param {unknown} value
   * @param {string} name
   */
  claim(value, name) {
    for (const each of namesOf(value, name)) {
      if (this.#bits.has(each)) continue;
      if (this.#bits.size === LAYER_LIMIT) {
        const message = `no bit is left for ${describe(each)}: a world has ${LAYER_LIMIT} layers, counting 'default'`;
        throw refusal(message, 'limit-exceeded');
      }
      this.#bits.set(each, 1n << BigInt(this.#bits.size));
    }
    return this.find(value, name);
  }

  /**
   * Runs a call that may claim names, and takes them back if it is refused.
   * @template T
   * @param {() => T} call
   */
  attempt(call) {
    const count = this.#bits.size;
    try {
      return call();
    } catch (error) {
      this.#bits = new Map([...this.#bits].slice(0, count));
      throw error;
    }
  }
}
