// `npm run bench`: measures the engines on the scenes, or reads earlier results, and prints the report.
import { RECORDINGS, recordScene, removeRecordings } from './native/cairn.js';
import { parseOptions, USAGE } from './options.js';
import { describeOrigin } from './origin.js';
import { formatDetails } from './report/details.js';
import { writePage, writeSection } from './report/page.js';
import { formatSummary } from './report/summary.js';
import { loadResults, RESULTS_FILE } from './results.js';
import { measureRounds } from './rounds.js';
import { reportSystems, SYSTEMS_HEADING } from './systems/report.js';

/** @typedef {import('./options.js').Options} Options */

const args = process.argv.slice(2);

/** @param {Options} options */
async function benchmark(options) {
  const results = await measureRounds(options, await describeOrigin(args, options));
  console.error(`The results are in ${RESULTS_FILE}`);
  if (options.keepRecordings) {
    for (const scene of options.scenes) await recordScene(scene);
    console.error(`The recordings are in ${RECORDINGS}`);
  } else {
    await removeRecordings();
  }
  return results;
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function refuse(error) {
  console.error(`${error instanceof Error ? error.message : error}\n\n${USAGE}`);
  return process.exit(2);
}

/** @param {Options} options */
async function report(options) {
  const results = options.from ? await loadResults(options.from).catch(refuse) : await benchmark(options);
  console.log(`${formatSummary(results)}\n\n${formatDetails(results, options)}`);
  if (results.runs.length === 0) process.exitCode = 1;
  else if (options.write) await writePage(results);
}

/** @param {Options} options */
async function reportOnSystems({ runs, write }) {
  const figures = await reportSystems(args, runs);
  console.log(figures);
  if (write) await writeSection(figures, SYSTEMS_HEADING);
}

function readOptions() {
  try {
    return parseOptions(args);
  } catch (error) {
    return refuse(error);
  }
}

const options = readOptions();
if (options.help) console.log(USAGE);
else if (options.systems) await reportOnSystems(options);
else await report(options);
