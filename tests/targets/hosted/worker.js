// Runs a job inside a browser's worker. It is bundled, since import maps do not reach workers.
import { runJob } from './job.js';

self.onmessage = async ({ data }) => self.postMessage(await runJob(data));
