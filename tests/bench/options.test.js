// The benchmark's command line.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseOptions } from '../../bench/options.js';

test('the probes come with a whole run, or when asked for', () => {
  const commands = [[], ['--scenes', 'drum'], ['--engines', 'cairn'], ['--engines', 'cairn', '--probes']];
  assert.deepEqual(
    commands.map((args) => parseOptions(args).probes),
    [true, false, false, true],
  );
});

test('--chromium adds engines for its rounds, and cuts short none that were chosen', () => {
  const { engines, lastRounds } = parseOptions(['--chromium', '1']);
  assert.equal(new Set(engines).size, engines.length);
  assert.deepEqual(lastRounds, { 'chromium-cairn': 1, 'chromium-havok': 1, 'chromium-jolt': 1, 'chromium-rapier': 1 });
});

test('an unknown name or a bad count is refused', () => {
  assert.throws(() => parseOptions(['--scenes', 'drums']), /--scenes: "drums" is none of/);
  assert.throws(() => parseOptions(['--chromium', '0']), /--chromium must be a whole number above 0, got 0/);
});
