// Stepping a save natively, by the `resume` example.
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildProgram } from './cmake.js';
import { RELEASE_BUILD } from './paths.js';
import { run } from './programs.js';

let building;

/** Returns the save that the native build makes after the steps. */
export async function resumeNatively(bytes, stepCount) {
  building ??= buildProgram({ folder: RELEASE_BUILD, target: 'resume', name: join('engine', 'examples', 'resume') });
  const program = await building;
  const folder = await mkdtemp(join(tmpdir(), 'cairn-resume-'));
  try {
    const [from, to] = [join(folder, 'from.save'), join(folder, 'to.save')];
    await writeFile(from, bytes);
    await run([program, from, `${stepCount}`, to]);
    return new Uint8Array(await readFile(to));
  } finally {
    await rm(folder, { recursive: true });
  }
}

export function assertSameBytes(actual, expected) {
  assert.equal(Buffer.compare(actual, expected), 0, 'the saves differ');
}
