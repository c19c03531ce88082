// The entry point for Node.
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { browser } from './start/browser.js';
import { start } from './start/runtime.js';

export * from './api.js';

/** @type {typeof import('node:worker_threads').Worker} Imported with the threaded build, since that takes a while. */
let Worker;

/** @type {import('./start/loader.js').Platform} */
const platform = {
  async loadSingle() {
    const build = await import('../../dist/single.web.js');
    return { createGlue: build.default, wasm: new URL('../../dist/single.wasm', import.meta.url) };
  },

  async loadThreads() {
    ({ Worker } = await import('node:worker_threads'));
    const build = await import('../../dist/threads.node.js');
    return { createGlue: build.default, wasm: new URL('../../dist/threads.wasm', import.meta.url) };
  },

  async compileFrom(location) {
    const text = String(location);
    if (/^(https?|data):/.test(text)) return browser.compileFrom(location);
    return WebAssembly.compile(await readFile(text.startsWith('file:') ? new URL(text) : text));
  },

  createWorker(script, options, onError) {
    // Workers would inherit flags such as --input-type, and crash on them.
    const worker = new Worker(script, { ...options, execArgv: [] });
    worker.on('error', onError);
    // The glue's own handler, which it sets next, would throw even while there is still a way to fall back.
    return Object.defineProperty(worker, 'onerror', { get: () => () => {}, set() {} });
  },

  processorCount: availableParallelism,
};

/**
 * Starts the engine, and resolves to the number of workers really available. Calling it again gives the same result,
 * unless it asks for another number of workers, which is refused.
 * @param {import('./start/runtime.js').InitOptions} [options]
 */
export function init(options) {
  return start(platform, options);
}
