// Stepping a save natively, by the `resume` example.
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildProgram } from './cmake.js';
import { RELEASE_BUILD } from './paths.js';
import { run } from './programs.js';

export const RESUME = { target: 'resume', name: join('engine', 'examples', 'resume') };

let building;

/** Returns the save that this machine's release build makes after the steps. */
export async function resumeNatively(bytes, stepCount) {
  building ??= buildProgram({ folder: RELEASE_BUILD, ...RESUME });
  return resumeBy([await building], bytes, stepCount);
}

/** The same for any build of the example, which `command` starts. */
export async function resumeBy(command, bytes, stepCount, env) {
  const folder = await mkdtemp(join(tmpdir(), 'cairn-resume-'));
  try {
    await writeFile(join(folder, 'from.save'), bytes);
    await run([...command, 'from.save', `${stepCount}`, 'to.save'], { cwd: folder, env });
    return new Uint8Array(await readFile(join(folder, 'to.save')));
  } finally {
    await rm(folder, { recursive: true });
  }
}

export function assertSameBytes(actual, expected) {
  assert.equal(Buffer.compare(actual, expected), 0, 'the saves differ');
}
