// Bodies made straight from concave meshes, with each hull in a colour of its own.
import { cos, createCompound, decompose, sin } from 'cairn-physics';
import { addBody, addFloor, BRIGHT_COLORS, FULL_TURN, gradient, MACHINE_COLOR } from './parts.js';
import { onCircle, sphere, STONE_COLORS, turnAboutX } from './parts.js';
import { Random } from './random.js';

/** @typedef {{ vertices: number[][] }} Soup loose triangles */

const TABLE_HEIGHT = 2;
const BALL_INTERVAL = 25;
const BALL_COUNT = 16;

/**
 * @param {number[][]} corners
 */
const quad = ([a, b, c, d]) => [a, b, c, a, c, d];

/**
 * Spins a profile of radii and heights about Y.
 * @param {number[][]} profile
 * @param {number} sides
 * @returns {Soup}
 */
export function lathe(profile, sides) {
  /** @type {(ring: number, side: number) => number[]} */
  const at = (ring, side) => onCircle(profile[ring][0], (FULL_TURN * (side % sides)) / sides, profile[ring][1]);
  const vertices = [];
  for (let ring = 0; ring + 1 < profile.length; ring++) {
    for (let side = 0; side < sides; side++) {
      vertices.push(...quad([at(ring, side), at(ring, side + 1), at(ring + 1, side + 1), at(ring + 1, side)]));
    }
  }
  return { vertices };
}

/**
 * Blocks that may overlap, each given as its lower corner and then its upper.
 * @param {number[][]} list
 * @returns {Soup}
 */
export function blocks(list) {
  const faces = ['0462', '1375', '0154', '2673', '0231', '4576'];
  /** @type {(block: number[], corner: number) => number[]} */
  const at = (block, corner) => [0, 1, 2].map((axis) => block[axis + 3 * ((corner >> axis) & 1)]);
  return { vertices: list.flatMap((block) => faces.flatMap((face) => quad([...face].map((n) => at(block, +n))))) };
}

function table() {
  const legs = [-2.6, 2.3].flatMap((x) => [-1.4, 1.1].map((z) => [x, 0, z, x + 0.3, TABLE_HEIGHT - 0.1, z + 0.3]));
  return blocks([[-2.8, TABLE_HEIGHT - 0.25, -1.6, 2.8, TABLE_HEIGHT, 1.6], ...legs]);
}

function cup() {
  const radii = [0, 0.7, 0.95, 0.83, 0.6, 0];
  const heights = [0, 0, 1.4, 1.4, 0.15, 0.15];
  const profile = radii.map((radius, i) => [radius, heights[i]]);
  return lathe(profile, 10);
}

function torus() {
  const angles = [0, 1, 2, 3, 4, 5, 0].map((side) => (FULL_TURN * side) / 6);
  const profile = angles.map((angle) => [0.7 + 0.18 * cos(angle), 0.18 * sin(angle)]);
  return lathe(profile, 10);
}

/**
 * Decomposes a mesh once, and returns a function that makes bodies of it.
 * @param {import('cairn-physics').World} world
 * @param {Soup} mesh
 * @param {number[]} colors
 */
function prop(world, mesh, colors) {
  const hulls = decompose(mesh, { tolerance: 0.05, maxHulls: 12 });
  const compound = createCompound(
    hulls.map((hull, i) => ({ type: 'hull', hull, customColor: gradient(colors, i / hulls.length) })),
  );
  return (/** @type {import('cairn-physics').ConcaveBodyOptions} */ options) => {
    const [shape] = world.createConcaveBody(hulls, options).getShapes();
    shape.setGeometry({ type: 'compound', compound });
  };
}

/** @type {import('./scene.js').Scene} */
export const concave = {
  name: 'concave',
  title: 'Concave props',
  description: 'Meshes decomposed into hulls. Balls fill the cup and roll under the table, and rings link in a chain.',
  view: { eye: [7, 6.5, 11], target: [0, 1.6, 0], radius: 10 },
  goldenSteps: 300,

  build(world) {
    const random = new Random(8);
    addFloor(world, 8);
    prop(world, table(), STONE_COLORS)({});
    prop(world, cup(), BRIGHT_COLORS)({ position: [-1.3, TABLE_HEIGHT, 0] });

    const addRing = prop(world, torus(), BRIGHT_COLORS);
    for (let link = 0; link < 4; link++) {
      addRing({ position: [1 + 0.9 * link, 4, 0], rotation: turnAboutX(0.6 + (link * FULL_TURN) / 4) });
    }
    const arms = [0, 1, 2].map((axis) =>
      [0, 1, 2, 3, 4, 5].map((i) => (i < 3 ? -1 : 1) * (i % 3 === axis ? 0.8 : 0.12)),
    );
    const addJack = prop(world, blocks(arms), BRIGHT_COLORS);
    for (let i = 0; i < 3; i++) addJack({ position: [-4.5, 1.5 + 2 * i, 2.5], rotation: random.rotation() });

    return (step) => {
      const number = step / BALL_INTERVAL;
      if (!Number.isInteger(number) || number >= BALL_COUNT) return;
      const isRolled = number % 4 === 3;
      addBody(
        world,
        { ...sphere(isRolled ? 0.45 : 0.22), rollingResistance: 0.05 },
        {
          position: isRolled
            ? [random.between(-1.5, 1.5), 0.45, -6]
            : [random.between(-1.6, -1), 5, random.between(-0.3, 0.3)],
          linearVelocity: [0, 0, isRolled ? 4 : 0],
          color: MACHINE_COLOR,
        },
      );
    };
  },
};
