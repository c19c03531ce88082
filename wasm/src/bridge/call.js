// The life of one call into the engine: begin() names it, the engine runs, and finish() throws what went wrong.
//
// No exception may cross the engine's frames, which would leave a world locked and half changed. So refusals, which
// arrive through the log hook, and exceptions from users' callbacks both wait here until the engine has returned.
import * as c from '../../../dist/engine.js';
import { CairnError, describe, translate } from './errors.js';
import {
  functionPointer,
  i32,
  isAttached,
  readText,
  refreshIfDetached,
  refreshViews,
  rewindScratch,
  scratch,
  scratchMark,
} from './memory.js';

/** @import { ErrorCode } from './errors.js' */

/** @type {Record<number, ErrorCode>} */
const ERROR_CODES = {
  [c.CAIRN_ERROR_INVALID_ARGUMENT]: 'invalid-argument',
  [c.CAIRN_ERROR_STALE_HANDLE]: 'stale-handle',
  [c.CAIRN_ERROR_WORLD_LOCKED]: 'world-locked',
  [c.CAIRN_ERROR_LIMIT_EXCEEDED]: 'limit-exceeded',
  [c.CAIRN_ERROR_OUT_OF_MEMORY]: 'out-of-memory',
  [c.CAIRN_ERROR_BAD_DATA]: 'bad-data',
  [c.CAIRN_ERROR_CANCELLED]: 'cancelled',
};

const LARGEST_BLOCK = 2 ** 31 - 1; // bytes
/** Of scratch space, for a user's getter. A call may read one a few times, and must never go round the ring. */
const GETTER_ALLOWANCE = 2048; // bytes

let currentCall = '';
/** @type {{ error: unknown } | null} The first thing that went wrong in the current call. */
let failure = null;
/** @type {(() => void)[]} */
const deferred = [];
/** @type {((message: string) => void) | null} */
let logCallback = null;

/** @param {string} call The name that the user called it by. */
export function begin(call) {
  currentCall = call;
}

/**
 * begin(), for a call that needs no object and so might come before init().
 * @param {string} call
 */
export function enter(call) {
  currentCall = call;
  if (!isAttached()) throw refusal('the engine has not started; await init() first');
}

/**
 * Runs what was deferred, and then throws the call's failure or passes on its result.
 * @template [T=void]
 * @param {T} [result]
 */
export function finish(result) {
  refreshIfDetached();
  if (deferred.length > 0) runDeferred();
  if (failure !== null) {
    const { error } = failure;
    failure = null;
    throw error;
  }
  return /** @type {T} */ (result);
}

/**
 * Has the refusals of `task` name the part of the arguments that it works on.
 * @param {string} part
 * @param {() => void} task
 */
export function within(part, task) {
  const call = currentCall;
  currentCall = `${call}: ${part}`;
  task();
  currentCall = call;
}

export function callInProgress() {
  return currentCall;
}

/**
 * Takes up a call again after reading an argument has run a user's getter, and that has called the engine. One that did
 * so much that the arguments already written may be spoilt is refused.
 * @param {string} call
 * @param {number} mark Of scratch space, before the reading.
 * @param {string} name
 */
export function resumeAfterGetter(call, mark, name) {
  currentCall = call;
  if (rewindScratch(mark) > GETTER_ALLOWANCE) {
    throw refusal(`a getter of ${name} made many calls to the engine, or disposed of something; do that beforehand`);
  }
}

/**
 * Reads a field or an item of an argument, which may have a getter.
 * @param {any} holder
 * @param {string | number} key
 * @param {string} name
 */
export function partOf(holder, key, name) {
  const call = currentCall;
  const mark = scratchMark();
  const value = holder[key];
  if (scratchMark() !== mark) resumeAfterGetter(call, mark, name);
  return value;
}

/** Forgets a refusal that the engine met and dealt with on its way to success. */
export function forgiveRefusal() {
  failure = null;
}

/**
 * @param {string} message
 * @param {ErrorCode} [code]
 */
