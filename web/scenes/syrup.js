// Velocities that fade through the denormals, which a processor set to flush them would get wrong.
import { addBody, BRIGHT_COLORS, capsule, gradient, lattice, MACHINE_COLOR, onCircle, sphere } from './parts.js';
import { Random } from './random.js';
import { TIME_STEP } from './scene.js';

const LAYERS = 4;
/** 1/s. It takes a speed of 1 m/s below the smallest normal float in two seconds. */
const DAMPING = 50;
const STIR_RADIUS = 2.2;
const STIR_RATE = 1.5; // rad/s

/** @type {import('./scene.js').Scene} */
export const syrup = {
  name: 'syrup',
  title: 'Syrup',
  description: 'A rod stirs weightless beads. They never sleep, and those left behind slow to the smallest of floats.',
  view: { eye: [8, 9, 10], target: [0, 1, 0], radius: 9 },
  goldenSteps: 300,

  build(world) {
    const random = new Random(8);
    world.setGravity([0, 0, 0]);
    world.enableSleeping(false);
    for (const { layer, position } of lattice({ side: 12, layers: LAYERS, spacing: 0.7, bottom: 0.3 })) {
      addBody(world, sphere(0.22), {
        position,
        linearVelocity: random.vector(3),
        angularVelocity: random.vector(3),
        linearDamping: DAMPING,
        angularDamping: DAMPING,
        color: gradient(BRIGHT_COLORS, layer / (LAYERS - 1)),
      });
    }

    /** @param {number} step */
    const rodPosition = (step) => onCircle(STIR_RADIUS, STIR_RATE * TIME_STEP * step, 1.8);
    const rod = addBody(
      world,
      { ...capsule(0.5, 1.8), enableContactEvents: true },
      { type: 'kinematic', position: rodPosition(0), color: MACHINE_COLOR },
    );
    return (step) => rod.setTargetTransform({ position: rodPosition(step + 1), rotation: [0, 0, 0, 1] }, TIME_STEP);
  },
};
