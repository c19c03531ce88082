// Where a float could not tell one metre from the next.
import { addBody, addFloor, box, MACHINE_COLOR, rock, STONE_COLORS, turnAboutY } from './parts.js';
import { Random } from './random.js';

const ORIGIN = [30_000_000, -2_000_000, -40_000_000];
const LEVELS = 14;
const THROW_STEP = 100;

/** @param {number[]} offset */
function fromOrigin(offset) {
  return offset.map((component, axis) => ORIGIN[axis] + component);
}

/** @type {import('./scene.js').Scene} */
export const faraway = {
  name: 'faraway',
  title: 'Far away',
  description: 'A tower 50,000 km from the origin stands, sleeps and falls to a boulder as it would at home.',
  origin: ORIGIN,
  view: { eye: [11, 7, 14], target: [0, 2.6, 0], radius: 13 },
  goldenSteps: 360,

  build(world) {
    const random = new Random(5);
    addFloor(world, 9, ORIGIN);
    const beam = box(1.2, 0.25, 0.36);
    for (let level = 0; level < LEVELS; level++) {
      const crosswise = level % 2 === 1;
      const height = 0.25 + 0.5 * level;
      for (const offset of [-0.8, 0, 0.8]) {
        addBody(world, beam, {
          position: fromOrigin(crosswise ? [offset, height, 0] : [0, height, offset]),
          rotation: turnAboutY(crosswise ? Math.PI / 2 : 0),
          color: random.pick(STONE_COLORS),
        });
      }
    }
    const boulder = { ...rock(random, 0.8, 40), density: 3000 };

    return (step) => {
      if (step < THROW_STEP) return;
      // The boulder is aimed by a ray, so that queries are tried out here as well.
      const from = fromOrigin([-8, 2.2, 0.3]);
      const hit = world.castRay(from, [16, 0, 0]);
      if (step !== THROW_STEP || !hit) return;
      const linearVelocity = [2 * (hit.point.x - from[0]), 2.5, 0];
      addBody(world, boulder, { position: from, linearVelocity, angularVelocity: [2, 3, -5], color: MACHINE_COLOR });
    };
  },
};
