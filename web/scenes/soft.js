// Cloth, ropes and closed soft bodies. The playground takes each one's `userId` for its colour.
import { cos, sin } from 'cairn-physics';
import { addBody, addFloor, addScenery, box, BRIGHT_COLORS, capsule, cylinder, FULL_TURN } from './parts.js';
import { MACHINE_COLOR, sphere, STONE_COLORS, turnAboutX, turnAboutZ } from './parts.js';
import { TIME_STEP } from './scene.js';

/** @typedef {import('./scene.js').Scene} Scene */

const [RED, ORANGE, YELLOW, GREEN, BLUE, VIOLET] = BRIGHT_COLORS;

/**
 * A cube of squares, blown up part of the way into a ball. The engine welds its faces together.
 * @param {number} cells along each edge
 * @param {number} radius
 * @param {number} roundness from 0 to 1
 */
function roundedCube(cells, radius, roundness) {
  const row = cells + 1;
  const vertices = [];
  const indices = [];
  for (let i = 0; i < 6 * row * row; i++) {
    const face = Math.floor(i / (row * row));
    const [u, v] = [i % row, Math.floor(i / row) % row];
    const side = face < 3 ? 1 : -1;
    const local = [side, side * ((2 * u) / cells - 1), (2 * v) / cells - 1];
    const length = Math.sqrt(local.reduce((sum, x) => sum + x * x, 0));
    const scale = radius * (1 - roundness + roundness / length);
    vertices.push(...local.map((_, axis) => scale * local[(axis + 6 - face) % 3]));
    if (u < cells && v < cells) indices.push(i, i + 1, i + row, i + 1, i + row + 1, i + row);
  }
  return { vertices, indices };
}

/** @type {Scene} */
export const flag = {
  name: 'flag',
  title: 'Flag',
  description: 'A flag and a streamer fly in a wind that veers and gusts.',
  view: { eye: [2.5, 3.6, 7.5], target: [1, 2.9, 0], radius: 6 },

  build(world) {
    const [countX, countZ, spacing, top] = [40, 26, 0.06, 4.4];
    addFloor(world, 4);
    const pole = addScenery(world, cylinder(0.04, 2.5), { position: [0, 2.5, 0], color: MACHINE_COLOR }).getBody();
    const placement = { origin: [0.06, top, 0], rotation: turnAboutX(FULL_TURN / 4) };
    const cloth = world.createCloth({
      countX,
      countZ,
      spacing,
      mass: 0.5,
      ...placement,
      linearDamping: 0,
      userId: RED,
    });
    for (let z = 0; z < countZ; z += 5) cloth.pinToBody(z * countX, pole);
    const ends = { start: [0.06, 4.9, 0], end: [2.6, 4.9, 0] };
    const streamer = world.createRope({ ...ends, count: 30, mass: 0.03, thickness: 0.02, userId: YELLOW });
    streamer.pinToBody(0, pole);

    return (step) => {
      const time = step * TIME_STEP;
      const speed = 8 + 2.5 * sin(0.9 * time) + sin(3.7 * time);
      const heading = 0.3 * sin(0.5 * time) + 0.2 * sin(5.3 * time);
      for (const flier of [cloth, streamer]) flier.setWind([speed * cos(heading), 0.8, speed * sin(heading)]);
    };
  },
};

/** @type {Scene} */
export const drape = {
  name: 'drape',
  title: 'Drape',
  description: "Cloth falls on a ball, on a box's corner and on a turning bar. The violet one collides with itself.",
  view: { eye: [1, 4.4, 9], target: [0, 0.8, 0], radius: 6 },
  goldenSteps: 300,

  build(world) {
    addFloor(world, 4.5);
    addScenery(world, sphere(0.6), { position: [-2.4, 0.9, 0] });
    addScenery(world, box(0.45, 0.45, 0.45), { position: [0, 0.8, 0], rotation: [-0.3251, 0, 0.3251, 0.8881] });
    const bar = { ...capsule(0.18, 0.7), rotation: turnAboutZ(FULL_TURN / 4) };
    addBody(world, bar, {
      type: 'kinematic',
      position: [2.4, 1.2, 0],
      angularVelocity: [0, 1, 0],
      color: MACHINE_COLOR,
    });

    [BLUE, GREEN, VIOLET].forEach((color, i) => {
      const grid = { countX: 29, countZ: 29, spacing: 0.07, origin: [2.4 * (i - 1) - 0.98, 2.1, -0.98] };
      world.createCloth({ ...grid, thickness: 0.025, enableSelfCollision: color === VIOLET, userId: color });
    });
  },
};

