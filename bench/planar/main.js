// `node bench/planar/main.js [rounds]`, after a build: runs the 2D trials in Node, and prints their table.
import { runScript } from '../hosts.js';
import { installPackage, PACKAGE_VERSIONS } from '../peers.js';
import { format, formatRatio, table } from '../report/markdown.js';
import { TRIALS } from './trials.js';

/** @typedef {{ meanStep: number, meanProcessorTime: number, outcome: Record<string, number> }} Finding */

const RAPIER = '@dimforge/rapier2d-simd-compat';

const rounds = Number(process.argv[2] ?? 3);
if (!(Number.isInteger(rounds) && rounds > 0)) throw new Error(`rounds must be a whole number, got ${process.argv[2]}`);

const engines = [
  { engine: 'cairn', label: 'Cairn', moduleUrl: import.meta.resolve('cairn-physics/2d') },
  {
    engine: 'rapier',
    label: `Rapier 2D SIMD ${PACKAGE_VERSIONS[RAPIER]}`,
    moduleUrl: await installPackage(RAPIER, 'rapier.mjs'),
  },
];

/**
 * Each engine's best round. The engines take turns.
 * @param {string} trial
 */
async function runTrial(trial) {
  /** @type {Finding[]} */
  const best = [];
  for (let round = 0; round < rounds; round++) {
    for (const [i, { engine, moduleUrl }] of engines.entries()) {
      /** @type {Finding} */
      const finding = await runScript('planar/process.js', JSON.stringify({ engine, moduleUrl, trial }));
      if (finding.meanStep < (best[i]?.meanStep ?? Infinity)) best[i] = finding;
    }
  }
  return best;
}

const rows = [];
for (const [name, { title }] of Object.entries(TRIALS)) {
  const findings = await runTrial(name);
  for (const [i, { meanStep, meanProcessorTime, outcome }] of findings.entries()) {
    const happened = Object.entries(outcome).map(([unit, value]) => `${format(value)} ${unit}`);
    const ratio = i === 0 ? '' : formatRatio(meanStep / findings[0].meanStep);
    rows.push([
      i === 0 ? title : '',
      engines[i].label,
      format(meanStep),
      format(meanProcessorTime),
      ratio,
      happened.join(', '),
    ]);
  }
}
const columns = ['Engine', 'ms a step', 'Processor ms', "Over Cairn's", 'What happened'];
console.log(table('WebAssembly in Node, on one worker', columns, rows, '---').join('\n\n'));
