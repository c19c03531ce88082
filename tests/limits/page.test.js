// The page of limits says what the code does.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as engine from '../../dist/engine.js';
import { ROOT } from '../support/paths.js';

/** These give the sizes of arrays that the engine fills, and refuse nothing. */
const NOT_LIMITS = ['CAIRN_MAX_BONE_COUNT', 'CAIRN_MAX_CONTACT_POINTS', 'CAIRN_MAX_TRACKED_POINTS'];

const rows = Array.from(
  readFileSync(join(ROOT, 'docs/limits.md'), 'utf8').matchAll(/^\|[^|]+\|([^|]+)\| (`CAIRN_.*) \|$/gm),
  ([, figures, names]) => ({
    figures: figures.match(/(?<![\w-])\d([\d,]*\d)?(\.\d+)?(e-?\d+)?/g).map((text) => Number(text.replaceAll(',', ''))),
    names: names.match(/CAIRN_\w+/g),
  }),
);

test('each figure is the value of the constant beside it', () => {
  for (const { figures, names } of rows) {
    const asInC = (figure, i) => (Math.fround(figure) === engine[names[i]] ? engine[names[i]] : figure);
    const values = names.map((name) => engine[name]);
    assert.deepEqual(figures.map(asInC), values, names.join());
  }
});

test('every limit is on the page, once', () => {
  const limits = Object.keys(engine).filter((name) => /^CAIRN_(MAX|MIN)_|^CAIRN_\w*PAIR_LIMIT/.test(name));
  assert.deepEqual([...rows.flatMap(({ names }) => names), ...NOT_LIMITS].sort(), limits.sort());
});