/** @type {Scene} */
export const trampoline = {
  name: 'trampoline',
  title: 'Trampoline',
  description: 'Rigid bodies bounce on an elastic sheet, which they push as it pushes them.',
  view: { eye: [4.5, 4, 6.5], target: [0, 1.5, 0], radius: 6 },

  build(world) {
    const [count, half, height] = [25, 1.8, 1.2];
    addFloor(world, 5);
    const rails = [-1, 1].flatMap((side) => [
      { ...box(half + 0.16, 0.06, 0.06), position: [0, 0, side * (half + 0.1)] },
      { ...box(0.06, 0.06, half + 0.04), position: [side * (half + 0.1), 0, 0] },
      ...[-1, 1].map((end) => ({ ...cylinder(0.06, 0.6), position: [side * (half + 0.1), -0.6, end * (half + 0.1)] })),
    ]);
    const frame = addScenery(world, rails, { position: [0, height, 0], color: MACHINE_COLOR }).getBody();
    const grid = { countX: count, countZ: count, spacing: (2 * half) / (count - 1), origin: [-half, height, -half] };
    const springs = { stretchStiffness: 6000, shearStiffness: 1500, enableTethers: false, subSteps: 4 };
    const sheet = world.createCloth({ ...grid, ...springs, mass: 8, airDensity: 0, thickness: 0.02, userId: BLUE });
    const isOnRim = (/** @type {number} */ place) => place === 0 || place === count - 1;
    for (let i = 0; i < count * count; i++) {
      if (isOnRim(i % count) || isOnRim(Math.floor(i / count))) sheet.pinToBody(i, frame);
    }

    [sphere(0.4), sphere(0.3), capsule(0.25, 0.25), box(0.25, 0.25, 0.25)].forEach((shape, i) => {
      const position = [i === 0 ? 0 : cos(2 * i), 3.5 + 0.8 * i, i === 0 ? 0 : sin(2 * i)];
      addBody(world, { ...shape, density: 120 }, { position, color: [RED, YELLOW, GREEN, ORANGE][i] });
    });
  },
};

/** @type {Scene} */
export const jelly = {
  name: 'jelly',
  title: 'Jelly',
  description: 'Two jellies and a ball of gas tumble down steps into crates, while a weight swings on a rope.',
  view: { eye: [5, 4.2, 8], target: [0, 1.2, 0], radius: 7 },
  goldenSteps: 300,

  build(world) {
    addFloor(world, 6);
    for (let i = 1; i <= 3; i++) addScenery(world, box(0.45, 0.2 * i, 2.4), { position: [-0.9 * i, 0.2 * i, 0] });
    for (let i = 0; i < 6; i++) {
      const position = [1.6, 0.25 + 0.5 * (i % 2), 1.5 * (Math.floor(i / 2) - 1)];
      addBody(world, box(0.25, 0.25, 0.25), { position, mass: 3, color: STONE_COLORS[i % STONE_COLORS.length] });
    }
    const thrown = { mass: 5, linearVelocity: [2.5, 0, 0], rotation: turnAboutZ(0.4) };
    const wobbly = { ...thrown, shapeHertz: 4, internalDamping: 1.5 };
    world.createSoftBody({ ...roundedCube(6, 0.45, 0.15), ...wobbly, origin: [-3, 3, 1.5], userId: RED });
    world.createSoftBody({ ...roundedCube(6, 0.55, 1), ...wobbly, origin: [-3, 3.5, 0], userId: GREEN });
    const gas = { pressure: 400, shapeHertz: 0, stretchStiffness: 2000, shearStiffness: 500 };
    world.createSoftBody({ ...roundedCube(6, 0.5, 1), ...thrown, ...gas, origin: [-3, 3, -1.5], userId: YELLOW });

    const beam = addScenery(world, box(0.08, 0.08, 0.6), { position: [2.8, 3.6, 0] }).getBody();
    const weight = addBody(world, sphere(0.25), { position: [2.8, 3.5, -2.5], mass: 20, color: MACHINE_COLOR });
    const rope = world.createRope({ start: [2.8, 3.5, 0], end: [2.8, 3.5, -2.22], thickness: 0.02, userId: ORANGE });
    rope.pinToBody(0, beam);
    rope.pinToBody(19, weight);
  },
};
