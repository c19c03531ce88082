// Kinematic bodies, bodies of several shapes, motion locks, and changes of type.
import { quatFromAxisAngle, sin } from 'cairn-physics';
import {
  addBody,
  addFloor,
  addRing,
  box,
  BRIGHT_COLORS,
  capsule,
  FULL_TURN,
  MACHINE_COLOR,
  onCircle,
  prism,
  sphere,
  turnAboutY,
} from './parts.js';
import { Random } from './random.js';
import { TIME_STEP } from './scene.js';

/** @typedef {import('cairn-physics').ShapeOptions} ShapeOptions */

const TOY_COUNT = 36;
const UPRIGHT = { angularX: true, angularZ: true };
const SWITCH_INTERVAL = 100;

/** @returns {ShapeOptions[][]} a dumbbell, a jack, a stool and a mallet */
function createToys() {
  const alongX = quatFromAxisAngle([0, 0, 1], Math.PI / 2);
  const alongZ = quatFromAxisAngle([1, 0, 0], Math.PI / 2);
  const rod = capsule(0.12, 0.5);
  const legs = [0, 1, 2].map((leg) => ({
    ...box(0.07, 0.3, 0.07),
    position: onCircle(0.4, (FULL_TURN * leg) / 3, -0.3),
  }));
  return [
    [rod, { ...sphere(0.3), position: [0, -0.55, 0] }, { ...sphere(0.3), position: [0, 0.55, 0] }],
    [rod, { ...rod, rotation: alongX }, { ...rod, rotation: alongZ }],
    [prism(0.55, 0.08, 8), ...legs],
    [rod, { ...prism(0.25, 0.4, 6), position: [0, 0.55, 0], rotation: alongX, density: 4000 }],
  ];
}

/** @param {import('cairn-physics').World} world */
function addLockedBodies(world) {
  for (let i = 0; i < 5; i++) {
    const position = onCircle(6.3, (FULL_TURN * i) / 5 + 0.4, 0.9);
    addBody(world, capsule(0.35, 0.55), { position, motionLocks: UPRIGHT, color: MACHINE_COLOR });
  }
  addBody(world, box(1, 0.4, 0.12), {
    name: 'Turnstile',
    position: [0, 0.5, 5.8],
    motionLocks: { ...UPRIGHT, linearX: true, linearY: true, linearZ: true },
    color: MACHINE_COLOR,
  });
}

/** @param {number} step */
function liftPosition(step) {
  return [-6.2, 3 + 0.7 * sin(0.05 * step), 0];
}

/** @type {import('./scene.js').Scene} */
export const machinery = {
  name: 'machinery',
  title: 'Machinery',
  description: 'A kinematic paddle stirs toys made of several shapes, and a lift carries one. Locks keep pins upright.',
  view: { eye: [11, 12, 15], target: [0, -0.5, 0], radius: 13 },
  goldenSteps: 360,

  build(world) {
    const random = new Random(3);
    addFloor(world, 9);
    addRing(world, 7.8, 1.2);
    addLockedBodies(world);

    const machine = { type: /** @type {const} */ ('kinematic'), color: MACHINE_COLOR };
    const paddle = [box(5.2, 0.4, 0.15), prism(0.7, 0.6, 12)];
    addBody(world, paddle, { ...machine, name: 'Paddle', position: [0, 0.45, 0], angularVelocity: [0, 0.9, 0] });
    const lift = addBody(world, prism(1, 0.15, 6), { ...machine, name: 'Lift', position: liftPosition(0) });

    const shapes = createToys();
    addBody(world, shapes[2], { name: 'Passenger', position: [-6.2, 3.8, 0], color: BRIGHT_COLORS[0] });
    const toys = Array.from({ length: TOY_COUNT }, (_, i) =>
      addBody(world, shapes[i % shapes.length], {
        position: onCircle(random.between(2.5, 5.5), 0.9 * i, 2 + 0.25 * i),
        rotation: random.rotation(),
        color: random.pick(BRIGHT_COLORS),
      }),
    );

    return (step) => {
      lift.setTargetTransform({ position: liftPosition(step), rotation: turnAboutY(0.01 * step) }, TIME_STEP);

      if (step % SWITCH_INTERVAL !== SWITCH_INTERVAL - 1) return;
      const [frozen, hidden] = toys.slice(-2);
      frozen.setTransform([0, 4, 3], random.rotation());
      frozen.setType(frozen.getType() === 'dynamic' ? 'static' : 'dynamic');
      if (hidden.isEnabled()) hidden.disable();
      else hidden.enable();
    };
  },
};
