// `npm run coverage`: the share of the lines of the wrapper, and of the engine, that the tests run.
import { measureEngine } from './engine.js';
import { printSummary } from './summary.js';
import { measureWrapper } from './wrapper.js';

const REQUIRED_SHARE = 0.9;

/** @type {Record<string, { folder: string, measure: () => Promise<string> }>} Measuring gives an LCOV file's path. */
const HALVES = {
  wrapper: { folder: 'wasm/src', measure: measureWrapper },
  engine: { folder: 'engine/src', measure: measureEngine },
};

const names = process.argv.slice(2);
if (names.some((name) => !Object.hasOwn(HALVES, name))) {
  console.error('Usage: npm run coverage [-- wrapper | engine]');
  process.exit(2);
}

for (const name of names.length > 0 ? names : Object.keys(HALVES)) {
  const { folder, measure } = HALVES[name];
  if (printSummary(folder, await measure()) < REQUIRED_SHARE) process.exitCode = 1;
}
