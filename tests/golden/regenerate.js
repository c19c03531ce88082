// `npm run golden`: rewrites the golden trace from the single-thread wasm build.
import { init } from 'cairn-physics';
import { GOLDEN_SCENES, runAllScenes } from './run-scenes.js';
import { writeTrace } from './trace.js';

await init();
const { lines } = runAllScenes();
writeTrace(lines);
console.log(`Wrote ${lines.length} steps of ${GOLDEN_SCENES.length} scenes to tests/golden/trace.txt`);
