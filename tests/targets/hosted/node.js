// Runs the job that its argument gives, and prints the report. A process can load only one of the two builds.
import { runJob } from './job.js';

console.log(JSON.stringify(await runJob(JSON.parse(process.argv[2]))));
