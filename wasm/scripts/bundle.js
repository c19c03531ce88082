// Joins the wrapper's modules into the package's entry points and the files that they share: what every game needs,
// and what only `cairn-physics/geometry`, `cairn-physics/2d` or `cairn-physics/three` does.
//
// Node takes about a millisecond to load a module, and the wrapper has some seventy. The code is left readable, since a
// game's own bundler minifies it.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { publish } from './cache.js';
import { INTERFACE_MODULE } from './interface.js';
import { listFiles, ROOT } from './run.js';

const FOLDER = 'dist/wrapper';
const ENTRIES = [
  'node',
  'web',
  'files',
  'geometry-node',
  'geometry-web',
  '2d-node',
  '2d-web',
  'three-node',
  'three-web',
];
const SHARED = 'shared';
/** By the folder whose api.js is in them. */
const SHARED_APART = { bare: 'geometry-shared', planar: '2d-shared', three: 'three-shared' };

/** Node's own modules, the game's Three.js, and the glue of each build. */
const EXTERNAL = /^node:|^three$|\/dist\/\w+\.(node|web|inline)\.js$/;

/** @returns {import('./cache.js').Step} */
export function bundleStep() {
  return {
    outputs: [...ENTRIES, SHARED, ...Object.values(SHARED_APART)].map((name) => `${FOLDER}/${name}.js`),
    recipe: null,
    inputs: [...listFiles('wasm/src', /\.js$/), INTERFACE_MODULE, 'wasm/scripts/bundle.js', 'package.json'],
    async make() {
      const { build } = await import('rolldown');
      const engine = await import(pathToFileURL(path.join(ROOT, INTERFACE_MODULE)).href);
      const { output } = await build({
        input: ENTRIES.map((name) => path.join(ROOT, 'wasm/src', `${name}.js`)),
        cwd: ROOT,
        external: EXTERNAL,
        makeAbsoluteExternalsRelative: false,
        plugins: [{ name: 'inline offsets', transform: (source) => inlineOffsets(source, engine) }],
        write: false,
        output: { chunkFileNames: nameChunk, comments: false, topLevelVar: true },
      });
      for (const file of output) {
        publish(`${FOLDER}/${file.fileName}`, file.type === 'chunk' ? shortenPaths(file.code) : file.source);
      }
    },
  };
}

/**
 * Makes the paths to the builds stay within dist/, so that a site can keep a copy of it under any name.
 * @param {string} code
 */
function shortenPaths(code) {
  return code.replaceAll('"../../dist/', '"../');
}

/** @param {{ moduleIds: string[] }} chunk */
function nameChunk({ moduleIds }) {
  const apart = Object.entries(SHARED_APART).find(([folder]) =>
    moduleIds.some((id) => id.endsWith(path.join(folder, 'api.js'))),
  );
  return `${apart?.[1] ?? SHARED}.js`;
}

/**
 * Turns `c.STRUCT.field` into its number, which is quicker to run before the JIT has, and lets most tables be dropped.
 * @param {string} source
 * @param {Record<string, Record<string, number>>} engine
 */
function inlineOffsets(source, engine) {
  return source.replace(/\bc\.([A-Z0-9_]+)\.(\w+)/g, (text, struct, field) => {
    const offset = engine[struct]?.[field];
    return typeof offset === 'number' ? String(offset) : text;
  });
}
