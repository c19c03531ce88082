// Installs the package from a git URL, as a user would, and runs the README's example.
//
// npm clones the repository, installs the development packages there and builds from nothing, which takes minutes and
// needs the registry. So this is `npm run test:git`, and no part of `npm test`. With `--reuse-build` the repository also
// holds the checkout's compiled wasm, and the install has only the wrapper and its declarations left to make.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { ROOT } from '../support/paths.js';
import { run } from '../support/programs.js';
import { npm, PROJECT, removeProject } from './project.js';
import { assertReadmeRuns } from './readme.js';

const COMPILED = ['build/wasm', ':(glob)dist/*'];

const { values } = parseArgs({ options: { 'reuse-build': { type: 'boolean' } } });

/** Makes a repository of the checkout as it stands, committed or not, and gives its URL. */
async function commitCheckout(folder) {
  mkdirSync(folder);
  const env = { GIT_DIR: join(folder, '.git'), GIT_WORK_TREE: ROOT };
  const git = (...args) => run(['git', '-c', 'user.name=test', '-c', 'user.email=', ...args], { cwd: ROOT, env });
  await run(['git', 'init', folder]);
  await git('add', '--all');
  if (values['reuse-build']) await git('add', '--force', ...COMPILED);
  await git('commit', '--no-gpg-sign', '--no-verify', '--message', 'The checkout');
  return `git+${pathToFileURL(folder)}`;
}

test("installed from a git URL, the package runs the README's example and its command", async (t) => {
  t.after(removeProject);
  const url = await commitCheckout(join(PROJECT, 'repository'));
  writeFileSync(join(PROJECT, 'package.json'), '{ "type": "module" }');
  await npm(['install', '--prefer-offline', '--allow-git=root', url]);

  await assertReadmeRuns();
  const { stdout } = await npm(['exec', '--offline', '--', 'cairn', '--help']);
  assert.match(stdout, /^Usage: cairn/);
});
