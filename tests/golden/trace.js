// The golden trace's file, and comparison with it.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { traceLines } from '../../web/scenes/golden.js';

const TRACE_FILE = new URL('trace.txt', import.meta.url);
const HEADER = '# scene, step, state hash, digest of events and query answers. Written by `npm run golden`.';

export function writeTrace(lines) {
  writeFileSync(TRACE_FILE, [HEADER, ...lines, ''].join('\n'));
}

/** The lines of one scene, or of all. */
export function readTrace(sceneName) {
  return traceLines(readFileSync(TRACE_FILE, 'utf8'), sceneName);
}

/** Fails at the first line that differs, is missing or is left over. `stepLimit` is for a run that was ended early. */
export function assertMatchesTrace(lines, sceneName, subject = 'This run', stepLimit = Infinity) {
  const golden = readTrace(sceneName).slice(0, stepLimit);
  assert.ok(golden.length > 0, `the golden trace has no steps of ${sceneName ?? 'any scene'}`);
  for (let i = 0; i < Math.max(lines.length, golden.length); i++) {
    if (lines[i] === golden[i]) continue;
    assert.fail(
      `${subject} leaves the golden trace:\n  golden: ${golden[i] ?? '(ended)'}\n  actual: ${lines[i] ?? '(ended)'}\n` +
        'If results were meant to change, and every target changed alike, run `npm run golden`.',
    );
  }
}
