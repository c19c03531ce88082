// The benchmark's scenes, as plain data that every engine builds for itself.
//
// Figures from different releases are compared, so scenes may be added but none may change.
// Units are metres, kilograms and seconds. Y is up, and capsules lie along their own Y.
import { FIGURE } from './figure.js';

export const TIME_STEP = 1 / 60;
export const GRAVITY = -10;
export const FRICTION = 0.6;
export const DENSITY = 1000;

/** Numbers in a pose: a position, then a quaternion as x, y, z, w. */
export const POSE_SIZE = 7;
/** Numbers in a ray: an origin, a unit direction and a length. */
export const RAY_SIZE = 7;

/**
 * @typedef {{ type: 'box', halfExtents: number[] }
 *   | { type: 'sphere', radius: number }
 *   | { type: 'capsule', radius: number, halfHeight: number }
 *   | { type: 'hull', points: Float32Array }
 *   | { type: 'mesh', points: Float32Array, indices: Uint32Array }} Shape
 * @typedef {{ shape: number, dynamic: boolean, position: number[], rotation: number[] }} Body
 * @typedef {{ swing?: number, lower: number, upper: number }} Range with `swing`, a cone about both bodies' Y and a
 *   twist about it; without, a hinge about their X
 * @typedef {{ bodyA: number, bodyB: number, anchorA: number[], anchorB: number[], range?: Range }} Joint a plain ball
 *   joint unless it has a range, with which its bodies do not collide
 * @typedef {Record<string, number>} Accuracy
 *
 * @typedef {object} Content
 * @property {number} steps
 * @property {boolean} collide
 * @property {Shape[]} shapes
 * @property {Body[]} bodies each naming its shape by index
 * @property {Joint[]} joints
 * @property {Float32Array} [rays] cast after the last step
 *
 * @typedef {Content & { judge: (poses: Float32Array) => Accuracy }} Scene `judge` takes every body's last pose
 */

const IDENTITY = [0, 0, 0, 1];
const CUBE = box(0.5, 0.5, 0.5);
/** @type {Shape[]} */
const MIXED_SHAPES = [
  box(0.4, 0.4, 0.4),
  { type: 'sphere', radius: 0.4 },
  { type: 'capsule', radius: 0.25, halfHeight: 0.35 },
];

/**
 * @param {number[]} halfExtents
 * @returns {Shape}
 */
function box(...halfExtents) {
  return { type: 'box', halfExtents };
}

/**
 * Uniform numbers in [low, high), from a 32-bit linear congruential generator.
 * @param {number} seed
 * @returns {(low: number, high: number) => number}
 */
function createRandom(seed) {
  let state = seed;
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * state) / 2 ** 32;
  };
}

