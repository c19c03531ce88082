// The entry point for browsers and bundlers.
//
// The wasm is inlined and workers start from a Blob, so nothing is found by URL and no bundler needs configuring.
// Each build is behind a literal import(), so only the one in use is downloaded.
import { browser } from './start/browser.js';
import { start } from './start/runtime.js';

export * from './api.js';

/** @param {string} text */
function decodeBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** @type {import('./start/loader.js').Platform} */
const platform = {
  ...browser,

  async loadSingle() {
    const build = await import('../../dist/single.inline.js');
    return { createGlue: build.default, wasm: decodeBase64(build.wasmBase64) };
  },

  async loadThreads() {
    const build = await import('../../dist/threads.inline.js');
    const workerScript = new Blob([build.glueText], { type: 'text/javascript' });
    return { createGlue: build.default, wasm: decodeBase64(build.wasmBase64), workerScript };
  },
};

/**
 * Starts the engine, and resolves to the number of workers really available. Calling it again gives the same result,
 * unless it asks for another number of workers, which is refused.
 * @param {import('./start/runtime.js').InitOptions} [options]
 */
export function init(options) {
  return start(platform, options);
}
