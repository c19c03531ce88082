// The ragdoll scenes do what they claim.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { assertAtLeast, watch } from './watch.js';

await init();

const heightOf = (ragdoll) => ragdoll.getBone('head').getPosition().y;

test('stairs brings figures with feet and without to the bottom', () => {
  const landed = new Map();
  watch('stairs', (world) => {
    for (const ragdoll of world.getRagdolls()) {
      if (heightOf(ragdoll) < 0.5) landed.set(ragdoll, ragdoll.getBoneCount());
    }
  });
  assertAtLeast(landed.size, 6, 'figures at the bottom');
  assert.deepEqual([...new Set(landed.values())].sort(), [12, 14]);
});

test('of the marchers, only the one that is let go falls, and it rises again', () => {
  const heights = [[], [], [], []];
  watch('marchers', (world) => world.getRagdolls().forEach((ragdoll, i) => heights[i].push(heightOf(ragdoll))));
  assert.deepEqual(
    heights.map((list) => Math.min(...list) < 1),
    [false, true, false, false],
  );
  assertAtLeast(heights[1].at(-1), 1.2, 'the height of its head at the end');
});
