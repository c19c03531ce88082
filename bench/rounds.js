// Takes the measurements.
//
// Every round visits each engine in turn, so that a machine whose speed drifts treats them alike.
import { engineLabel, ENGINES } from './engines.js';
import { measureScale } from './native/scale.js';
import { probeNative, probeWasm } from './probes.js';
import { saveResults } from './results.js';

/**
 * @typedef {import('./engines.js').Runner} Runner
 * @typedef {import('./results.js').Results} Results
 */

/**
 * Does some work. If it fails, prints the failure in full, and notes its first line for the report.
 * @param {Results} results
 * @param {string} failure what the note opens with
 * @param {() => Promise<unknown>} work
 */
async function attempt(results, failure, work) {
  try {
    await work();
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    console.error(`${failure}: ${message}`);
    results.notes.push(`${failure}: ${message.split('\n')[0]}`);
  }
}

/**
 * @param {Results} results
 * @param {string[]} engines
 */
async function prepareEngines(results, engines) {
  /** @type {Map<string, Runner>} */
  const runners = new Map();
  for (const engine of engines) {
    console.error(`Preparing ${engine}`);
    await attempt(results, `${engineLabel(engine)} did not run`, async () => {
      runners.set(engine, await ENGINES[engine].prepare());
    });
  }
  return runners;
}

/**
 * @param {Results} results
 * @param {Runner} runner
 * @param {Omit<import('./results.js').Run, 'measurement'>} run
 */
function addRun(results, runner, { engine, scene, round }) {
  return attempt(results, `${engineLabel(engine)} did not finish ${scene}`, async () => {
    const measurement = await runner(scene);
    results.runs.push({ engine, scene, round, measurement });
    console.error(`  ${scene.padEnd(14)} ${engine.padEnd(18)} ${measurement.meanStep.toFixed(2).padStart(7)} ms`);
  });
}

/**
 * @param {Results} results
 * @param {import('./engines.js').Host[]} hosts of Cairn
 */
async function addProbes(results, hosts) {
  console.error('  probes, and a large level');
  if (hosts.includes('node')) {
    await attempt(results, 'The wasm probes did not finish', async () => {
      results.probes.push({ host: 'node', values: await probeWasm() });
    });
  }
  if (!hosts.includes('native')) return;
  await attempt(results, 'The native probes did not finish', async () => {
    results.probes.push({ host: 'native', values: await probeNative() });
  });
  await attempt(results, 'The large level was not measured', async () => results.scale.push(await measureScale()));
}

/**
 * Saves the results after each round, so that a run that is cut short leaves those that it finished.
 * @param {import('./options.js').Options} options
 * @param {string} origin
 */
export async function measureRounds({ engines, scenes, runs, lastRounds, probes }, origin) {
  /** @type {Results} */
  const results = { origin, runs: [], probes: [], scale: [], notes: [] };
  const runners = await prepareEngines(results, engines);
  const cairnHosts = [...runners.keys()].filter((name) => name.startsWith('cairn')).map((name) => ENGINES[name].host);
  for (let round = 1; round <= runs; round++) {
    console.error(`Round ${round} of ${runs}`);
    const entrants = [...runners].filter(([engine]) => round <= (lastRounds[engine] ?? runs));
    for (const scene of scenes) {
      for (const [engine, runner] of entrants) await addRun(results, runner, { engine, scene, round });
    }
    if (probes) await addProbes(results, cairnHosts);
    await saveResults(results);
  }
  return results;
}
