// More contacts on one dynamic body than the solver has colours.
import { addBody, addFloor, box, BRIGHT_COLORS, gradient, lattice, MACHINE_COLOR, penWalls, sphere } from './parts.js';

const SIDE = 10;
const SHOVE_INTERVAL = 120;
const SHOVE_SPEED = 2.5;

/** @type {import('./scene.js').Scene} */
export const tray = {
  name: 'tray',
  title: 'Tray',
  description: 'A hundred bodies rest on one moving tray, which is shoved to and fro every two seconds.',
  view: { eye: [7.5, 7, 10], target: [0, 0, 0], radius: 10 },
  goldenSteps: 300,

  build(world) {
    addFloor(world, 7);
    const shapes = [{ ...box(3.6, 0.15, 3.6), friction: 0.1 }, ...penWalls(3.4, 0.7, 0.2)];
    const body = addBody(world, shapes, { name: 'Tray', position: [0, 0.15, 0], color: MACHINE_COLOR });

    const load = [box(0.22, 0.22, 0.22), sphere(0.24), box(0.18, 0.28, 0.18)];
    const places = [...lattice({ side: SIDE, layers: 1, spacing: 0.64, bottom: 0.8 })];
    places.forEach(({ position }, i) => {
      addBody(world, load[i % load.length], { position, color: gradient(BRIGHT_COLORS, i / places.length) });
    });

    return (step) => {
      if (step % SHOVE_INTERVAL !== SHOVE_INTERVAL / 2) return;
      const { x, z } = body.getPosition();
      const impulse = (x > 0 ? -SHOVE_SPEED : SHOVE_SPEED) * body.getMass();
      body.applyLinearImpulse([impulse, 0, 0], [x, 0.2, z + 0.8], true);
    };
  },
};