export function refusal(message, code = 'invalid-argument') {
  return new CairnError(code, `${currentCall}: ${message}`);
}

/**
 * @param {string} name
 * @param {string} allowed
 * @param {unknown} value
 */
export function mustBe(name, allowed, value) {
  return refusal(`${name} must be ${allowed}, got ${describe(value)}`);
}

/**
 * Makes a function safe to run in the middle of a call. It may make calls of its own, and if it throws, the answer is
 * `fallback` and the exception comes out of the outer call's finish().
 * @template {(a: any, b: any, c: any, d: any, e: any) => any} F
 * @param {F} callback
 * @param {ReturnType<F>} [fallback]
 * @returns {F}
 */
export function guarded(callback, fallback) {
  /** @type {(...values: unknown[]) => unknown} */
  const run = (first, second, third, fourth, fifth) => {
    const outerCall = currentCall;
    let outerFailure = failure;
    failure = null;
    refreshIfDetached();
    try {
      return callback(first, second, third, fourth, fifth);
    } catch (error) {
      outerFailure ??= { error };
      return fallback;
    } finally {
      currentCall = outerCall;
      failure = outerFailure;
    }
  };
  return /** @type {F} */ (run);
}

/**
 * Runs `task` once the engine has returned.
 * @param {() => void} task
 */
export function defer(task) {
  deferred.push(task);
}

const runTask = guarded((/** @type {() => void} */ task) => task());

function runDeferred() {
  for (const task of deferred.splice(0)) runTask(task);
}

/**
 * A block of the engine's memory, for what is too large or lives too long for scratch space. Give it to `c.free`.
 * @param {number} size
 */
export function allocate(size) {
  const address = size <= LARGEST_BLOCK ? c.malloc(Math.max(size, 1)) : 0;
  if (address === 0) throw refusal('out of memory', 'out-of-memory');
  refreshViews();
  return address;
}

/**
 * Lends `use` a block of the engine's memory.
 * @template T
 * @param {number} size
 * @param {(address: number) => T} use
 */
export function withBlock(size, use) {
  const address = allocate(size);
  try {
    return use(address);
  } finally {
    c.free(address);
  }
}

/**
 * The code of the refusal that a logged line tells of, or null for a line of a report. The engine's own record of it
 * is left alone, since the call has yet to take its status from there.
 * @param {string} line
 */
function refusalCodeOf(line) {
  const lastError = scratch(c.ERROR.sizeof);
  c.cairn_last_error(lastError);
  if (readText(i32[(lastError + c.ERROR.message) >> 2]) !== line) return null;
  return ERROR_CODES[i32[(lastError + c.ERROR.code) >> 2]];
}

/**
 * The engine's latest refusal, for a call that may have met and dealt with others before it.
 * @param {number} status The call's.
 */
export function lastRefusal(status) {
  const lastError = scratch(c.ERROR.sizeof);
  c.cairn_last_error(lastError);
  refreshViews();
  return refusal(translate(readText(i32[(lastError + c.ERROR.message) >> 2]), currentCall), ERROR_CODES[status]);
}

/** @param {number} address */
function receiveLogLine(address) {
  const text = readText(address);
  const code = refusalCodeOf(text);
  const error = code ? refusal(translate(text, currentCall), code) : null;
  if (error) failure ??= { error };
  const log = logCallback ?? (error ? null : console.error);
  if (log) defer(() => log(error?.message ?? text));
}

export function listenToEngine() {
  c.cairn_set_log_fn(functionPointer('vi', receiveLogLine));
}

/**
 * Sets where the engine's refusals and memory reports go. By default, and with null, refusals are only thrown and
 * reports go to `console.error`.
 * @param {((message: string) => void) | null} callback
 */
export function setLogCallback(callback) {
  begin('setLogCallback');
  if (callback !== null && typeof callback !== 'function') throw mustBe('callback', 'a function or null', callback);
  logCallback = callback;
}

/** The function that receives refusals and memory reports, or null. */
export function getLogCallback() {
  return logCallback;
}
