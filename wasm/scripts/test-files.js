// Runs the JavaScript tests as `node --test` would, but on every core, and with the slow files first so that none is left
// running alone at the end.
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { run } from 'node:test';
import { spec } from 'node:test/reporters';
import { ROOT, TaskError } from './run.js';

/** Those that start browsers, bundlers, compilers or servers. */
const SLOW_FILE = /^tests\/(browser|docs|examples|package)\//;

/** @param {string[]} files Paths from the root. */
export async function runTestFiles(files) {
  const ordered = [...files.filter((file) => SLOW_FILE.test(file)), ...files.filter((file) => !SLOW_FILE.test(file))];
  const concurrency = availableParallelism() + 1; // since a browser's test is often waiting for a frame
  const tests = run({ files: ordered.map((file) => path.join(ROOT, file)), concurrency });
  let hasFailed = false;
  tests.on('test:fail', ({ todo }) => (hasFailed ||= !todo));
  await pipeline(tests, new spec(), process.stdout, { end: false });
  if (hasFailed) throw new TaskError('A JavaScript test failed.');
}
