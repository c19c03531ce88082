// What the two web entry points have in common.

/** @type {Omit<import('./loader.js').Platform, 'loadSingle' | 'loadThreads'>} */
export const browser = {
  async compileFrom(location) {
    const response = await fetch(location);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const canStream = response.headers.get('Content-Type') === 'application/wasm';
    return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
  },

  createWorker(script, options, onError) {
    const worker = new Worker(script, options);
    worker.addEventListener('error', (event) => {
      // Being first, this listener keeps the event from the glue's own, which would throw it at the page.
      event.stopImmediatePropagation();
      event.preventDefault();
      onError(new Error(`A physics worker failed: ${event.message}`));
    });
    return worker;
  },

  processorCount: () => globalThis.navigator?.hardwareConcurrency ?? 1,
};
