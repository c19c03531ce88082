// Starting the engine, once for the whole program.
//
// A thread may not start until the event loop turns, so every thread is made here, in one scheduler that all worlds
// share. Wherever threads cannot be had, the single-thread build runs instead, with the same results.
import * as c from '../../../dist/engine.js';
import { begin, finish, listenToEngine, mustBe, refusal } from '../bridge/call.js';
import { attachMemory, i32, refreshViews } from '../bridge/memory.js';
import { checkOptions, optionTable } from '../bridge/options.js';
import { loadEngine } from './loader.js';

/** @import { Platform, WasmSource } from './loader.js' */

/**
 * What Emscripten's generated code gives.
 * @typedef {object} Glue
 * @property {{ readonly buffer: ArrayBuffer }} wasmMemory
 * @property {{ get(index: number): any }} wasmTable
 * @property {() => number} _cairn_js_functions The address of the pointers to all the functions that the wrapper calls.
 * @property {(callback: Function, signature: string) => number} addFunction
 */

/**
 * @typedef {object} InitOptions
 * @property {number | 'auto'} [workers] Threads for a step, the caller's included; 1. 'auto' is one for each core.
 * @property {WasmSource} [wasm] The package's `single.wasm` or `threads.wasm`, as a URL, bytes or a compiled module.
 */

const INIT_OPTIONS = optionTable({ workers: null, wasm: null });

/** @type {Promise<Readonly<{ workers: number }>> | null} */
let started = null;
let requestedWorkers = 1;
let availableWorkers = 1;
let scheduler = 0;

/**
 * @param {Platform} platform
 * @param {InitOptions} [options]
 * @returns {Promise<Readonly<{ workers: number }>>} The number of workers really available.
 */
export async function start(platform, options = {}) {
  begin('init');
  checkOptions(INIT_OPTIONS, options);
  const workers = workerCountOf(platform, options.workers);
  if (started && options.workers !== undefined && workers !== requestedWorkers) {
    throw refusal(
      `the engine was already started with workers: ${requestedWorkers}, so it cannot have ${workers}; ` +
        'ask for the most at first, and give a world fewer with setWorkerCount()',
    );
  }
  if (!started) {
    requestedWorkers = workers;
    started = startOnce(platform, workers, options.wasm);
    started.catch(() => (started = null)); // a download that failed may be tried again
  }
  return started;
}

/**
 * @param {Platform} platform
 * @param {InitOptions['workers']} workers
 */
function workerCountOf(platform, workers = 1) {
  if (workers === 'auto') return Math.min(platform.processorCount(), c.CAIRN_MAX_WORKERS);
  if (Number.isInteger(workers) && workers >= 1 && workers <= c.CAIRN_MAX_WORKERS) return workers;
  throw mustBe('workers', `'auto' or an integer from 1 to ${c.CAIRN_MAX_WORKERS}`, workers);
}

/**
 * @param {Platform} platform
 * @param {number} workers
 * @param {WasmSource} [wasm]
 */
async function startOnce(platform, workers, wasm) {
  const { glue, hasThreads } = await loadEngine(platform, workers, wasm);
  begin('init');
  c.bind(functionsOf(glue));
  attachMemory(glue);
  listenToEngine();
  c.cairn_js_abort_on_broken_invariant();
  if (hasThreads) {
    scheduler = finish(c.cairn_create_scheduler(workers));
    refreshViews();
    availableWorkers = i32[(scheduler + c.SCHEDULER.workerCount) >> 2];
  }
  return Object.freeze({ workers: availableWorkers });
}

/** @param {Glue} glue */
function functionsOf({ wasmMemory, wasmTable, _cairn_js_functions }) {
  const pointers = new Uint32Array(wasmMemory.buffer, _cairn_js_functions(), c.FUNCTION_COUNT);
  return Array.from(pointers, (pointer) => wasmTable.get(pointer));
}

/** The address of the scheduler to lend to a world, or 0 where there are no threads. */
export function sharedScheduler() {
  return scheduler;
}

/**
 * How many workers a world gets when it asks for `count`. The limit is what init() was asked for rather than what it
 * got, so that the same program runs where threads are not allowed.
 * @param {number} count
 * @param {string} name
 */
export function grantWorkers(count, name) {
  if (Number.isInteger(count) && count >= 1 && count <= requestedWorkers) return Math.min(count, availableWorkers);
  throw mustBe(name, `an integer from 1 to ${requestedWorkers}, the workers that init() was asked for`, count);
}
