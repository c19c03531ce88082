// The installed package in Node.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rightOutcome, STEP_COUNT } from './outcome.js';
import { ENTRIES, npm, runModule } from './project.js';
import { assertReadmeRuns } from './readme.js';

export function testNode() {
  test("the README's example runs as written", assertReadmeRuns);

  // In Node the two entries are one file.
  for (const [entry, workers] of Object.entries({ inlined: 1, files: 2 })) {
    test(`the game reaches the golden hash on ${workers}`, async () => {
      const output = await runModule(`
        import { play } from './tests/package/game/play.js';
        console.log(JSON.stringify(await play(${JSON.stringify({ entry, workers, stepCount: STEP_COUNT })})));
      `);
      assert.deepEqual(JSON.parse(output), rightOutcome(workers));
    });
  }

  test('CommonJS can require it, and gets the engine that modules import', async () => {
    const output = await runModule(`
      import { createRequire } from 'node:module';
      import { World } from 'cairn-physics';
      console.log(createRequire(import.meta.url)('cairn-physics').World === World);
    `);
    assert.equal(output, 'true');
  });

  test('importing an entry point, for Node or for the web, starts nothing and sets no global', async () => {
    const output = await runModule(`
      import { readFileSync } from 'node:fs';
      import 'three';
      const manifest = import.meta.resolve('cairn-physics/package.json');
      const { exports } = JSON.parse(readFileSync(new URL(manifest)));
      const forWeb = Object.values(exports).flatMap((entry) => (entry.default ? new URL(entry.default, manifest) : []));

      const touched = [];
      for (const name of ['WebAssembly', 'Worker', 'SharedArrayBuffer', 'Blob', 'fetch', 'setTimeout', 'setInterval']) {
        Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
      }
      process.on('worker', () => touched.push('a thread'));
      const globals = new Set(Reflect.ownKeys(globalThis));

      for (const entry of [...${JSON.stringify(ENTRIES)}, ...forWeb]) await import(entry);
      await new Promise(setImmediate);
      console.log([...touched, ...Reflect.ownKeys(globalThis).filter((key) => !globals.has(key))]);
    `);
    assert.equal(output, '[]');
  });

  test('npx finds the cairn command', async () => {
    const { stdout } = await npm(['exec', '--offline', '--', 'cairn', '--help']);
    assert.match(stdout, /^Usage: cairn verify/);
  });
}
