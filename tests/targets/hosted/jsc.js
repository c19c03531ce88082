// Runs a job in JavaScriptCore's shell, and prints the report. It is bundled, since the shell knows no packages.
import './jsc-globals.js';

// Not a static import, which the bundler would put ahead of the globals.
const { runJob } = await import('./job.js');
globalThis.print(JSON.stringify(await runJob(JSON.parse(globalThis.arguments[0]))));
