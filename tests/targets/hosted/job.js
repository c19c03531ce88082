// What every JavaScript host is asked to do. It runs in Node, in browsers and in JavaScriptCore's shell.
import { init } from 'cairn-physics';
import { GOLDEN_SCENES, runScene } from '../../golden/run-scenes.js';

/**
 * Runs the scenes at each worker count. A count above 1 loads the threaded build. Never rejects, so that a host has
 * only to pass the report on.
 * @param {{ scenes: string[], workerCounts: number[] }} job
 */
export async function runJob({ scenes, workerCounts }) {
  try {
    await init({ workers: Math.max(...workerCounts) });
    const chosen = GOLDEN_SCENES.filter(({ name }) => scenes.includes(name));
    const runs = workerCounts.map((workers) =>
      chosen.map((scene) => {
        const { lines, sharedLoops } = runScene(scene, { workers });
        return { lines, sharedLoops };
      }),
    );
    return { runs };
  } catch (error) {
    return { error: `${error}\n${error?.stack}` };
  }
}
