// Names for the bits of a filter.
//
// A name keeps its bit for the life of its world, through any restore. Bits go out in the order that names first come,
// so a query gives out none: machines that must stay in step need not ask the same questions. The engine has a copy of
// the names, for its saves.
import * as c from '../../dist/engine.js';
import { finish, mustBe, refusal } from './bridge/call.js';
import { describe } from './bridge/errors.js';
import { keepingScratch, readText, scratch } from './bridge/memory.js';
import { text } from './bridge/values.js';

/** @typedef {string | readonly string[]} LayerNames */
/**
 * @typedef {object} LayerOptions
 * @property {LayerNames} [layer] In place of `categoryBits`; 'default'.
 * @property {LayerNames} [collidesWith] In place of `maskBits`; every layer.
 */

/** The first bit is the category of every shape that was given none. */
const DEFAULT_LAYER = /** @type {const} */ (['default', 0]);

/**
 * @param {unknown} value
 * @param {string} name
 * @returns {string[]}
 */
function namesOf(value, name) {
  const names = Array.isArray(value) ? value : [value];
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
  #world;
  /** @type {Map<string, number>} The position of each name's bit. */
  #layers = new Map([DEFAULT_LAYER]);
  /** Set for a player's world, whose names any frame may replace with those of a save. */
  areReplayed = false;

  /** @param {number} world */
  constructor(world) {
    this.#world = world;
  }

  /** Takes the engine's names, which a load has replaced. */
  reload() {
    this.#layers = new Map([DEFAULT_LAYER]);
    const capacity = c.CAIRN_MAX_NAME_LENGTH + 1;
    const buffer = scratch(capacity);
    for (let layer = 0; layer < c.CAIRN_MAX_LAYERS; layer++) {
      const length = c.cairn_world_get_layer_name(this.#world, layer, buffer, capacity);
      if (length > 0) this.#layers.set(readText(buffer), layer);
    }
  }

  /**
   * The bits of the names that have one.
   * @param {unknown} value
   * @param {string} name
   */
  find(value, name) {
    this.#catchUp();
    return namesOf(value, name).reduce((bits, each) => {
      const layer = this.#layers.get(each);
      return layer === undefined ? bits : bits | (1n << BigInt(layer));
    }, 0n);
  }

  /**
   * The bits of the names, giving each new one the next free bit.
   * @param {unknown} value
   * @param {string} name
   */
  claim(value, name) {
    for (const each of namesOf(value, name)) {
      if (!this.#layers.has(each)) this.#add(each, name);
    }
    return this.find(value, name);
  }

  /**
   * Runs a call that may claim names, and takes them back if it is refused.
   * @template T
   * @param {() => T} call
   */
  attempt(call) {
    const count = this.count();
    try {
      return call();
    } catch (error) {
      this.keepFirst(count);
      throw error;
    }
  }

  count() {
    this.#catchUp();
    return this.#layers.size;
  }

  /**
   * Takes back the names that were claimed since count() gave `count`.
   * @param {number} count
   */
  keepFirst(count) {
    for (const [name, layer] of [...this.#layers].slice(count)) {
      this.#layers.delete(name);
      finish(c.cairn_world_set_layer_name(this.#world, layer, 0));
    }
  }

  #catchUp() {
    if (this.areReplayed) keepingScratch(() => this.reload());
  }

  /**
   * @param {string} layerName
   * @param {string} name Of the option that gave it.
   */
  #add(layerName, name) {
    const taken = new Set(this.#layers.values());
    let layer = 1;
    while (taken.has(layer)) layer++;
    if (layer === c.CAIRN_MAX_LAYERS) {
      const limit = `a world has ${c.CAIRN_MAX_LAYERS} layers, counting 'default'`;
      throw refusal(`no bit is left for ${describe(layerName)}: ${limit}`, 'limit-exceeded');
    }
    keepingScratch(() => finish(c.cairn_world_set_layer_name(this.#world, layer, text(layerName, name))));
    this.#layers.set(layerName, layer);
  }
}
