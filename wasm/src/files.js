// The entry point for browsers that fetches the wasm and the workers' script as files.
//
// It is the smaller download, and works under a content security policy that forbids Blob workers. The files must be
// served from the page's origin, which Vite and webpack arrange by themselves.
import { browser } from './start/browser.js';
import { start } from './start/runtime.js';

export * from './api.js';

/** @type {import('./start/loader.js').Platform} */
const platform = {
  ...browser,

  async loadSingle() {
    const build = await import('../../dist/single.web.js');
    return { createGlue: build.default, wasm: new URL('../../dist/single.wasm', import.meta.url) };
  },

  async loadThreads() {
    const build = await import('../../dist/threads.web.js');
    return {
      createGlue: build.default,
      wasm: new URL('../../dist/threads.wasm', import.meta.url),
      workerScript: new URL('../../dist/threads.web.js', import.meta.url).href,
    };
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
