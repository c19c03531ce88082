// The browser's half of the exchange of saves and recordings.
import { World } from 'cairn-physics';
import { faraway } from '../../../web/scenes/faraway.js';
import { startScene, TIME_STEP } from '../../../web/scenes/scene.js';
import { GOLDEN_SCENES, runScene } from '../../golden/run-scenes.js';

export { init } from 'cairn-physics';

/**
 * Saves `faraway` just after its boulder is thrown, from when its script changes nothing, and again in the step in which
 * the boulder first pushes on the tower.
 */
export function saveThrowAndImpact() {
  const world = new World();
  const stepScene = startScene(faraway, world);
  const bodyCount = world.getBodies().length;
  let step = 0;
  function saveWhen(isTime) {
    for (; !isTime(); step++) {
      if (step === faraway.goldenSteps) throw new Error('The boulder never struck');
      stepScene();
    }
    return { step, bytes: world.save() };
  }

  const thrown = saveWhen(() => world.getBodies().length > bodyCount);
  const boulder = world.getBodies().at(-1);
  const isHard = ({ normalImpulse }) => normalImpulse > 0.1 * boulder.getMass();
  const impact = saveWhen(() => boulder.getContactData().some(({ points }) => points.some(isHard)));
  world.destroy();
  return { thrown, impact };
}

/** Loads a save and steps it. Returns each step's hash, and a save of the end. */
export function resume(bytes, stepCount) {
  const world = World.load(bytes);
  const hashes = Array.from({ length: stepCount }, () => {
    world.step(TIME_STEP);
    return world.hash();
  });
  const end = world.save();
  world.destroy();
  return { hashes, end };
}

export function record(name, workers) {
  const scene = GOLDEN_SCENES.find((each) => each.name === name);
  const { recording, sharedLoops } = runScene(scene, { workers });
  return { recording, sharedLoops };
}
