// Sleep, and waking by touch.
import { addBody, addFloor, box, onCircle, turnAboutY } from './parts.js';

const DOMINO_COUNT = 120;
const OUTER_RADIUS = 7;
const GAP = 0.75;
const RADIUS_LOST_PER_RADIAN = 0.26;
const PUSH_STEP = 60;
const PUSH_SPIN = 3;

/** @type {import('./scene.js').Scene} */
export const dominoes = {
  name: 'dominoes',
  title: 'Dominoes',
  description: 'Coloured by state. Each domino sleeps, and costs nothing, until its neighbour wakes it.',
  view: { eye: [12, 11, 13], target: [0, -0.5, 0], radius: 13 },
  goldenSteps: 400,

  build(world) {
    addFloor(world, 9);
    const domino = { ...box(0.35, 0.7, 0.09), friction: 0.4 };
    let angle = 0;
    const [first] = Array.from({ length: DOMINO_COUNT }, () => {
      const radius = OUTER_RADIUS - RADIUS_LOST_PER_RADIAN * angle;
      const body = addBody(world, domino, { position: onCircle(radius, angle, 0.7), rotation: turnAboutY(angle) });
      angle += GAP / radius;
      return body;
    });
    first.setName('First domino');

    return (step) => {
      if (step === PUSH_STEP) first.setAngularVelocity([-PUSH_SPIN, 0, 0]);
    };
  },
};
