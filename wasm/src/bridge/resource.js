// What the engine holds on behalf of a JavaScript object, released when the object is collected or disposed of.
import { begin, finish, refusal } from './call.js';
import { skipLap } from './memory.js';

/** @typedef {{ address: number, release: (address: number) => void }} Holding */

/** @type {FinalizationRegistry<Holding>} */
const collected = new FinalizationRegistry(({ address, release }) => release(address));

/**
 * The address of a resource, which is refused once disposed of.
 * @type {(resource: Resource, name: string) => number}
 */
export let addressOf;

export class Resource {
  /** @type {Holding | null} */
  #holding;

  /**
   * @param {number} address
   * @param {(address: number) => void} release
   * @internal
   */
  constructor(address, release) {
    this.#holding = { address, release };
    collected.register(this, this.#holding, this);
  }

  /** Releases the memory now, rather than when this object is collected. A second call does nothing. */
  dispose() {
    if (this.#holding === null) return;
    begin('dispose');
    finish(this.#holding.release(this.#holding.address));
    this.#holding = null;
    collected.unregister(this);
    // If this is a getter's doing, the call that is reading it may hold the address. A whole lap has that call refused.
    skipLap();
    skipLap();
  }

  static {
    addressOf = (resource, name) => {
      if (resource.#holding === null) throw refusal(`${name} has been disposed of`, 'stale-handle');
      return resource.#holding.address;
    };
  }
}
