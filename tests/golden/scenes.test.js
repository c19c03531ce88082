// The golden trace in wasm and in this machine's native build. tests/targets holds every other build and host to it.
import { test } from 'node:test';
import { buildCairnCommand } from '../support/cmake.js';
import { RELEASE_BUILD } from '../support/paths.js';
import { assertReplayMatches, replay } from './replay.js';
import { GOLDEN_SCENES } from './run-scenes.js';

const command = [await buildCairnCommand(RELEASE_BUILD)];

for (const { name } of GOLDEN_SCENES) {
  test(`${name} gives every line of its trace, in wasm and natively`, async () => {
    assertReplayMatches(await replay(command, name, { simd: 'auto', workers: 1 }), name);
  });
}
