// Runs before each test file. It swaps the bundle for the source, and notes which public methods are never called.
// A call that is refused does not count.
//
// Many methods are made from tables and share their lines, so line coverage cannot tell them apart.
import { writeFileSync } from 'node:fs';
import { register } from 'node:module';
import path from 'node:path';

register('./unbundle.js', import.meta.url);

/** @type {Set<string>} */
const uncalled = new Set();
const watched = new Set([Object.prototype, Array.prototype, Error.prototype]);

/**
 * @param {any} prototype
 * @param {string} title
 */
function watch(prototype, title) {
  if (watched.has(prototype)) return;
  watched.add(prototype);
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (name === 'constructor' || typeof value !== 'function') continue;
    uncalled.add(`${title}.${name}`);
    prototype[name] = new Proxy(value, {
      apply(method, subject, values) {
        const result = Reflect.apply(method, subject, values);
        uncalled.delete(`${title}.${name}`);
        return result;
      },
    });
  }
  watch(Object.getPrototypeOf(prototype), title);
}

for (const [prefix, entryPoint] of Object.entries({ '': 'node', '2d.': '2d-node' })) {
  for (const [name, value] of Object.entries(await import(`../../wasm/src/${entryPoint}.js`))) {
    if (/^[A-Z][a-z]/.test(name)) watch(value.prototype, prefix + name);
  }
}

process.on('exit', () => {
  writeFileSync(path.join(process.env.NODE_V8_COVERAGE ?? '.', `${process.pid}.uncalled`), [...uncalled].join('\n'));
});
