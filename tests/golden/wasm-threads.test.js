// The threaded wasm build against the golden trace.
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { runAllScenes } from './run-scenes.js';
import { assertGoldenRun } from './trace.js';

await init({ workers: 5 });

for (const workers of [1, 2, 5]) {
  test(`the threaded wasm build matches the golden trace in Node, workers: ${workers}`, () => {
    assertGoldenRun(runAllScenes(workers), workers);
  });
}
