// init(), which works once in a process, so each case has a Node of its own.
import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { test } from 'node:test';
import { runModule } from './support.js';

const PRELUDE = `
  import { readFileSync } from 'node:fs';
  import { init, World } from 'cairn-physics';
  const single = new URL(import.meta.resolve('cairn-physics/single.wasm'));
  const threads = new URL(import.meta.resolve('cairn-physics/threads.wasm'));
  const report = (error) => console.log(error.code, error.message);
  async function start(options) {
    const { workers } = await init(options);
    const world = new World({ workers: options.workers === 2 ? 2 : undefined });
    const body = world.createBody({ type: 'dynamic' });
    world.step(0.5);
    console.log(workers, world.getWorkerCount(), body.getLinearVelocity().y);
  }
`;

/** Replaces Node's Worker with one that runs `script` instead of the engine. */
const sabotage = (script) => `
  import threading from 'node:worker_threads';
  import { syncBuiltinESMExports } from 'node:module';
  threading.Worker = class extends threading.Worker {
    constructor() {
      super(${JSON.stringify(script)}, { eval: true, execArgv: [] });
    }
  };
  syncBuiltinESMExports();
  const realSetTimeout = setTimeout;
  globalThis.setTimeout = (callback, delay) => realSetTimeout(callback, ${script.includes('throw') ? 'delay' : 50});
`;

const cores = Math.min(availableParallelism(), 64);

/** By title: a program, and the workers that it should get. */
const STARTS = {
  'one worker by default': ['await start({})', 1],
  "a worker for each core with 'auto'": ["await start({ workers: 'auto' })", cores],
  'wasm given as a URL': ['await start({ wasm: single })', 1],
  'wasm given as bytes': ['await start({ workers: 2, wasm: readFileSync(threads) })', 2],
  'wasm given as a module': ['await start({ wasm: new WebAssembly.Module(readFileSync(threads)) })', 1],
  'one worker where the wasm given has no threads': ['await start({ workers: 2, wasm: single })', 1],
  'one worker without isolation': [
    'globalThis.crossOriginIsolated = false; await start({ workers: 2, wasm: threads })',
    1,
  ],
  'one worker when workers crash': [`${sabotage('throw new Error()')} await start({ workers: 2 })`, 1],
  'one worker when workers never answer': [`${sabotage('setInterval(() => {}, 99)')} await start({ workers: 2 })`, 1],
};

for (const [title, [program, workers]] of Object.entries(STARTS)) {
  test(`the engine starts with ${title}, steps, and lets Node exit`, async () => {
    assert.equal(await runModule(PRELUDE + program), `${workers} ${workers} -5`);
  });
}

test('a bad start is explained, and can be followed by a good one', async () => {
  const output = await runModule(`${PRELUDE}
    try { new World(); } catch (error) { report(error); }
    for (const options of [{ workers: 0 }, { worker: 2 }, { wasm: 5 }, { wasm: new Uint8Array(8) }, { wasm: 'absent' }]) {
      await init(options).catch(report);
    }
    await start({});
  `);
  const expected = [
    /^invalid-argument new World: .*await init\(\) first$/,
    /^invalid-argument init: workers must be 'auto' or an integer from 1 to 64, got 0$/,
    /^invalid-argument init: unknown option 'worker'; did you mean 'workers'\?$/,
    /^invalid-argument init: wasm must be a URL, bytes or a WebAssembly.Module, got 5$/,
    /^bad-data init: wasm could not be loaded from the bytes/,
    /^bad-data init: wasm could not be loaded from absent/,
    /^1 1 -5$/,
  ];
  const lines = output.split('\n');
  expected.forEach((pattern, i) => assert.match(lines[i], pattern));
});
