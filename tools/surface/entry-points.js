// The package's entry points, from its manifest, so that a new one is covered without being listed.
import { readText } from '../../wasm/scripts/cache.js';

/** @returns {import('./javascript.js').EntryPoint[]} With the source of what a browser gets. */
export function findEntryPoints() {
  const { name, exports } = JSON.parse(readText('package.json'));
  return Object.entries(exports)
    .filter(([, target]) => target.default)
    .map(([subpath, target]) => ({
      name: name + subpath.slice(1),
      source: target.default.replace('./dist/wrapper/', 'wasm/src/'),
    }));
}
