// The list of the public surface is read from types. The built package must really have what it says.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/paths.js';

const LIST = readFileSync(join(ROOT, 'tools/surface/javascript.txt'), 'utf8');

test('every listed export is there in Node, and every listed method on its class', async () => {
  const missing = [];
  let methodCount = 0;
  for (const [, name, entryPoint, type] of LIST.matchAll(/^import \{ (\w+) \} from '(.*?)': (?!type )(.*)/gm)) {
    const value = (await import(entryPoint))[name];
    if (value === undefined) missing.push(`${name} of ${entryPoint}`);
    if (!value || !type.startsWith('class ')) continue;
    for (const [, method] of LIST.matchAll(new RegExp(`^${type.slice('class '.length)}\\.(\\w+)[(<].* => `, 'gm'))) {
      methodCount++;
      if (typeof value.prototype[method] !== 'function') missing.push(`${name}.${method} of ${entryPoint}`);
    }
  }
  assert.ok(methodCount > 500);
  assert.deepEqual(missing, []);
});
