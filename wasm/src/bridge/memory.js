// Views of the engine's memory, and scratch space for arguments and results.
//
// Growth detaches the views in the single-thread build, and leaves them alive but too short in the threaded one.
// Scratch space lies within the first views, so refreshIfDetached() is enough before touching it. Any other address
// needs refreshViews(). No view is ever handed to a user.
import * as c from '../../../dist/engine.js';

export let u8 = new Uint8Array();
export let i32 = new Int32Array();
export let u32 = new Uint32Array();
export let f32 = new Float32Array();
export let f64 = new Float64Array();

const RING_SIZE = 16384; // bytes
const RING_ALIGNMENT = 16; // bytes
const LAP_PERIOD = 2 ** 15; // so that a mark is a small integer, which is never boxed

/** @type {import('../start/runtime.js').Glue} */
let glue;
let ringStart = 0;
let ringOffset = 0;
let lapCount = 0;

/** @param {import('../start/runtime.js').Glue} loaded */
export function attachMemory(loaded) {
  glue = loaded;
  ringStart = c.malloc(RING_SIZE);
  refreshViews();
}

export function isAttached() {
  return ringStart !== 0;
}

export function refreshViews() {
  const { buffer } = glue.wasmMemory;
  if (buffer === u8.buffer) return;
  u8 = new Uint8Array(buffer);
  i32 = new Int32Array(buffer);
  u32 = new Uint32Array(buffer);
  f32 = new Float32Array(buffer);
  f64 = new Float64Array(buffer);
}

export function refreshIfDetached() {
  if (i32.length === 0) refreshViews();
}

/**
 * The address of `size` bytes that last for one call. They come from a ring and need not be given back, so a getter on
 * a user's vector can call the engine without spoiling the arguments already written.
 * @param {number} size
 */
export function scratch(size) {
  if (ringOffset + size > RING_SIZE) skipLap();
  const address = ringStart + ringOffset;
  ringOffset += (size + RING_ALIGNMENT - 1) & -RING_ALIGNMENT;
  return address;
}

/** Goes on to the start of the ring. */
export function skipLap() {
  ringOffset = 0;
  lapCount = (lapCount + 1) % LAP_PERIOD;
}

/** How far round the ring has gone, for rewindScratch(). */
export function scratchMark() {
  return lapCount * RING_SIZE + ringOffset;
}

/**
 * Gives back all that was taken since a mark, and returns how many bytes that was.
 * @param {number} mark
 */
export function rewindScratch(mark) {
  const period = LAP_PERIOD * RING_SIZE;
  const taken = (scratchMark() - mark + period) % period;
  lapCount = Math.floor(mark / RING_SIZE);
  ringOffset = mark % RING_SIZE;
  return taken;
}

/**
 * Runs a task that may go right round the ring, and puts back what was there.
 * @template T
 * @param {() => T} task
 */
export function keepingScratch(task) {
  const mark = scratchMark();
  const contents = u8.slice(ringStart, ringStart + RING_SIZE);
  const result = task();
  u8.set(contents, ringStart);
  rewindScratch(mark);
  return result;
}

/**
 * The C function pointer for a JavaScript function, made on first use. Only the calling thread can call it.
 * @param {string} signature The result and then the arguments: v for void, i for 32 bits, j for 64, f for a float.
 * @param {Function} callback
 */
export function functionPointer(signature, callback) {
  return glue.addFunction(callback, signature);
}

/**
 * A copy of `length` bytes from anywhere in memory.
 * @param {number} address
 * @param {number} length
 */
export function copyBytes(address, length) {
  refreshViews();
  return u8.slice(address, address + length);
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** @param {number} address Of UTF-8 text with a terminator. */
export function readText(address) {
  refreshViews();
  return decoder.decode(u8.slice(address, u8.indexOf(0, address)));
}
