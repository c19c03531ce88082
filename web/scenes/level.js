// A small game level: a generated mesh, compounds, a floor of separate tiles, cylinders and cones.
import { createCompound, createMesh } from 'cairn-physics';
import { addBody, addScenery, BodyQueue, box, BRIGHT_COLORS, cone, cylinder, FLOOR_COLOR } from './parts.js';
import { MACHINE_COLOR, penWalls, sphere, STONE_COLORS, turnAboutY, turnAboutZ } from './parts.js';
import { Random } from './random.js';

/**
 * @typedef {import('cairn-physics').World} World
 * @typedef {import('cairn-physics').ChildOptions} ChildOptions
 */

const TILES_A_SIDE = 10;
const TILE_SIZE = 2.2;
const HALF_WIDTH = (TILES_A_SIDE * TILE_SIZE) / 2;
const TILE_COLORS = [FLOOR_COLOR, 0x55627d];

const TERRACE = { height: 2.4, back: -HALF_WIDTH, front: -6 };
const STAIR_COUNT = 8;
const STAIR_RUN = 0.55;
const RAMP_FOOT = 1;
const RAMP_MIDDLE = 6;

const RELEASE_INTERVAL = 20;
const BODY_LIMIT = 24;
const PUCK_SPEED = 6;

/**
 * The triangles of a solid that stands on y = 0 between two values of x, three vertices to each.
 * @param {number[][]} profile the z and y of its top, from back to front
 * @param {number} left
 * @param {number} right
 */
function extrude(profile, left, right) {
  return profile.slice(1).flatMap(([z, y], index) => {
    const [backZ, backY] = profile[index];
    const top = [
      [left, backY, backZ],
      [left, y, z],
      [right, y, z],
      [right, backY, backZ],
    ];
    const leftSide = [top[0], [left, 0, backZ], [left, 0, z], top[1]];
    const rightSide = [top[2], [right, 0, z], [right, 0, backZ], top[3]];
    // The sides of an upright piece have no area, and the mesh drops them.
    return [top, leftSide, rightSide].flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);
  });
}

/**
 * Adds half of a terrace with its stairs and its ramp, and the same mesh mirrored.
 * @param {World} world
 */
function addTerrace(world) {
  const { height, back, front } = TERRACE;
  const platform = [
    [back, 0],
    [back, height],
    [front, height],
    [front, 0],
  ];
  const stairs = [];
  for (let stair = 1; stair < STAIR_COUNT; stair++) {
    const y = height * (1 - stair / STAIR_COUNT);
    stairs.push([front + (stair - 1) * STAIR_RUN, y], [front + stair * STAIR_RUN, y]);
  }
  stairs.push([front + (STAIR_COUNT - 1) * STAIR_RUN, 0]);
  const ramp = [
    [front, height],
    [RAMP_FOOT, 0],
  ];
  const pieces = [
    extrude(platform, 0, HALF_WIDTH),
    extrude(stairs, 0, 3),
    extrude(ramp, RAMP_MIDDLE - 1.6, RAMP_MIDDLE + 1.6),
  ];
  const materialIndices = pieces.flatMap((vertices, index) => new Array(vertices.length / 3).fill(index));
  const mesh = createMesh({ vertices: pieces.flat(), materialIndices });
  const materials = pieces.map((_, index) => ({ customColor: STONE_COLORS[index], userMaterialId: index + 1 }));
  for (const side of [1, -1]) addScenery(world, { type: 'mesh', mesh, materials, scale: [side, 1, 1] });
}

/** @param {World} world */
function addTiles(world) {
  const tile = box(TILE_SIZE / 2, 0.25, TILE_SIZE / 2);
  for (let row = 0; row < TILES_A_SIDE; row++) {
    for (let column = 0; column < TILES_A_SIDE; column++) {
      const position = [(column + 0.5) * TILE_SIZE - HALF_WIDTH, -0.25, (row + 0.5) * TILE_SIZE - HALF_WIDTH];
      addScenery(world, tile, { position, color: TILE_COLORS[(row + column) % 2] });
    }
  }
}

