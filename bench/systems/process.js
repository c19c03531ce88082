// The process that runs one trial in one engine: it takes a job as JSON and prints the result as its last line.
import { letJitSettle, time } from '../measure.js';
import { STEPS_PER_SAMPLE, TRIALS } from './trials.js';

/** @type {{ engine: string, moduleUrl: string, trial: string }} */
const job = JSON.parse(process.argv[2]);
const engine = await import(`./${job.engine}.js`);

/** @param {import('./trials.js').AnyTrial} trial */
function run(trial) {
  /** @type {import('./trials.js').Entrant} */
  const entrant = engine[TRIALS[job.trial].subject](trial);
  const track = [];
  let total = 0;
  for (let step = 0; step < trial.steps; step++) {
    total += time(() => entrant.step(step));
    if ((step + 1) % STEPS_PER_SAMPLE === 0) track.push(entrant.readPositions());
  }
  return { meanStep: total / trial.steps, outcome: trial.judge(track) };
}

await engine.start(job.moduleUrl, 1);
run(TRIALS[job.trial].warmUp());
await letJitSettle();
process.stdout.write(`\n${JSON.stringify(run(TRIALS[job.trial].full()))}`, () => process.exit(0));
