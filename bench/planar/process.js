// The process that runs one 2D trial in one engine: it takes a job as JSON and prints the result as its last line.
import { letJitSettle } from '../measure.js';
import { TRIALS } from './trials.js';

/** @type {{ engine: string, moduleUrl: string, trial: keyof typeof TRIALS }} */
const job = JSON.parse(process.argv[2]);
const engine = await import(`./${job.engine}.js`);

/** @param {import('./trials.js').Trial} trial */
function run(trial) {
  /** @type {import('./trials.js').Entrant} */
  const entrant = engine.enter(trial);
  const [startTime, startUsage] = [performance.now(), process.cpuUsage()];
  for (let step = 0; step < trial.steps; step++) entrant.step();
  const { user, system } = process.cpuUsage(startUsage);
  return {
    meanStep: (performance.now() - startTime) / trial.steps,
    meanProcessorTime: (user + system) / 1000 / trial.steps,
    outcome: trial.judge(entrant.readPositions()),
  };
}

await engine.start(job.moduleUrl);
run(TRIALS[job.trial].warmUp());
await letJitSettle();
process.stdout.write(`\n${JSON.stringify(run(TRIALS[job.trial].full()))}`, () => process.exit(0));
