// `npm run golden`: rewrites the golden trace and the geometry digests from the single-thread wasm build.
import { writeFileSync } from 'node:fs';
import { init } from 'cairn-physics';
import { bakeGoldenHulls, GOLDEN_HULLS } from './decomposition.js';
import { computeDigests, DIGESTS_FILE } from './geometry-digests.js';
import { GOLDEN_SCENES, runAllScenes } from './run-scenes.js';
import { writeTrace } from './trace.js';

await init();
writeFileSync(DIGESTS_FILE, computeDigests());
writeFileSync(GOLDEN_HULLS, bakeGoldenHulls());
const { lines } = runAllScenes();
writeTrace(lines);
console.log(`Wrote ${lines.length} steps of ${GOLDEN_SCENES.length} scenes to tests/golden/trace.txt`);
