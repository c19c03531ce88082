// `npm run bench`: measures the engines on the scenes and prints the report.
//
// Every round visits each engine in turn, so that a machine whose speed drifts treats them alike.
import { cpus, type } from 'node:os';
import { ENGINES } from './engines.js';
import { RECORDINGS, recordScene, removeRecordings } from './native/cairn.js';
import { measureScale } from './native/scale.js';
import { parseOptions, USAGE } from './options.js';
import { engineLabel, formatReport } from './report.js';
import { SCENES } from './scenes.js';

/**
 * @typedef {import('./engines.js').Runner} Runner
 * @typedef {import('./report.js').Results} Results
 */

/**
 * Prints a failure in full, and notes its first line for the report.
 * @param {Results} results
 * @param {string} subject
 * @param {unknown} error
 */
function noteFailure(results, subject, error) {
  const message = error instanceof Error ? error.message : String(error);
  console.error(`${subject}: ${message}`);
  results.notes.push(`${subject}: ${message.split('\n')[0]}`);
}

/**
 * @param {Results} results
 * @param {string[]} engines
 */
async function prepareEngines(results, engines) {
  /** @type {Map<string, Runner>} */
  const runners = new Map();
  for (const engine of engines) {
    try {
      console.error(`Preparing ${engine}`);
      runners.set(engine, await ENGINES[engine].prepare());
    } catch (error) {
      noteFailure(results, `${engineLabel(engine)} did not run`, error);
    }
  }
  return runners;
}

/**
 * @param {Results} results
 * @param {Map<string, Runner>} runners
 * @param {string} scene
 */
async function measureScene(results, runners, scene) {
  for (const [engine, runner] of runners) {
    try {
      const measurement = await runner(scene);
      results.runs.push({ engine, scene, measurement });
      console.error(`  ${scene.padEnd(14)} ${engine.padEnd(16)} ${measurement.meanStep.toFixed(2).padStart(7)} ms`);
    } catch (error) {
      noteFailure(results, `${engineLabel(engine)} did not finish ${scene}`, error);
    }
  }
}

/** @param {Results} results */
async function addScaleRun(results) {
  try {
    console.error('  a million triangles, and a million static bodies');
    results.scale.push(await measureScale());
  } catch (error) {
    noteFailure(results, 'The large level was not measured', error);
  }
}

/** @param {number} runs */
function describeRun(runs) {
  const args = process.argv.slice(2).map((arg) => (arg.includes('*') ? `'${arg}'` : arg));
  const command = args.length > 0 ? `npm run bench -- ${args.join(' ')}` : 'npm run bench';
  const machine = `${cpus()[0]?.model.trim()}, ${cpus().length} cores, ${type()} ${process.arch}`;
  return `From \`${command}\`, best of ${runs}, on ${machine}, with Node ${process.versions.node}.`;
}

/** @param {ReturnType<typeof parseOptions>} options */
async function benchmark(options) {
  const { engines, runs } = options;
  const scenes = options.scenes ?? Object.keys(SCENES);

  /** @type {Results} */
  const results = { runs: [], scale: [], notes: [] };
  const runners = await prepareEngines(results, engines);
  for (let round = 1; round <= runs; round++) {
    console.error(`Round ${round} of ${runs}`);
    for (const scene of scenes) await measureScene(results, runners, scene);
    if (options.scale) await addScaleRun(results);
  }
  console.log(`${describeRun(runs)}\n\n${formatReport(results, options)}`);
  if (results.runs.length === 0) process.exitCode = 1;

  if (options.keepRecordings) {
    for (const scene of scenes) await recordScene(scene);
    console.error(`The recordings are in ${RECORDINGS}`);
  } else {
    await removeRecordings();
  }
}

function readOptions() {
  try {
    return parseOptions(process.argv.slice(2));
  } catch (error) {
    console.error(`${error instanceof Error ? error.message : error}\n\n${USAGE}`);
    return process.exit(2);
  }
}

const options = readOptions();
if (options.help) console.log(USAGE);
else await benchmark(options);
