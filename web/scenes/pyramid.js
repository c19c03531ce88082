// A large stack that must stand still.
import { addBody, addFloor, box, gradient, lattice } from './parts.js';

const BASE = 20;
const COLORS = [0x4a7fd0, 0x4fb8c9, 0x8fd6a0, 0xf4d06f, 0xf5a04c, 0xf2695c];

/** @type {import('./scene.js').Scene} */
export const pyramid = {
  name: 'pyramid',
  title: 'Pyramid',
  description: '2,870 cubes, each resting on four. They soon sleep; click to wake them.',
  view: { eye: [27, 19, 40], target: [0, 6, 0], radius: 30 },

  build(world) {
    addFloor(world, 20);
    const cube = box(0.5, 0.5, 0.5);
    for (let level = 0; level < BASE; level++) {
      const color = gradient(COLORS, level / (BASE - 1));
      for (const { position } of lattice({ side: BASE - level, layers: 1, spacing: 1.1, bottom: level + 0.5 })) {
        addBody(world, cube, { position, color });
      }
    }
  },
};
