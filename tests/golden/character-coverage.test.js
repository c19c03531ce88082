// The obstacle course does what it claims.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { assertAtLeast, watch } from './watch.js';

await init();

test('the runner climbs, jumps, crouches, rides a turntable and a seesaw, and is sent back by the finish', () => {
  const seen = { height: 0, crouching: 0, grounds: new Set(), farthest: 0, end: 0 };
  watch('course', (world) => {
    const [runner] = world.getCharacters();
    const { x, y } = runner.getPosition();
    seen.height = Math.max(seen.height, y);
    seen.farthest = Math.max(seen.farthest, x);
    seen.end = x;
    seen.crouching += runner.getHeight() < runner.getTargetHeight();
    seen.grounds.add(runner.getGroundBody()?.getType() ?? 'air');
  });
  assertAtLeast(seen.height, 1.5 + 1.2, 'the top of its jump from the terrace');
  assertAtLeast(seen.crouching, 5, 'steps spent waiting to stand up');
  assert.deepEqual([...seen.grounds].sort(), ['air', 'dynamic', 'kinematic', 'static']);
  assertAtLeast(seen.farthest, 17, 'how far it got');
  assert.ok(seen.end < -10, `it ended at ${seen.end}`);
});
