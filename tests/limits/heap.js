// Taking the engine's heap away from it. The package hides its allocator, so these tests use the wrapper's source.
import * as c from '../../dist/engine.js';
import { refreshViews, u8 } from '../../wasm/src/bridge/memory.js';

const LARGE_BLOCK = 2 ** 24;
const SMALL_BLOCKS = [2 ** 16, 2 ** 12, 2 ** 8, 2 ** 5];

/** Gives 0 when the heap is full. The wrapper has to be told if it grows. */
function allocate(size) {
  const address = c.malloc(size);
  refreshViews();
  return address;
}

export function heapSize() {
  refreshViews();
  return u8.length;
}

/** Takes all that is free but `spare` bytes, which are at the top. No page is written, so it costs no real memory. */
export function shrinkHeap(spare) {
  const blocks = [];
  for (let address; (address = allocate(LARGE_BLOCK)) !== 0;) blocks.push(address);
  for (const address of blocks.slice(-Math.ceil(spare / LARGE_BLOCK))) c.free(address);
}

/** Takes every byte that is free, and gives them back by degrees. */
export class Ballast {
  #blocks = [];

  /** @returns {number} The bytes that it holds. */
  fill() {
    for (const size of SMALL_BLOCKS) {
      for (let address; (address = allocate(size)) !== 0;) this.#blocks.push({ address, size });
    }
    this.#blocks.sort((a, b) => b.address - a.address);
    return this.#blocks.reduce((sum, { size }) => sum + size, 0);
  }

  /** Frees a little more, next to what it has freed already. False once it holds nothing. */
  release(byteCount) {
    for (let left = byteCount; left > 0 && this.#blocks.length > 0;) {
      const { address, size } = this.#blocks.pop();
      const kept = size > left + 64 ? size - left - 32 : 0;
      c.free(address);
      const rest = kept > 0 ? allocate(kept) : 0;
      if (rest !== 0) this.#blocks.push({ address: rest, size: kept });
      left = rest !== 0 ? 0 : left - size;
    }
    return this.#blocks.length > 0;
  }
}

/** Takes what is free below the heap's present end, so that the next large allocation must grow it. */
export function useUpSlack() {
  const end = heapSize();
  while (allocate(2 ** 15) < end - 2 ** 17);
}