/** A row of columns under a beam, between two towers. */
function createColonnade() {
  /** @type {ChildOptions[]} */
  const children = [{ type: 'box', halfExtents: [8, 0.2, 0.7], position: [0, 3.4, 0] }];
  for (const x of [-7.5, -4.5, -1.5, 1.5, 4.5, 7.5]) {
    children.push({ type: 'cylinder', radius: 0.32, halfHeight: 1.6, position: [x, 1.6, 0] });
    for (const y of [0.1, 3.1]) children.push({ type: 'box', halfExtents: [0.45, 0.1, 0.45], position: [x, y, 0] });
  }
  for (const x of [-9.4, 9.4]) {
    children.push({ type: 'cylinder', radius: 1.2, halfHeight: 2, position: [x, 2, 0] });
    children.push({ type: 'cone', radius: 1.5, halfHeight: 1, position: [x, 5, 0], customColor: BRIGHT_COLORS[0] });
  }
  return createCompound(children);
}

function createTable() {
  /** @type {ChildOptions[]} */
  const children = [{ type: 'box', halfExtents: [0.8, 0.06, 0.55], position: [0, 0.86, 0] }];
  for (const x of [-0.65, 0.65]) {
    for (const z of [-0.4, 0.4])
      children.push({ type: 'cylinder', radius: 0.07, halfHeight: 0.4, position: [x, 0.4, z] });
  }
  return createCompound(children);
}

/** @param {World} world */
function addFurniture(world) {
  const table = createTable();
  for (const [index, x] of [-2.2, 0, 2.2].entries()) {
    const options = { position: [x, 0, 4 + (index % 2)], rotation: turnAboutY(0.3 * x), color: STONE_COLORS[4] };
    addBody(world, { type: 'compound', compound: table, material: 'wood' }, options);
    addBody(world, cylinder(0.2, 0.22), { position: [x, 1.14, 4 + (index % 2)], color: BRIGHT_COLORS[3] });
  }
  const skittle = { ...cone(0.32, 0.45), density: 300 };
  for (const middle of [-RAMP_MIDDLE, RAMP_MIDDLE]) {
    for (let row = 0; row < 3; row++) {
      for (let i = 0; i <= row; i++) {
        const position = [middle + 0.9 * (i - row / 2), 0.45, 4 + 0.8 * row];
        addBody(world, skittle, { position, color: BRIGHT_COLORS[1] });
      }
    }
  }
}

/** @type {import('./scene.js').Scene} */
export const level = {
  name: 'level',
  title: 'Level',
  description: 'Barrels and balls run down a mesh into cones and tables. A puck glides over a floor of 100 bodies.',
  view: { eye: [10, 16, 32], target: [0.3, 0.8, -0.5], radius: 17 },
  goldenSteps: 360,

  build(world) {
    const random = new Random(12);
    addTiles(world);
    addTerrace(world);
    addScenery(world, penWalls(HALF_WIDTH, 0.9, 0.4), { position: [0, -0.5, 0] });
    const colonnade = { position: [0, TERRACE.height, -9.4], color: STONE_COLORS[3] };
    addScenery(world, { type: 'compound', compound: createColonnade() }, colonnade);
    addFurniture(world);
    addBody(
      world,
      { ...cylinder(0.5, 0.12), friction: 0, restitution: 1 },
      { name: 'Puck', position: [-10, 0.12, 9.3], linearVelocity: [PUCK_SPEED, 0, 0], color: MACHINE_COLOR },
    );

    const overRoof = { position: [-8.7, TERRACE.height + 7, -8.9], color: BRIGHT_COLORS[2] };
    addBody(world, cylinder(0.4, 0.3), overRoof);

    const bodies = new BodyQueue(BODY_LIMIT);
    return (step) => {
      if (step % RELEASE_INTERVAL !== 0) return;
      const lane = ((step / RELEASE_INTERVAL) % 3) - 1;
      const x = lane * RAMP_MIDDLE + random.between(-0.8, 0.8);
      const body = addBody(world, lane === 0 ? sphere(0.4) : cylinder(0.45, 0.55), {
        position: [x, TERRACE.height + 0.5, TERRACE.front - 1.5],
        rotation: turnAboutZ(Math.PI / 2),
        linearVelocity: [0, 0, 3.5],
        color: random.pick(BRIGHT_COLORS),
      });
      bodies.add(body);
    };
  },
};