/** @param {number[]} vector */
function normalize(vector) {
  return vector.map((component) => component / Math.hypot(...vector));
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/**
 * @param {Float32Array} poses
 * @param {number} body
 * @param {number[]} localPoint the body's origin by default
 */
function worldPoint(poses, body, [x, y, z] = [0, 0, 0]) {
  const [px, py, pz, qx, qy, qz, qw] = poses.subarray(POSE_SIZE * body);
  const tx = 2 * (qy * z - qz * y);
  const ty = 2 * (qz * x - qx * z);
  const tz = 2 * (qx * y - qy * x);
  return [
    px + x + qw * tx + qy * tz - qz * ty,
    py + y + qw * ty + qz * tx - qx * tz,
    pz + z + qw * tz + qx * ty - qy * tx,
  ];
}

/**
 * @param {number} steps
 * @returns {Content}
 */
function emptyContent(steps) {
  return { steps, collide: true, shapes: [], bodies: [], joints: [] };
}

/**
 * Returns the new body's index.
 * @param {Content} content
 * @param {Shape} shape
 * @param {{ dynamic?: boolean, position: number[], rotation?: number[] }} body
 */
function addBody(content, shape, { dynamic = false, position, rotation = IDENTITY }) {
  if (!content.shapes.includes(shape)) content.shapes.push(shape);
  return content.bodies.push({ shape: content.shapes.indexOf(shape), dynamic, position, rotation }) - 1;
}

/**
 * Adds bodies on a lattice, layer upon layer, jittered and turned at random.
 * @param {Content} content
 * @param {Shape[]} shapes
 * @param {{ count: number, countX: number, countZ: number, spacing: number, bottom: number }} lattice
 */
function dropBodies(content, shapes, { count, countX, countZ, spacing, bottom }) {
  const random = createRandom(1);
  for (let i = 0; i < count; i++) {
    const column = (i % countX) - (countX - 1) / 2;
    const row = (Math.floor(i / countX) % countZ) - (countZ - 1) / 2;
    const layer = Math.floor(i / (countX * countZ));
    const x = column * spacing + random(-0.05, 0.05);
    const z = row * spacing + random(-0.05, 0.05);
    const rotation = normalize([random(-1, 1), random(-1, 1), random(-1, 1), random(-1, 1)]);
    const position = [x, bottom + layer * spacing, z];
    addBody(content, shapes[i % shapes.length], { dynamic: true, position, rotation });
  }
}

/**
 * Judges by how many dynamic bodies end outside, and by the mean height of the rest, which shows sinking.
 * @param {Content} content
 * @param {(position: number[]) => boolean} isInside
 * @returns {Scene}
 */
function judgeByContainment(content, isInside) {
  return {
    ...content,
    judge(poses) {
      const all = content.bodies.flatMap((body, index) => (body.dynamic ? [worldPoint(poses, index)] : []));
      const kept = all.filter(isInside);
      const totalHeight = kept.reduce((sum, position) => sum + position[1], 0);
      return { lost: all.length - kept.length, meanY: totalHeight / kept.length };
    },
  };
}

/**
 * A square grid of flat pyramids of cubes.
 * @param {{ steps: number, grid: number, base: number }} size
 * @returns {Scene}
 */
function pyramids({ steps, grid, base }) {
  const content = emptyContent(steps);
  addBody(content, box(100, 1, 100), { position: [0, -1, 0] });

  /** @type {number[]} */
  const tops = [];
  for (let pyramid = 0; pyramid < grid * grid; pyramid++) {
    const x = ((pyramid % grid) - (grid - 1) / 2) * (base + 2);
    const z = (Math.floor(pyramid / grid) - (grid - 1) / 2) * 4;
    for (let row = 0; row < base; row++) {
      for (let i = 0; i < base - row; i++) {
        addBody(content, CUBE, { dynamic: true, position: [x + i - (base - row - 1) / 2, row + 0.5, z] });
      }
    }
    tops.push(content.bodies.length - 1);
  }

  return {
    ...content,
    judge(poses) {
      const moves = tops.map((top) => distance(worldPoint(poses, top), content.bodies[top].position));
      return { topMoved: Math.max(...moves) };
    },
  };
}

/**
 * Bodies dropped into a square bin.
 * @param {Shape[]} shapes
 * @param {{ steps: number, count: number, side: number, spacing: number }} size
 */
function pile(shapes, { steps, count, side, spacing }) {
  const content = emptyContent(steps);
  const halfWidth = (side * spacing + 0.5) / 2;
  const wallAcrossX = box(1, 20, halfWidth + 2);
  const wallAcrossZ = box(halfWidth, 20, 1);
  addBody(content, box(halfWidth + 2, 1, halfWidth + 2), { position: [0, -1, 0] });
  for (const offset of [-halfWidth - 1, halfWidth + 1]) {
    addBody(content, wallAcrossX, { position: [offset, 20, 0] });
    addBody(content, wallAcrossZ, { position: [0, 20, offset] });
  }
  dropBodies(content, shapes, { count, countX: side, countZ: side, spacing, bottom: 1 });
  return judgeByContainment(content, ([x, y, z]) => y > 0 && Math.abs(x) < halfWidth && Math.abs(z) < halfWidth);
}

/**
 * A Fibonacci spiral on an ellipsoid, so that every point is a vertex of the hull.
 * @param {number} count
 * @returns {Shape}
 */
function pebble(count) {
  const points = new Float32Array(3 * count);
  for (let i = 0; i < count; i++) {
    const y = 1 - (2 * i + 1) / count;
    const radius = Math.sqrt(1 - y * y);
    const angle = i * Math.PI * (3 - Math.sqrt(5));
    points.set([0.5 * radius * Math.cos(angle), 0.4 * y, 0.45 * radius * Math.sin(angle)], 3 * i);
  }
  return { type: 'hull', points };
}

/**
 * @param {Joint[]} joints
 * @param {Float32Array} poses
 */
function worstGap(joints, poses) {
  const gaps = joints.map(({ bodyA, bodyB, anchorA, anchorB }) =>
    distance(worldPoint(poses, bodyA, anchorA), worldPoint(poses, bodyB, anchorB)),
  );
  return Math.max(...gaps);
}

/**
 * A square net of balls, hung from its top row.
 * @param {{ steps: number, side: number }} size
 * @returns {Scene}
 */
function jointGrid({ steps, side }) {
  const content = { ...emptyContent(steps), collide: false };
  const { joints } = content;
  /** @type {Shape} */
  const ball = { type: 'sphere', radius: 0.4 };
  for (let x = 0; x < side; x++) {
    for (let y = 0; y < side; y++) {
      const body = addBody(content, ball, { dynamic: y > 0, position: [x, -y, 0] });
      if (y === 0) continue;
      joints.push({ bodyA: body - 1, bodyB: body, anchorA: [0, -0.5, 0], anchorB: [0, 0.5, 0] });
      if (x > 0) joints.push({ bodyA: body - side, bodyB: body, anchorA: [0.5, 0, 0], anchorB: [-0.5, 0, 0] });
    }
  }

  return { ...content, judge: (poses) => ({ worstGap: worstGap(joints, poses) }) };
}

/**
 * Ragdolls, turned at random, dropped in layers into a heap.
 * @param {{ steps: number, side: number, layers: number }} size
 * @returns {Scene}
 */
function ragdolls({ steps, side, layers }) {
  const content = emptyContent(steps);
  addBody(content, box(50, 1, 50), { position: [0, -1, 0] });
  const middles = FIGURE.map(({ x, span }) => [x, (span[0] + span[1]) / 2, 0]);
  /** @type {Shape[]} */
  const capsules = FIGURE.map(({ span, radius }) => ({ type: 'capsule', radius, halfHeight: (span[1] - span[0]) / 2 }));

  const places = emptyContent(steps);
  dropBodies(places, [CUBE], { count: side * side * layers, countX: side, countZ: side, spacing: 2, bottom: 1.2 });
  for (const { position, rotation } of places.bodies) {
    const first = content.bodies.length;
    const pose = Float32Array.of(...position, ...rotation);
    FIGURE.forEach(({ x, joint }, bone) => {
      const body = addBody(content, capsules[bone], {
        dynamic: true,
        position: worldPoint(pose, 0, middles[bone]),
        rotation,
      });
      if (!joint) return;
      const [anchorA, anchorB] = [joint.parent, bone].map((end) => [
        x - middles[end][0],
        joint.height - middles[end][1],
        0,
      ]);
      content.joints.push({ bodyA: first + joint.parent, bodyB: body, anchorA, anchorB, range: joint.range });
    });
  }
  const { judge } = judgeByContainment(content, ([, y]) => y > 0);
  return { ...content, judge: (poses) => ({ ...judge(poses), worstGap: worstGap(content.joints, poses) }) };
}

/**
 * @param {number} x
 * @param {number} z
 */
function terrainHeight(x, z) {
  return Math.sin(0.4 * x) * Math.cos(0.4 * z) + 0.1 * Math.sin(1.7 * x + 1.3 * z);
}

/**
 * @param {number} cells half a metre each, along a side
 * @returns {Shape}
 */
function terrainMesh(cells) {
  const stride = cells + 1;
  const points = new Float32Array(3 * stride * stride);
  const indices = new Uint32Array(6 * cells * cells);
  for (let i = 0; i < stride; i++) {
    for (let j = 0; j < stride; j++) {
      const vertex = i * stride + j;
      const x = i / 2 - cells / 4;
      const z = j / 2 - cells / 4;
      points.set([x, terrainHeight(x, z), z], 3 * vertex);
      if (i === cells || j === cells) continue;
      const across = vertex + stride;
      indices.set([vertex, vertex + 1, across, vertex + 1, across + 1, across], 6 * (i * cells + j));
    }
  }
  return { type: 'mesh', points, indices };
}

/**
 * Rays that start above the terrain and end below it.
 * @param {number} count
 * @param {number} reach m from the centre, along X and Z
 */
function terrainRays(count, reach) {
  const random = createRandom(2);
  const rays = new Float32Array(RAY_SIZE * count);
  for (let i = 0; i < count; i++) {
    const from = [random(-reach, reach), random(4, 12), random(-reach, reach)];
    const to = [random(-reach, reach), -2, random(-reach, reach)];
    const translation = to.map((component, axis) => component - from[axis]);
    rays.set([...from, ...normalize(translation), Math.hypot(...translation)], RAY_SIZE * i);
  }
  return rays;
}

/** @param {{ steps: number, cells: number, count: number, countX: number, countZ: number, rayCount: number }} size */
function terrain({ steps, cells, count, countX, countZ, rayCount }) {
  const content = emptyContent(steps);
  addBody(content, terrainMesh(cells), { position: [0, 0, 0] });
  dropBodies(content, MIXED_SHAPES, { count, countX, countZ, spacing: 2, bottom: 2.5 });
  content.rays = terrainRays(rayCount, (0.75 * cells) / 4);
  return judgeByContainment(content, ([x, y, z]) => y > terrainHeight(x, z));
}

/**
 * @typedef {{ measure: string, atMost?: number, atLeast?: number }} Limit
 *
 * @typedef {object} SceneEntry
 * @property {() => Scene} full
 * @property {() => Scene} warmUp a small copy, run first so that the JIT has settled
 * @property {Limit[]} limits the accuracy at which speed counts: that of the most accurate peers
 */

const NONE_LOST = { measure: 'lost', atMost: 0 };

/** @type {Record<string, SceneEntry>} */
export const SCENES = {
  pyramid: {
    full: () => pyramids({ steps: 200, grid: 1, base: 50 }),
    warmUp: () => pyramids({ steps: 60, grid: 1, base: 20 }),
    limits: [{ measure: 'topMoved', atMost: 0.19 }],
  },
  many_pyramids: {
    full: () => pyramids({ steps: 100, grid: 8, base: 10 }),
    warmUp: () => pyramids({ steps: 60, grid: 2, base: 10 }),
    limits: [{ measure: 'topMoved', atMost: 0.008 }],
  },
  mixed_pile: {
    full: () => pile(MIXED_SHAPES, { steps: 300, count: 3000, side: 13, spacing: 1.5 }),
    warmUp: () => pile(MIXED_SHAPES, { steps: 120, count: 200, side: 5, spacing: 1.5 }),
    limits: [{ measure: 'meanY', atLeast: 2.28 }, NONE_LOST],
  },
  convex_pile: {
    full: () => pile([pebble(32)], { steps: 300, count: 1024, side: 8, spacing: 1.2 }),
    warmUp: () => pile([pebble(32)], { steps: 120, count: 96, side: 4, spacing: 1.2 }),
    limits: [{ measure: 'meanY', atLeast: 3.15 }, NONE_LOST],
  },
  joint_grid: {
    full: () => jointGrid({ steps: 100, side: 50 }),
    warmUp: () => jointGrid({ steps: 60, side: 15 }),
    limits: [{ measure: 'worstGap', atMost: 0.008 }],
  },
  mesh_terrain: {
    full: () => terrain({ steps: 300, cells: 160, count: 1500, countX: 25, countZ: 20, rayCount: 100000 }),
    warmUp: () => terrain({ steps: 120, cells: 40, count: 75, countX: 5, countZ: 5, rayCount: 10000 }),
    limits: [NONE_LOST],
  },
  ragdolls: {
    full: () => ragdolls({ steps: 240, side: 5, layers: 8 }),
    warmUp: () => ragdolls({ steps: 120, side: 2, layers: 4 }),
    limits: [{ measure: 'worstGap', atMost: 0.015 }, NONE_LOST],
  },
};
