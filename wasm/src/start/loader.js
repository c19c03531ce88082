// Choosing, compiling and instantiating one of the two builds, on any platform.
import { CairnError, describe } from '../bridge/errors.js';

/** @import { Glue } from './runtime.js' */

// These types reach the package's declarations. They name nothing in `WebAssembly`, which Node's own types lack.

/** @typedef {object} WasmModule A `WebAssembly.Module`. */
/** @typedef {string | URL | ArrayBuffer | ArrayBufferView | WasmModule} WasmSource */

/**
 * @typedef {object} Build
 * @property {(settings: object) => Promise<Glue>} createGlue
 * @property {WasmSource} wasm
 * @property {string | Blob} [workerScript] The glue again, for workers, where it cannot find itself.
 */

/**
 * @typedef {object} Platform
 * @property {() => Promise<Build>} loadSingle
 * @property {() => Promise<Build>} loadThreads
 * @property {(location: string | URL) => Promise<WasmModule>} compileFrom
 * @property {(script: any, options: any, onError: (error: unknown) => void) => { terminate(): unknown }} createWorker
 * @property {() => number} processorCount
 */

/** A policy may forbid workers without any error, and then they simply never answer. */
const WORKER_START_TIMEOUT = 10000; // ms

/**
 * @param {Platform} platform
 * @param {number} workers
 * @param {WasmSource} [wasm] Either build's binary.
 * @returns {Promise<{ glue: Glue, hasThreads: boolean }>}
 */
export async function loadEngine(platform, workers, wasm) {
  const given = wasm === undefined ? null : await compile(platform, wasm);
  const isGivenThreaded = given !== null && WebAssembly.Module.imports(given).some(({ kind }) => kind === 'memory');

  if (canShareMemory() && (given ? isGivenThreaded : workers > 1)) {
    const build = await platform.loadThreads();
    const glue = await startThreads(platform, build, given ?? (await compile(platform, build.wasm)), workers - 1);
    if (glue) return { glue, hasThreads: true };
  }
  const build = await platform.loadSingle();
  const module = given && !isGivenThreaded ? given : await compile(platform, build.wasm);
  return { glue: await instantiate(build, module), hasThreads: false };
}

function canShareMemory() {
  return typeof SharedArrayBuffer !== 'undefined' && (globalThis.crossOriginIsolated ?? true);
}

/**
 * @param {Platform} platform
 * @param {WasmSource} source
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(platform, source) {
  if (source instanceof WebAssembly.Module) return source;
  const isLocation = typeof source === 'string' || source instanceof URL;
  if (!isLocation && !ArrayBuffer.isView(source) && !(source instanceof ArrayBuffer)) {
    const message = `init: wasm must be a URL, bytes or a WebAssembly.Module, got ${describe(source)}`;
    throw new CairnError('invalid-argument', message);
  }
  try {
    if (isLocation) return await platform.compileFrom(source);
    return await WebAssembly.compile(/** @type {BufferSource} */ (source));
  } catch (cause) {
    throw loadFailure(`wasm could not be loaded from ${isLocation ? source : 'the bytes'}`, cause);
  }
}

/**
 * @param {string} message
 * @param {unknown} cause
 */
function loadFailure(message, cause) {
  return new CairnError('bad-data', `init: ${message}: ${cause instanceof Error ? cause.message : cause}`, { cause });
}

/**
 * @param {Build} build
 * @param {WebAssembly.Module} module
 * @param {object} [settings]
 * @returns {Promise<Glue>}
 */
function instantiate(build, module, settings) {
  return new Promise((resolve, reject) => {
    /**
     * @param {WebAssembly.Imports} imports
     * @param {(instance: WebAssembly.Instance, module: WebAssembly.Module) => void} receive
     */
    function instantiateWasm(imports, receive) {
      WebAssembly.instantiate(module, imports)
        .then((instance) => receive(instance, module))
        .catch((cause) => reject(loadFailure('wasm is not a build of this release', cause)));
    }
    build.createGlue({ ...settings, instantiateWasm }).then(resolve, reject);
  });
}

/**
 * @param {Platform} platform
 * @param {Build} build
 * @param {WebAssembly.Module} module
 * @param {number} poolSize
 * @returns {Promise<Glue | null>} Null if the workers did not start.
 */
async function startThreads(platform, build, module, poolSize) {
  /** @type {{ terminate(): unknown }[]} */
  const pool = [];
  /** @type {(reason: unknown) => void} */
  let giveUp = () => {};
  const givenUp = new Promise((_, reject) => (giveUp = reject));
  const timer = setTimeout(giveUp, WORKER_START_TIMEOUT);
  let isStarting = true;

  /** @param {unknown} error */
  function onError(error) {
    if (!isStarting) throw error;
    giveUp(error);
  }

  /**
   * Stands in for the Worker constructor within the glue.
   * @param {unknown} script
   * @param {unknown} options
   */
  function createWorker(script, options) {
    const worker = platform.createWorker(script, options, onError);
    pool.push(worker);
    return worker;
  }

  try {
    const settings = { poolSize, createWorker, mainScriptUrlOrBlob: build.workerScript };
    const glue = await Promise.race([instantiate(build, module, settings), givenUp]);
    isStarting = false;
    return glue;
  } catch (error) {
    for (const worker of pool) worker.terminate();
    if (error instanceof CairnError) throw error;
    return null;
  } finally {
    clearTimeout(timer);
  }
}
