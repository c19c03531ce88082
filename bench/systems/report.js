// `npm run bench -- --systems`: runs the trials in Node, and makes their table.
import { locateModule } from '../engines.js';
import { runScript } from '../hosts.js';
import { describeOrigin } from '../origin.js';
import { installPackage, PACKAGE_VERSIONS } from '../peers.js';
import { format, formatRatio, table } from '../report/markdown.js';
import { TRIALS } from './trials.js';

/** @typedef {{ meanStep: number, outcome: Record<string, number> }} Finding */

export const SYSTEMS_HEADING = 'Characters, cars, cloth and 2D';

const RAPIER_2D = '@dimforge/rapier2d-simd-compat';

/** @type {Record<string, { label: string, locate: () => Promise<string> }>} By the name of its module here. */
const ENTRANTS = {
  cairn: { label: 'Cairn', locate: () => locateModule('cairn') },
  jolt: { label: 'Jolt SIMD', locate: () => locateModule('jolt') },
  rapier: { label: 'Rapier SIMD', locate: () => locateModule('rapier') },
  'cairn-2d': { label: 'Cairn', locate: async () => 'cairn-physics/2d' },
  'rapier-2d': {
    label: `Rapier 2D SIMD ${PACKAGE_VERSIONS[RAPIER_2D]}`,
    locate: () => installPackage(RAPIER_2D, 'rapier.mjs'),
  },
};

/**
 * Each engine's best round, Cairn's first. The engines take turns.
 * @param {string} trial
 * @param {string[]} engines
 * @param {number} rounds
 */
async function runTrial(trial, engines, rounds) {
  /** @type {Map<string, Finding>} */
  const best = new Map();
  for (let round = 0; round < rounds; round++) {
    for (const engine of engines) {
      const job = { engine, trial, moduleUrl: await ENTRANTS[engine].locate() };
      /** @type {Finding} */
      const finding = await runScript('systems/process.js', JSON.stringify(job));
      console.error(`  ${trial.padEnd(14)} ${engine.padEnd(18)} ${finding.meanStep.toFixed(2).padStart(7)} ms`);
      if (finding.meanStep < (best.get(engine)?.meanStep ?? Infinity)) best.set(engine, finding);
    }
  }
  return [...best];
}

/**
 * @param {string} title
 * @param {[string, Finding][]} findings
 */
function rowsOf(title, findings) {
  const [[, cairn]] = findings;
  return findings.map(([engine, { meanStep, outcome }], i) => [
    i === 0 ? title : '',
    ENTRANTS[engine].label,
    format(meanStep),
    i === 0 ? '' : formatRatio(meanStep / cairn.meanStep),
    Object.entries(outcome)
      .map(([unit, value]) => `${format(value)} ${unit}`)
      .join(', '),
  ]);
}

/**
 * @param {string[]} args
 * @param {number} runs
 */
export async function reportSystems(args, runs) {
  const rows = [];
  for (const [name, { title, engines }] of Object.entries(TRIALS)) {
    rows.push(...rowsOf(title, await runTrial(name, engines, runs)));
  }
  const origin = await describeOrigin(args, { engines: ['jolt', 'rapier'], runs });
  const columns = ['Engine', 'ms a step', "Over Cairn's", 'What happened'];
  return [origin, ...table('WebAssembly in Node, on one worker', columns, rows, '---')].join('\n\n');
}
