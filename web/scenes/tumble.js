// The scene that is also written in C, in native-tests/golden/tumble_test.c. The two must make the same calls.
import { addBody, addFloor, BodyQueue, box, BRIGHT_COLORS, capsule, rock, sphere } from './parts.js';
import { Random } from './random.js';

const DROP_INTERVAL = 5;
const LAST_DROP = 200;
const BODY_LIMIT = 28;
const POKE_INTERVAL = 90;
const POKE_SPEED = 4;

/** @type {import('./scene.js').Scene} */
export const tumble = {
  name: 'tumble',
  title: 'Tumble',
  description:
    'Boxes, balls, capsules and rocks, dropped spinning. The same scene, written in C, gives the same hashes.',
  view: { eye: [8, 6, 11], target: [0, 1.2, 0], radius: 12 },
  goldenSteps: 480,

  build(world) {
    const random = new Random(1);
    const shapes = [rock(random, 0.625), box(0.5, 0.25, 0.375), rock(random, 0.75), sphere(0.375), capsule(0.25, 0.5)];
    const bodies = new BodyQueue(BODY_LIMIT);
    addFloor(world, 8);

    /** @param {number} index */
    function drop(index) {
      const body = addBody(world, shapes[index % shapes.length], {
        position: [random.between(-2.5, 2.5), 5, random.between(-2.5, 2.5)],
        rotation: random.rotation(),
        angularVelocity: random.vector(6),
        angularDamping: 1,
        color: BRIGHT_COLORS[index % BRIGHT_COLORS.length],
      });
      bodies.add(body);
    }

    return (step) => {
      if (step % DROP_INTERVAL === 0 && step <= LAST_DROP) drop(step / DROP_INTERVAL);

      const hit = world.castRay([-6, 0.25, random.between(-2, 2)], [12, 0, 0]);
      if (hit?.body && step % POKE_INTERVAL === 0) {
        hit.body.applyLinearImpulse([0, POKE_SPEED * hit.body.getMass(), 0], hit.point, true);
      }
    };
  },
};
