// The process that makes one measurement: it takes a job as JSON and prints the result as its last line.
import { measure } from './measure.js';

const measurement = await measure(JSON.parse(process.argv[2]));

// Some peers' worker threads would keep the process alive.
process.stdout.write(`\n${JSON.stringify(measurement)}`, () => process.exit(0));
