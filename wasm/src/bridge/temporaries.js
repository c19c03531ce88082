// What one call makes in the engine for its own use, released when the call ends, however it ends.
import * as c from '../../../dist/engine.js';
import { allocate } from './call.js';

export class Temporaries {
  /** @type {(() => void)[] | undefined} Most calls have none. */
  #releases;
  /** @type {Map<string, number> | undefined} */
  #byKey;

  /** @param {number} size */
  block(size) {
    return this.hold(allocate(size), c.free);
  }

  /**
   * @param {number} address
   * @param {(address: number) => void} release
   */
  hold(address, release) {
    this.afterwards(() => release(address));
    return address;
  }

  /** @param {() => void} release */
  afterwards(release) {
    (this.#releases ??= []).push(release);
  }

  /**
   * Holds what `make` gives, making it only once for each key.
   * @param {string} key
   * @param {() => number} make
   * @param {(address: number) => void} release
   */
  share(key, make, release) {
    this.#byKey ??= new Map();
    const address = this.#byKey.get(key) ?? this.hold(make(), release);
    this.#byKey.set(key, address);
    return address;
  }

  release() {
    this.#releases?.forEach((release) => release());
  }
}

/**
 * @template T
 * @param {(temporaries: Temporaries) => T} use
 */
export function withTemporaries(use) {
  const temporaries = new Temporaries();
  try {
    return use(temporaries);
  } finally {
    temporaries.release();
  }
}
