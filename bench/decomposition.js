// `node bench/decomposition.js`: times the wasm build as it decomposes each real prop, and prints a table.
//
// Each run is the first call in a process of its own, as a game's would be, so it includes the JIT's warming up.
import { loadProp, PROP_NAMES, WITHOUT_PROPS } from '../tests/support/props.js';
import { runScript } from './hosts.js';

const RUNS = 5;
const LIMIT_MS = 2000;

/** @param {string} name */
async function measure(name) {
  const { decompose, init } = await import('cairn-physics');
  await init();
  const mesh = await loadProp(name);
  const start = performance.now();
  const { length, error, tolerance } = decompose(mesh);
  return { ms: performance.now() - start, triangles: mesh.indices.length / 3, hulls: length, error, tolerance };
}

/** @param {string} name */
async function formatRow(name) {
  /** @type {Awaited<ReturnType<typeof measure>>[]} */
  const runs = [];
  for (let i = 0; i < RUNS; i++) runs.push(await runScript('decomposition.js', name));
  const { ms, triangles, hulls, error, tolerance } = runs.sort((a, b) => a.ms - b.ms)[RUNS >> 1];
  const lengths = [tolerance, error].map((metres) => (1000 * metres).toFixed(0));
  return `| ${[name, triangles, hulls, ...lengths, ms.toFixed(0), ms < LIMIT_MS ? 'yes' : 'no'].join(' | ')} |`;
}

const [prop] = process.argv.slice(2);
if (WITHOUT_PROPS) {
  console.log(`Skipped: ${WITHOUT_PROPS}.`);
} else if (prop) {
  process.stdout.write(`\n${JSON.stringify(await measure(prop))}`);
} else {
  console.log(`| Prop | Triangles | Hulls | Tolerance, mm | Error, mm | Median ms | Under ${LIMIT_MS} ms |`);
  console.log('|---|--:|--:|--:|--:|--:|---|');
  for (const name of PROP_NAMES) console.log(await formatRow(name));
}
