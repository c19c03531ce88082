// The README's first program, and what it must print.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { INSTALLED, runModule } from './project.js';

/** Takes the program from the README that the project has installed. */
export async function assertReadmeRuns() {
  const [, program] = readFileSync(join(INSTALLED, 'README.md'), 'utf8').match(/^```js\r?\n(.*?)^```/ms);
  const output = await runModule(program);
  const height = Number(output.match(/y: ([^,]+),/)?.[1]);
  assert.ok(Math.abs(height - 0.5) < 0.005, `a crate of side 1 should rest on the ground, but it printed ${output}`);
  assert.match(output, /\b[0-9a-f]{16}\b/);
}
