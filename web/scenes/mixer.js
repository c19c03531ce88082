// Thousands of bodies that never come to rest.
import {
  addBody,
  addFloor,
  addRing,
  box,
  BRIGHT_COLORS,
  gradient,
  lattice,
  MACHINE_COLOR,
  prism,
  sphere,
} from './parts.js';

const SIDE = 20;
const SPACING = 0.8;

/** @type {import('./scene.js').Scene} */
export const mixer = {
  name: 'mixer',
  title: 'Mixer',
  description: 'A kinematic paddle keeps 3,200 bodies moving, so nothing sleeps.',
  view: { eye: [19, 23, 25], target: [0, 0, 0], radius: 22 },

  build(world) {
    addFloor(world, 15);
    addRing(world, 13, 3.5);
    const paddle = [box(12, 0.4, 0.25), box(0.25, 0.4, 12), prism(1, 0.45, 12)];
    addBody(world, paddle, {
      type: 'kinematic',
      position: [0, 0.45, 0],
      angularVelocity: [0, 0.35, 0],
      color: MACHINE_COLOR,
    });

    const shapes = [sphere(0.36), box(0.3, 0.3, 0.3)];
    for (const { layer, position } of lattice({ side: SIDE, layers: 8, spacing: SPACING, bottom: 1.6 })) {
      const color = gradient(BRIGHT_COLORS, position[0] / (SIDE * SPACING) + 0.5);
      addBody(world, shapes[layer % shapes.length], { position, color });
    }
  },
};
