// Height-field tiles with holes, and a material for each cell.
import { cos, createHeightField, createRock, HOLE_MATERIAL, sin } from 'cairn-physics';
import { addBody, BodyQueue, BRIGHT_COLORS, capsule, cylinder, FULL_TURN, onCircle, sphere } from './parts.js';
import { Random } from './random.js';

const TILES_A_SIDE = 3;
const CELLS_A_TILE = 20;
const CELL_SIZE = 0.6;
const HALF_WIDTH = (TILES_A_SIDE * CELLS_A_TILE * CELL_SIZE) / 2;
/** Shared by the tiles, so that their edges round alike. */
const HEIGHT_RANGE = { minHeight: 0, maxHeight: 16 };

/** Each is for the cells up to its height. */
const BANDS = [
  { top: 0, surface: { friction: 0.03, customColor: 0xa8dcf0 } }, // ice
  { top: 0.7, surface: { friction: 0.8, rollingResistance: 0.15, customColor: 0xe3cf9c } }, // sand
  { top: 4.2, surface: { friction: 0.6, rollingResistance: 0.03, customColor: 0x6fae68 } }, // grass
  { top: 6.8, surface: { friction: 0.7, restitution: 0.3, customColor: 0x8b8a8f } }, // rock
  { top: Infinity, surface: { friction: 0.15, customColor: 0xf1f4f8 } }, // snow
];
const HOLES = [
  { x: -1.8, z: 0.6, radius: 1.5 },
  { x: 1.8, z: -1.2, radius: 1.5 },
  { x: 1.8, z: 2.4, radius: 1 },
];

const DROP_INTERVAL = 5;
const DROP_RADIUS = 12;
const BODY_LIMIT = 90;
const LOWEST = -4;

/**
 * A valley round a frozen pond, with mountains at the back.
 * @param {number} x
 * @param {number} z
 */
function heightAt(x, z) {
  const squaredRadius = x * x + z * z;
  const rise = squaredRadius / (squaredRadius + 110);
  const hills = 1.5 * sin(0.42 * x + 1) * cos(0.36 * z) + 0.45 * sin(0.9 * x - 0.7 * z);
  return Math.max(0, rise * (8 - 0.24 * z - 0.08 * x + hills) - 1.4);
}

/**
 * @param {number} x of the cell's middle
 * @param {number} z
 */
function materialAt(x, z) {
  const isOpen = HOLES.some(
    (hole) => (x - hole.x) * (x - hole.x) + (z - hole.z) * (z - hole.z) < hole.radius * hole.radius,
  );
  return isOpen ? HOLE_MATERIAL : BANDS.findIndex(({ top }) => heightAt(x, z) <= top);
}

/**
 * @param {import('cairn-physics').World} world
 * @param {number} firstColumn of the whole terrain's cells
 * @param {number} firstRow
 */
function addTile(world, firstColumn, firstRow) {
  /** @param {number} index */
  const coordinate = (index) => index * CELL_SIZE - HALF_WIDTH;
  const heights = [];
  const materialIndices = [];
  for (let row = 0; row <= CELLS_A_TILE; row++) {
    for (let column = 0; column <= CELLS_A_TILE; column++) {
      const x = coordinate(firstColumn + column);
      const z = coordinate(firstRow + row);
      heights.push(heightAt(x, z));
      if (row === CELLS_A_TILE || column === CELLS_A_TILE) continue;
      materialIndices.push(materialAt(x + CELL_SIZE / 2, z + CELL_SIZE / 2));
    }
  }

  const size = { countX: CELLS_A_TILE + 1, countZ: CELLS_A_TILE + 1, scale: [CELL_SIZE, 1, CELL_SIZE] };
  const heightField = createHeightField({ heights, materialIndices, ...size, ...HEIGHT_RANGE });
  const materials = BANDS.map(({ surface }, index) => ({ ...surface, userMaterialId: index + 1 }));
  const body = world.createBody({ position: [coordinate(firstColumn), 0, coordinate(firstRow)] });
  body.addShape({ type: 'heightField', heightField, materials });
}

/** @type {import('./scene.js').Scene} */
export const terrain = {
  name: 'terrain',
  title: 'Terrain',
  description: 'Nine height fields meet without a seam. Sand slows what rolls, ice does not, and the ice has holes.',
  view: { eye: [14, 27, 41], target: [0, 1, 0], radius: 27 },
  goldenSteps: 420,

  build(world) {
    const random = new Random(11);
    for (let row = 0; row < TILES_A_SIDE; row++) {
      for (let column = 0; column < TILES_A_SIDE; column++) addTile(world, column * CELLS_A_TILE, row * CELLS_A_TILE);
    }

    /** @type {import('cairn-physics').ShapeOptions[]} */
    const shapes = [sphere(0.45), cylinder(0.5, 0.3), sphere(0.35), capsule(0.3, 0.35)];
    shapes.push({ type: 'hull', hull: createRock(0.6, 1) });
    const bodies = new BodyQueue(BODY_LIMIT);

    return (step) => {
      for (const body of world.getMovedBodies()) {
        if (body.getPosition().y < LOWEST) body.destroy();
      }
      if (step % DROP_INTERVAL !== 0) return;

      const angle = random.between(0, FULL_TURN);
      const [x, , z] = onCircle(DROP_RADIUS, angle, 0);
      const body = addBody(world, random.pick(shapes), {
        position: [x, heightAt(x, z) + 1.5, z],
        rotation: random.rotation(),
        linearVelocity: onCircle(-4, angle + random.between(-0.5, 0.5), 0),
        color: random.pick(BRIGHT_COLORS),
      });
      bodies.add(body);
    };
  },
};
