// Heaps of every shape, large enough for the workers to share.
import { addBody, addFloor, assortment, BRIGHT_COLORS, gradient, lattice, penWalls, SCENERY_COLOR } from './parts.js';
import { Random } from './random.js';

const SPACING = 1.4;

/**
 * @param {import('cairn-physics').World} world
 * @param {{ side: number, layers: number, halfWidth: number }} size
 */
function buildPile(world, { side, layers, halfWidth }) {
  const random = new Random(6);
  addFloor(world, halfWidth + 4);
  addBody(world, penWalls(halfWidth, 2, 0.5), { type: 'static', color: SCENERY_COLOR });

  const shapes = assortment(random, 0.36);
  for (const { layer, position } of lattice({ side, layers, spacing: SPACING, bottom: 1.5 })) {
    const color = gradient(BRIGHT_COLORS, layer / (layers - 1));
    addBody(world, random.pick(shapes), { position, rotation: random.rotation(), color });
  }
}

/** @type {import('./scene.js').Scene} */
export const pile = {
  name: 'pile',
  title: 'Pile',
  description: 'Boxes, spheres, capsules and hulls. Change the workers as they fall: the hashes stay the same.',
  view: { eye: [16, 14, 21], target: [0, 1.5, 0], radius: 17 },
  goldenSteps: 300,
  build: (world) => buildPile(world, { side: 9, layers: 7, halfWidth: 7 }),
};

/** @type {import('./scene.js').Scene} */
export const downpour = {
  name: 'downpour',
  title: 'Downpour',
  description: 'Five thousand bodies of every shape fall into one pen.',
  view: { eye: [34, 28, 44], target: [0, 4, 0], radius: 34 },
  build: (world) => buildPile(world, { side: 17, layers: 18, halfWidth: 17 }),
};
