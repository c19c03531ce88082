// Runs the tests of the JavaScript interface under c8, on the wrapper's source in place of its bundle.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { build } from '../../wasm/scripts/build.js';
import { listFiles, ROOT, run } from '../../wasm/scripts/run.js';

const FOLDER = path.join(ROOT, 'build/coverage/wrapper');
const RAW_FOLDER = path.join(FOLDER, 'raw');
const C8 = path.join(ROOT, 'tools/node_modules/c8/bin/c8.js');

/** The first makes every call without checking its effect. The others measure the bundle, or garbage. */
const LEFT_OUT = /(arguments|download|memory|package)\.test\.js$/;

/** The methods that no process called. */
function listUncalled() {
  const files = readdirSync(RAW_FOLDER).filter((name) => name.endsWith('.uncalled'));
  const lists = files.map((name) => readFileSync(path.join(RAW_FOLDER, name), 'utf8').split('\n').filter(Boolean));
  return lists.reduce((common, list) => common.filter((method) => list.includes(method)));
}

export async function measureWrapper() {
  await build(['single', 'threads']);
  const tests = listFiles('tests/api', /\.test\.js$/).filter((file) => !LEFT_OUT.test(file));
  const scope = ['--all', '--src=wasm/src', '--include=wasm/src/**'];
  const output = ['--reporter=lcovonly', `--reports-dir=${FOLDER}`, `--temp-directory=${RAW_FOLDER}`];
  const node = [process.execPath, `--import=${new URL('preload.js', import.meta.url)}`];
  await run(process.execPath, [C8, ...scope, ...output, ...node, '--test', '--test-reporter=dot', ...tests]);

  const uncalled = listUncalled();
  if (uncalled.length > 0) {
    console.log(`No test calls these methods: ${uncalled.join(', ')}`);
    process.exitCode = 1;
  }
  return path.join(FOLDER, 'lcov.info');
}
