// The C example, copied out of the checkout and built against an installed library, as its README says.
import assert from 'node:assert/strict';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildCairnCommand, buildProgram } from '../support/cmake.js';
import { RELEASE_BUILD, ROOT } from '../support/paths.js';
import { run } from '../support/programs.js';

test('the dominoes fall one after another, to the last', async (t) => {
  const source = await mkdtemp(join(tmpdir(), 'cairn-dominoes-'));
  t.after(() => rm(source, { recursive: true }));
  await cp(join(ROOT, 'examples/c'), source, { recursive: true });

  const prefix = join(source, 'cairn-installed');
  await buildCairnCommand(RELEASE_BUILD);
  await run(['cmake', '--install', RELEASE_BUILD, '--prefix', prefix]);
  const build = { source, folder: join(source, 'build'), settings: { CMAKE_PREFIX_PATH: prefix } };
  const { stdout } = await run([await buildProgram({ ...build, target: 'dominoes', name: 'dominoes' })]);

  const rows = stdout.match(/[_/|]{40}/g);
  assert.equal(rows[0], '|'.repeat(40));
  for (const row of rows) assert.match(row, /^_*\/*\|*$/);
  assert.equal(rows.at(-1), '_'.repeat(40));
});
