// Scenes that come to rest, or start there: stacks, piles, a net and a heap.
import { addBody, box, createRandom, dropBodies, emptyContent, judgeByContainment, RAY_SIZE } from './content.js';
import { FIGURE } from './figure.js';
import { terrainHeight, terrainMesh } from './terrain.js';
import { distance, normalize, worldPoint } from './vectors.js';

/** @import { Joint, Scene, Shape } from './content.js' */

const CUBE = box(0.5, 0.5, 0.5);
/** @type {Shape[]} */
export const MIXED_SHAPES = [
  box(0.4, 0.4, 0.4),
  { type: 'sphere', radius: 0.4 },
  { type: 'capsule', radius: 0.25, halfHeight: 0.35 },
];

/**
 * A square grid of flat pyramids of cubes.
 * @param {{ steps: number, grid: number, base: number }} size
 * @returns {Scene}
 */
export function pyramids({ steps, grid, base }) {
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
export function pile(shapes, { steps, count, side, spacing }) {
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
export function pebble(count) {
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
export function jointGrid({ steps, side }) {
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
export function ragdolls({ steps, side, layers }) {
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
export function terrain({ steps, cells, count, countX, countZ, rayCount }) {
  const content = emptyContent(steps);
  addBody(content, terrainMesh(cells, 0.5), { position: [0, 0, 0] });
  dropBodies(content, MIXED_SHAPES, { count, countX, countZ, spacing: 2, bottom: 2.5 });
  content.rays = terrainRays(rayCount, (0.75 * cells) / 4);
  return judgeByContainment(content, ([x, y, z]) => y > terrainHeight(x, z));
}
