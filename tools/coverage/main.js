// `npm run coverage`: the share of the lines of the wrapper, and of the engine, that the tests run.
import { measureEngine } from './engine.js';
import { printSummary } from './summary.js';
import { measureWrapper } from './wrapper.js';

const REQUIRED_SHARE = 0.9;

/** @type {Record<string, () => Promise<string>>} Each gives the path of an LCOV file. */
const HALVES = { wrapper: measureWrapper, engine: measureEngine };

const names = process.argv.slice(2);
if (names.some((name) => !Object.hasOwn(HALVES, name))) {
  console.error('Usage: npm run coverage [-- wrapper | engine]');
  process.exit(2);
}

for (const name of names.length > 0 ? names : Object.keys(HALVES)) {
  if (printSummary(name, await HALVES[name]()) < REQUIRED_SHARE) process.exitCode = 1;
}
