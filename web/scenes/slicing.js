// Splitting by a plane: hulls that become bodies, and a mesh whose cut is capped.
import { cos, createMesh, rotateVector, sin } from 'cairn-physics';
import { crossSection, splitConvex, splitMesh } from 'cairn-physics/geometry';
import { Marker } from './markers.js';
import { addBody, addFloor, box, BRIGHT_COLORS, FULL_TURN, MACHINE_COLOR, onCircle, prism, rock } from './parts.js';
import { Random } from './random.js';

/**
 * @typedef {import('cairn-physics').World} World
 * @typedef {import('cairn-physics').Body} Body
 * @typedef {import('cairn-physics').Vec3} Vec3
 */

const CUT_STEPS = 60;
const CUTS_PER_ROUND = 9;
const BLADE_STEPS = 12;
const PARTING_SPEED = 1.5; // m/s
/** m^3. Smaller pieces are left whole. */
const LEAST_VOLUME = 0.1;
const RING_CENTER = { x: 0, y: 3.6, z: -5 };

/**
 * @param {Vec3} a
 * @param {Vec3} b
 */
function dot(a, b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/**
 * @param {Vec3} v
 * @param {number} scale
 */
function scaled({ x, y, z }, scale) {
  return { x: scale * x, y: scale * y, z: scale * z };
}

/** @param {Random} random */
function randomDirection(random) {
  const [x, y, z] = random.vector(1);
  const direction = { x, y: 0.6 * y, z };
  return scaled(direction, 1 / Math.sqrt(dot(direction, direction)));
}

/** A ring of pipe that faces +Z. Its bore is a second torus, inside out. */
function createPipe(around = 40, across = 16) {
  const vertices = [];
  const indices = [];
  for (const [wall, radius] of [0.75, 0.45].entries()) {
    /** @type {(i: number, j: number) => number} */
    const at = (i, j) => (wall * around + (i % around)) * across + (j % across);
    for (let i = 0; i < around; i++) {
      for (let j = 0; j < across; j++) {
        const angle = ((wall ? 1 : -1) * FULL_TURN * j) / across;
        const [x, y, z] = onCircle(1.7 + radius * cos(angle), (FULL_TURN * i) / around, radius * sin(angle));
        vertices.push(x, -z, y);
        indices.push(at(i, j), at(i, j + 1), at(i + 1, j + 1), at(i, j), at(i + 1, j + 1), at(i + 1, j));
      }
    }
  }
  return { vertices, indices };
}

/**
 * Returns the two halves, which drift apart.
 * @param {World} world
 * @param {ReturnType<typeof createPipe>} pipe
 * @param {Vec3} normal
 */
function cutPipe(world, pipe, normal) {
  const { negative, positive } = splitMesh(pipe, { normal });
  const loopCount = crossSection(pipe, { normal }).polylines.length;
  return [negative, positive].flatMap((half, side) => {
    if (!half) return [];
    const body = world.createBody({
      type: 'kinematic',
      name: side ? `${loopCount} loops` : undefined,
      position: RING_CENTER,
      linearVelocity: scaled(normal, side ? 0.9 : -0.9),
    });
    const materialIndices = half.sourceTriangles.map((source) => Number(source < 0));
    const mesh = createMesh({ ...half, materialIndices });
    body.addShape({
      type: 'mesh',
      mesh,
      materials: [{ customColor: BRIGHT_COLORS[4] }, { customColor: BRIGHT_COLORS[2] }],
    });
    mesh.dispose();
    return [body];
  });
}

/**
 * Returns what is left of a body: itself, or its two halves.
 * @param {World} world
 * @param {Body} body
 * @param {{ normal: Vec3, offset: number }} plane in the world
 */
function cutBody(world, body, { normal, offset }) {
  const { position, rotation } = body.getTransform();
  const [shape] = body.getShapes();
  const geometry = shape.getGeometry();
  if (geometry.type !== 'box' && geometry.type !== 'hull') return [body];
  const { negative, positive } = splitConvex(geometry, {
    normal: rotateVector({ ...rotation, w: -rotation.w }, normal),
    offset: offset - dot(normal, position),
  });
  if (!negative || !positive || Math.min(negative.getVolume(), positive.getVolume()) < LEAST_VOLUME) return [body];

  const color = shape.getSurfaceMaterial().customColor;
  const pieces = [negative, positive].map((hull, side) => {
    const piece = addBody(world, { type: 'hull', hull }, { position, rotation, color });
    piece.setLinearVelocity(body.getWorldPointVelocity(piece.getWorldCenter()));
    piece.setAngularVelocity(body.getAngularVelocity());
    piece.applyLinearImpulseToCenter(scaled(normal, (side ? 1 : -1) * PARTING_SPEED * piece.getMass()), true);
    return piece;
  });
  body.destroy();
  return pieces;
}

/** @type {import('./scene.js').Scene} */
export const slicing = {
  name: 'slicing',
  title: 'Slicing',
  description:
    'A blade cuts three solids again and again. Behind them a hollow ring is split, and its cuts are capped.',
  view: { eye: [5, 7.5, 14], target: [0, 2, -1], radius: 11 },
  switches: ['drawBodyNames'],
  goldenSteps: 300,

  build(world) {
    const random = new Random(4);
    addFloor(world, 9);
    const pipe = createPipe();
    const blade = new Marker(world, { ...box(4, 0.01, 4), isSensor: true }, MACHINE_COLOR);
    const solids = [box(1, 1, 1), prism(1, 1.2, 12), rock(random, 1.3, 40)];
    /** @type {Body[]} */
    let pieces = [];
    /** @type {Body[]} */
    let halves = [];

    return (step) => {
      if (step % CUT_STEPS === BLADE_STEPS) blade.showAt(undefined);
      if (step % CUT_STEPS !== 0) return;
      for (const half of halves) half.destroy();
      halves = cutPipe(world, pipe, randomDirection(random));

      if (step % (CUT_STEPS * CUTS_PER_ROUND) === 0) {
        for (const piece of pieces) piece.destroy();
        pieces = solids.map((solid, i) =>
          addBody(world, solid, { position: [2.6 * i - 2.6, 1.5, 1], color: BRIGHT_COLORS[[0, 1, 3][i]] }),
        );
        return;
      }
      const normal = randomDirection(random);
      const through = pieces.reduce((a, b) => (b.getMass() > a.getMass() ? b : a)).getWorldCenter();
      blade.showAt(through, [normal.z, 0, -normal.x, 1 + normal.y]);
      pieces = pieces.flatMap((piece) => cutBody(world, piece, { normal, offset: dot(normal, through) }));
    };
  },
};
