// Rays, bullets and restitution.
import { sin } from 'cairn-physics';
import { addBody, addFloor, BodyQueue, box, BRIGHT_COLORS, MACHINE_COLOR, SCENERY_COLOR, sphere } from './parts.js';
import { Random } from './random.js';

const MUZZLE = [0, 1.5, 8];
const RANGE = 16;
const BULLET_SPEED = 150;
const FIRST_SHOT = 70;
const RELOAD_STEPS = 25;
const BULLET_LIMIT = 8;

/** @param {import('cairn-physics').World} world */
function addTargets(world) {
  const plate = box(0.45, 0.45, 0.15);
  for (const middle of [-4.6, 0, 4.6]) {
    for (let row = 0; row < 4; row++) {
      for (let i = 0; i < 4 - row; i++) {
        const position = [middle + i - (3 - row) / 2, 0.45 + 0.9 * row, -3];
        addBody(world, plate, { position, color: BRIGHT_COLORS[row] });
      }
    }
  }
}

/** @param {import('cairn-physics').World} world */
function addBouncers(world) {
  for (let i = 0; i < 6; i++) {
    const restitution = (i + 4) / 10;
    const options = { name: `Restitution ${restitution}`, position: [-7.5, 5, 6 - 1.5 * i], color: BRIGHT_COLORS[i] };
    addBody(world, { ...sphere(0.4), restitution }, options);
  }
}

/** @type {import('./scene.js').Scene} */
export const gallery = {
  name: 'gallery',
  title: 'Shooting gallery',
  description: 'A ray looks for targets, and bullets follow it at 150 m/s. None passes the 4 cm wall behind them.',
  view: { eye: [7, 9, 23], target: [-1.5, 0.5, 0], radius: 14 },
  goldenSteps: 360,

  build(world) {
    const random = new Random(4);
    addFloor(world, 9);
    const wall = { ...box(9, 2.5, 0.02), restitution: 0.1 };
    addBody(world, wall, { type: 'static', position: [0, 2.5, -7], color: SCENERY_COLOR });
    addBody(world, box(0.3, 0.6, 0.3), { type: 'static', position: [0, 0.6, MUZZLE[2]], color: MACHINE_COLOR });
    addTargets(world);
    addBouncers(world);

    const bullet = { ...sphere(0.1), density: 3000 };
    const bullets = new BodyQueue(BULLET_LIMIT);
    let nextShot = FIRST_SHOT;

    return (step) => {
      const aim = [0.55 * sin(0.03 * step), random.between(-0.1, 0.15), -1];
      const translation = aim.map((component) => RANGE * component);
      const hit = world.castRay(MUZZLE, translation);
      if (step < nextShot || hit?.body?.getType() !== 'dynamic') return;

      const linearVelocity = aim.map((component) => BULLET_SPEED * component);
      bullets.add(addBody(world, bullet, { position: MUZZLE, linearVelocity, isBullet: true, color: MACHINE_COLOR }));
      nextShot = step + RELOAD_STEPS;
    };
  },
};
