// The benchmark's command line.
import { parseArgs } from 'node:util';
import { CHROMIUM_ENGINES, DEFAULT_ENGINES, ENGINES, SUITED_ENGINES } from './engines.js';
import { SCENES } from './scenes.js';

/** @typedef {ReturnType<typeof parseOptions>} Options */

const DEFAULT_RUNS = 3;

export const USAGE = `Usage: npm run bench -- [options]

  --engines a,b      ${Object.keys(ENGINES).join(', ')}
                     A name that ends in * stands for all that begin so, as in 'cairn*'.
  --scenes a,b       ${Object.keys(SCENES).join(', ')}
  --runs N           rounds, each of which measures every engine on every scene; ${DEFAULT_RUNS}
  --chromium N       run the wasm engines in Chromium too, in the first N rounds
  --probes           measure Cairn against itself: workers, more bodies, sleep, size and a large level
                     They come anyway when no engines or scenes are named.
  --systems          measure characters, cars, cloth and 2D in place of the scenes; takes --runs and --write
  --profile          add Cairn's time by stage
  --costs            add the times to start, create bodies, read poses, cast rays, snapshot and restore
  --write            put the figures in docs/performance.md, and the chart beside it
  --from FILE        measure nothing, and report earlier results; a run leaves its own in build/bench/results.json
  --keep-recordings  leave each scene's recording in build/bench/recordings, for \`cairn replay\`
  --help

Progress goes to the standard error stream, and Markdown to the standard output.`;

/**
 * @param {string} option
 * @param {string} list of names and patterns, with commas between
 * @param {string[]} known
 * @param {string[]} usual those that a pattern can stand for
 */
function choose(option, list, known, usual = known) {
  const chosen = list.split(',').flatMap((item) => {
    const matches = item.endsWith('*')
      ? usual.filter((name) => name.startsWith(item.slice(0, -1)))
      : known.filter((name) => name === item);
    if (matches.length === 0) throw new Error(`--${option}: "${item}" is none of ${known.join(', ')}`);
    return matches;
  });
  return known.filter((name) => chosen.includes(name));
}

/**
 * @param {string} option
 * @param {string} text
 */
function parseCount(option, text) {
  const count = Number(text);
  if (!Number.isInteger(count) || count < 1) throw new Error(`--${option} must be a whole number above 0, got ${text}`);
  return count;
}

/** @param {string[]} args */
export function parseOptions(args) {
  const { values } = parseArgs({
    args,
    options: {
      engines: { type: 'string' },
      scenes: { type: 'string' },
      runs: { type: 'string' },
      chromium: { type: 'string' },
      probes: { type: 'boolean' },
      systems: { type: 'boolean' },
      profile: { type: 'boolean' },
      costs: { type: 'boolean' },
      write: { type: 'boolean' },
      from: { type: 'string' },
      'keep-recordings': { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  const chosen = choose('engines', values.engines ?? DEFAULT_ENGINES.join(), Object.keys(ENGINES), SUITED_ENGINES);
  const chromiumRounds = values.chromium === undefined ? 0 : parseCount('chromium', values.chromium);
  const added = chromiumRounds > 0 ? [...CHROMIUM_ENGINES, 'physx'].filter((engine) => !chosen.includes(engine)) : [];

  return {
    engines: [...chosen, ...added],
    /** Of the engines that leave before the end. */
    lastRounds: Object.fromEntries(added.map((engine) => [engine, chromiumRounds])),
    scenes: choose('scenes', values.scenes ?? '*', Object.keys(SCENES)),
    runs: parseCount('runs', values.runs ?? `${DEFAULT_RUNS}`),
    probes: values.probes ?? (values.engines === undefined && values.scenes === undefined),
    systems: values.systems,
    profile: values.profile,
    costs: values.costs,
    write: values.write,
    from: values.from,
    keepRecordings: values['keep-recordings'],
    help: values.help,
  };
}
