// The benchmark's command line.
import { parseArgs } from 'node:util';
import { DEFAULT_ENGINES, ENGINES } from './engines.js';
import { SCENES } from './scenes.js';

const DEFAULT_RUNS = 3;

export const USAGE = `Usage: npm run bench -- [options]

  --engines a,b      ${Object.keys(ENGINES).join(', ')}
                     A name that ends in * stands for all that begin so, as in 'cairn*'.
  --scenes a,b       ${Object.keys(SCENES).join(', ')}
  --runs N           measurements of each engine on each scene; ${DEFAULT_RUNS}
  --scale            add native Cairn's times for a million triangles and a million static bodies
                     They come anyway when no scenes are named and native Cairn is among the engines.
  --profile          add Cairn's time by stage
  --costs            add the times to create bodies, read poses, cast rays, snapshot and restore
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

/** @param {string[]} args */
export function parseOptions(args) {
  const { values } = parseArgs({
    args,
    options: {
      engines: { type: 'string' },
      scenes: { type: 'string' },
      runs: { type: 'string' },
      scale: { type: 'boolean' },
      profile: { type: 'boolean' },
      costs: { type: 'boolean' },
      'keep-recordings': { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  const runs = Number(values.runs ?? DEFAULT_RUNS);
  if (!Number.isInteger(runs) || runs < 1) throw new Error(`--runs must be a whole number above 0, got ${values.runs}`);

  const engines = choose('engines', values.engines ?? '*', Object.keys(ENGINES), DEFAULT_ENGINES);
  const hasNativeCairn = engines.some((engine) => engine.startsWith('cairn') && ENGINES[engine].target === 'native');

  return {
    engines,
    scale: values.scale ?? (hasNativeCairn && values.scenes === undefined),
    scenes: values.scenes === undefined ? undefined : choose('scenes', values.scenes, Object.keys(SCENES)),
    runs,
    profile: values.profile,
    costs: values.costs,
    keepRecordings: values['keep-recordings'],
    help: values.help,
  };
}
