// What all kinds of object have in common: a C handle, an owner and a user's value.
//
// An object keeps no record of being alive. The engine checks its handle on every call, so a restore revives or
// discards it without touching it.
import * as c from '../../dist/engine.js';
import { begin } from './bridge/call.js';
import { notConstructible } from './bridge/internal.js';
import { i32, scratch } from './bridge/memory.js';
import { resultOf } from './bridge/vectors.js';

/** @import { HandleTable } from './handle-table.js' */
/** @import { WorldState } from './world-state.js' */

/** Every kind of handle is laid out as a body's is. */
export const HANDLE = c.BODY_ID;

/** @type {(address: number, object: Handle) => number} Returns `address`. */
export let writeHandle;
/** @type {(object: Handle) => WorldState} */
export let ownerOf;
/** @type {(object: Handle) => number} */
export let serialOf;
/** @type {(object: Handle) => number} */
export let indexOf;
/**
 * Writes the brief handles of a batch, up to the first object that is not from `table`, and returns how many it wrote.
 * @type {(address: number, objects: readonly any[], table: HandleTable<any>) => number}
 */
export let writeBriefHandles;

export class Handle {
  #table;
  #index;
  #generation;
  #world;
  #serial;

  /** @type {any} Yours to use. It is never saved, and a restore leaves it alone. */
  userData = undefined;

  /**
   * Not for users: objects come from their world.
   * @param {HandleTable<any>} table The one that holds it, which tells both its world and its kind.
   * @param {number} address Of the C handle.
   * @internal
   */
  constructor(table, address) {
    if (!table?.owner) throw notConstructible(new.target);
    this.#table = table;
    this.#index = i32[(address + HANDLE.index) >> 2];
    this.#generation = i32[(address + HANDLE.generation) >> 2];
    this.#world = i32[(address + HANDLE.world) >> 2];
    this.#serial = i32[(address + HANDLE.serial) >> 2];
  }

  /** A safe integer that names this object within its world, the same on every machine that runs the simulation. */
  get id() {
    return (this.#generation >>> 0) * c.CAIRN_MAX_OBJECTS + this.#index;
  }

  /** Its `userData`, which is neither saved nor rolled back. */
  getUserData() {
    return this.userData;
  }

  /**
   * Sets its `userData`, which is neither saved nor rolled back.
   * @param {any} value
   */
  setUserData(value) {
    this.userData = value;
  }

  static {
    ownerOf = (object) => object.#table.owner;
    serialOf = (object) => object.#serial;
    indexOf = (object) => object.#index;
    writeHandle = (address, object) => {
      i32[(address + HANDLE.index) >> 2] = object.#index;
      i32[(address + HANDLE.generation) >> 2] = object.#generation;
      i32[(address + HANDLE.world) >> 2] = object.#world;
      i32[(address + HANDLE.serial) >> 2] = object.#serial;
      return address;
    };
    writeBriefHandles = (address, objects, table) => {
      const view = i32;
      const { sizeof, index, serial } = c.JS_BRIEF_HANDLE;
      for (let i = 0; i < objects.length; i++, address += sizeof) {
        const object = objects[i];
        if (typeof object !== 'object' || object === null || !(#table in object) || object.#table !== table) return i;
        view[(address + index) >> 2] = object.#index;
        view[(address + serial) >> 2] = object.#serial;
      }
      return objects.length;
    };
  }
}

/**
 * Begins a call on an object, and puts its handle in scratch space.
 * @param {Handle} object
 * @param {string} call
 */
export function handle(object, call) {
  begin(call);
  return writeHandle(scratch(HANDLE.sizeof), object);
}

/**
 * The object for the handle that a C function gives, or null for the null handle.
 * @param {HandleTable<any>} table
 * @param {(result: number, first: number, second: number) => void} getter
 * @param {number} first
 * @param {number} [second]
 */
export function findOrNull(table, getter, first, second) {
  const address = resultOf(HANDLE, getter, first, second);
  return i32[(address + HANDLE.world) >> 2] === 0 ? null : table.find(address);
}
