// The declarations, as TypeScript projects of each kind see them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/paths.js';
import { INSTALLED, MANIFEST, runTool, TARBALL } from './project.js';

const STRICT = '--strict --exactOptionalPropertyTypes --noEmit --skipLibCheck false --target es2022';

/** By title: the flags, and the programs in consumer/. */
const CONSUMERS = {
  'a page, with node16 resolution': ['--module node16 --lib es2022,dom', ['game.ts', 'page.ts']],
  'a page, with bundler resolution': ['--module preserve --lib es2022,dom', ['game.ts', 'page.ts']],
  "a server, with Node's types and not the DOM's": ['--module nodenext --lib es2022 --types node', ['game.ts']],
};

export function testTypes() {
  for (const [title, [flags, programs]] of Object.entries(CONSUMERS)) {
    test(`accept right TypeScript and reject wrong in ${title}`, async () => {
      const files = programs.map((program) => `tests/package/consumer/${program}`);
      const { stdout } = await runTool('typescript', [...`${STRICT} ${flags}`.split(' '), ...files]);
      assert.equal(stdout, '');
    });
  }

  test('keep the comments of methods that are made from tables', () => {
    for (const module of [
      'joints/kinds',
      'planar/body',
      'planar/joints',
      'planar/shape',
      'planar/world/results',
      'planar/world/settings',
    ]) {
      const source = readFileSync(join(ROOT, `wasm/src/${module}.js`), 'utf8');
      const declared = readFileSync(join(INSTALLED, `dist/types/wasm/src/${module}.d.ts`), 'utf8');
      const rows = (text) => Array.from(text.matchAll(/\/\*\* (.+) \*\/\s+(\w+): /g), (row) => `${row[2]}: ${row[1]}`);
      assert.ok(rows(source).length > 0);
      assert.deepEqual(
        rows(source).filter((row) => !rows(declared).includes(row)),
        [],
      );
    }
  });

  test('attw finds no problem for any importer of ES modules', async () => {
    const binaries = Object.keys(MANIFEST.exports).filter((path) => path.endsWith('.wasm'));
    const flags = ['--profile', 'esm-only', '--no-definitely-typed', '--exclude-entrypoints', ...binaries];
    const { stdout } = await runTool('@arethetypeswrong/cli', [TARBALL, '--format', 'ascii', ...flags]);
    assert.match(stdout, /cairn-physics\/three/);
  });
}
