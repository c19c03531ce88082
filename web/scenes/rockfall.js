// Hulls of many sizes, made and destroyed without end.
import { addBody, addFloor, BodyQueue, box, prism, rock, SCENERY_COLOR, STONE_COLORS } from './parts.js';
import { Random } from './random.js';

const STAIR_COUNT = 9;
const STAIR_RISE = 0.9;
const STAIR_RUN = 1.1;
const DROP_INTERVAL = 3;
const ROCK_LIMIT = 90;

/** @type {import('./scene.js').Scene} */
export const rockfall = {
  name: 'rockfall',
  title: 'Rockfall',
  description: 'Hulls built from raw points tumble down a stair. The oldest is destroyed as each new one appears.',
  view: { eye: [17, 11, 21], target: [-1, 3, 0], radius: 20 },
  goldenSteps: 400,

  build(world) {
    const random = new Random(2);
    addFloor(world, 13);
    for (let stair = 1; stair <= STAIR_COUNT; stair++) {
      const halfHeight = (stair * STAIR_RISE) / 2;
      const position = [-stair * STAIR_RUN, halfHeight, 0];
      addBody(world, box(STAIR_RUN / 2, halfHeight, 6), { type: 'static', position, color: SCENERY_COLOR });
    }

    const shapes = [8, 12, 20, 40, 200].map((pointCount) => rock(random, random.between(0.4, 0.65), pointCount));
    shapes.push(prism(0.5, 0.25, 12), { ...rock(random, 0.5), scale: [1.5, 0.6, -1] });
    const rocks = new BodyQueue(ROCK_LIMIT);

    return (step) => {
      if (step % DROP_INTERVAL !== 0) return;
      const body = addBody(world, random.pick(shapes), {
        position: [-STAIR_COUNT * STAIR_RUN, STAIR_COUNT * STAIR_RISE + 2, random.between(-4.5, 4.5)],
        rotation: random.rotation(),
        linearVelocity: [random.between(2.5, 4.5), 0, 0],
        angularVelocity: random.vector(8),
        color: random.pick(STONE_COLORS),
      });
      rocks.add(body);
    };
  },
};
