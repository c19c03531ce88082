// The playground's list of scenes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GROUPS } from '../../web/scenes/groups.js';
import { SCENES } from '../../web/scenes/index.js';

test('every scene is in exactly one group', () => {
  const listed = Object.values(GROUPS).flatMap(Object.keys);
  assert.deepEqual(listed.sort(), SCENES.map(({ name }) => name).sort());
});
