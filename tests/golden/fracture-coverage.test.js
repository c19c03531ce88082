// The scene of fracture does what it claims.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { assertAtLeast, watch } from './watch.js';

await init();

test('shatter breaks panels, a pillar and its pieces, and a table whose pieces expire', () => {
  const counts = [];
  let expired = 0;
  watch('shatter', (world) => {
    counts.push(...world.getFractureEvents().map((event) => event.pieces.length));
    expired += world.getDebrisEvents().filter((event) => event.hasExpired).length;
  });
  assert.equal(counts.filter((count) => count === 48).length, 2);
  assertAtLeast(counts.filter((count) => count === 8).length, 2, 'breaks of the pillar');
  assert.equal(expired, 14);
});
