// Queries on bare geometry give the bits in wasm that they do natively.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { init } from 'cairn-physics/geometry';
import { computeDigests, DIGESTS_FILE } from './geometry-digests.js';

test('the answers about bare geometry match the digests that the C test is held to', async () => {
  await init();
  assert.equal(computeDigests(), readFileSync(DIGESTS_FILE, 'utf8').replaceAll('\r', ''));
});
