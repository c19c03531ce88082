// Scenes that stay in motion, so that their contacts keep beginning and ending.
import { addBody, box, createRandom, dropBodies, emptyContent, judgeByContainment } from './content.js';
import { meanSink } from './sinking.js';
import { meshHeight, terrainMesh } from './terrain.js';
import { IDENTITY, normalize, toRotation } from './vectors.js';

/** @import { Child, Content, Scene, Shape } from './content.js' */

const STILL = [0, 0, 0];

const DRUM_STAVES = 24;
const DRUM_STAVES_PER_PADDLE = 3;
const DRUM_PADDLE_HEIGHT = 0.8;
const DRUM_SPEED = 0.5; // rad/s
const CUBE_SPACING = 0.6;

const ROCK_KINDS = 8;
const ROCK_VERTICES = 14;
const ROCK_SPACING = 1.1;
const BLADE_SPEED = 4; // m/s

const LOG_SEGMENTS = 8;
const LOG_SIDES = 8;
const LOG_SEGMENT_LENGTH = 0.5;
const LOG_SPACING = 4.5;
const FINE_CELL_SIZE = 0.25;

/**
 * Judges by how many dynamic bodies end outside, and by how deeply they sink into whatever they touch.
 * @param {Content} content
 * @param {(position: number[]) => boolean} isInside
 * @param {(x: number, z: number) => number} [groundHeight] of the scene's mesh
 * @returns {Scene}
 */
function judgeBySinking(content, isInside, groundHeight) {
  const { judge } = judgeByContainment(content, isInside);
  return { ...content, judge: (poses) => ({ ...judge(poses), meanSink: meanSink(content, poses, groundHeight) }) };
}

/**
 * A closed barrel about Z with paddles inside, of walls 1 m thick.
 * @param {number} radius inside
 * @param {number} halfLength inside
 * @returns {Shape}
 */
function barrel(radius, halfLength) {
  const end = box(radius + 1, radius + 1, 0.5);
  const stave = box(0.5, (radius + 1) * Math.tan(Math.PI / DRUM_STAVES), halfLength);
  const paddle = box(DRUM_PADDLE_HEIGHT / 2, 0.2, halfLength);
  /** @type {Child[]} */
  const children = [-1, 1].map((side) => ({
    shape: end,
    position: [0, 0, side * (halfLength + 0.5)],
    rotation: IDENTITY,
  }));
  for (let i = 0; i < DRUM_STAVES; i++) {
    const angle = (2 * Math.PI * i) / DRUM_STAVES;
    const rotation = toRotation([0, 0, angle]);
    /** @param {number} reach */
    const outwards = (reach) => [reach * Math.cos(angle), reach * Math.sin(angle), 0];
    children.push({ shape: stave, position: outwards(radius + 0.5), rotation });
    if (i % DRUM_STAVES_PER_PADDLE !== 0) continue;
    children.push({ shape: paddle, position: outwards(radius - DRUM_PADDLE_HEIGHT / 2), rotation });
  }
  return { type: 'compound', children };
}

/**
 * The points of a square lattice that lie within a circle, from the bottom up.
 * @param {number} radius
 * @param {number} spacing
 */
function pointsInCircle(radius, spacing) {
  const reach = Math.floor(radius / spacing);
  const line = Array.from({ length: 2 * reach + 1 }, (_, i) => (i - reach) * spacing);
  return line.flatMap((y) => line.map((x) => [x, y])).filter(([x, y]) => Math.hypot(x, y) <= radius);
}

/**
 * Cubes tumbling in a kinematic drum.
 * @param {{ steps: number, radius: number, slices: number, perSlice: number }} size
 */
export function drum({ steps, radius, slices, perSlice }) {
  const content = emptyContent(steps);
  const halfLength = ((slices + 1) * CUBE_SPACING) / 2;
  const velocity = { linear: STILL, angular: [0, 0, DRUM_SPEED] };
  addBody(content, barrel(radius, halfLength), { position: [0, 0, 0], velocity });

  const cube = box(0.25, 0.25, 0.25);
  const random = createRandom(3);
  const clearRadius = radius - DRUM_PADDLE_HEIGHT - 0.4;
  for (const [x, y] of pointsInCircle(clearRadius, CUBE_SPACING).slice(0, perSlice)) {
    for (let slice = 0; slice < slices; slice++) {
      const position = [x, y, (slice - (slices - 1) / 2) * CUBE_SPACING];
      const rotation = toRotation([random(-0.08, 0.08), random(-0.08, 0.08), random(-0.08, 0.08)]);
      addBody(content, cube, { dynamic: true, position, rotation });
    }
  }
  const cornerRadius = radius / Math.cos(Math.PI / DRUM_STAVES);
  return judgeBySinking(content, ([x, y, z]) => Math.hypot(x, y) < cornerRadius && Math.abs(z) < halfLength);
}

/**
 * A rough spiral on an ellipsoid of random proportions, so that every point is a vertex of the hull.
 * @param {ReturnType<typeof createRandom>} random
 * @returns {Shape}
 */
function rock(random) {
  const radii = [0.5, random(0.3, 0.5), random(0.3, 0.5)];
  const points = Array.from({ length: ROCK_VERTICES }, (_, i) => {
    const y = 1 - (2 * i + 1) / ROCK_VERTICES;
    const radius = Math.sqrt(1 - y * y);
    const angle = i * Math.PI * (3 - Math.sqrt(5)) + random(-0.3, 0.3);
    return [radii[0] * radius * Math.cos(angle), radii[1] * y, radii[2] * radius * Math.sin(angle)];
  });
  return { type: 'hull', points: Float32Array.from(points.flat()) };
}

/**
 * A kinematic blade that ploughs along X through a field of rocks.
 * @param {{ steps: number, countX: number, countZ: number, layers: number }} size
 */
export function pusher({ steps, countX, countZ, layers }) {
  const content = emptyContent(steps);
  addBody(content, box(100, 1, 100), { position: [0, -1, 0] });
  // The blade reaches into the floor, so that no rock is wedged under it.
  addBody(content, box(0.5, 2.5, (countZ * ROCK_SPACING) / 2), {
    position: [-(countX * ROCK_SPACING) / 2 - 0.6, 2, 0],
    velocity: { linear: [BLADE_SPEED, 0, 0], angular: STILL },
  });
  const random = createRandom(4);
  const rocks = Array.from({ length: ROCK_KINDS }, () => rock(random));
  dropBodies(content, rocks, { count: countX * countZ * layers, countX, countZ, spacing: ROCK_SPACING, bottom: 0.55 });
  return judgeBySinking(content, ([, y]) => y > 0);
}

/**
 * A tapering log along X, of hulls end to end.
 * @returns {Shape}
 */
function log() {
  /**
   * @param {number} x
   * @param {number} station counted from the thick end
   */
  const ring = (x, station) =>
    Array.from({ length: LOG_SIDES }, (_, side) => {
      const radius = 0.35 - (0.15 * station) / LOG_SEGMENTS;
      const angle = (2 * Math.PI * side) / LOG_SIDES;
      return [x, radius * Math.cos(angle), radius * Math.sin(angle)];
    }).flat();
  /** @type {Child[]} */
  const children = Array.from({ length: LOG_SEGMENTS }, (_, i) => {
    const points = Float32Array.of(...ring(-LOG_SEGMENT_LENGTH / 2, i), ...ring(LOG_SEGMENT_LENGTH / 2, i + 1));
    const position = [(i - (LOG_SEGMENTS - 1) / 2) * LOG_SEGMENT_LENGTH, 0, 0];
    return { shape: { type: 'hull', points }, position, rotation: IDENTITY };
  });
  return { type: 'compound', children };
}

/**
 * Logs, nearly level, that fall across each other and roll down finely meshed hills.
 * @param {{ steps: number, cells: number, side: number, layers: number }} size
 */
export function fallingLogs({ steps, cells, side, layers }) {
  const content = emptyContent(steps);
  addBody(content, terrainMesh(cells, FINE_CELL_SIZE), { position: [0, 0, 0] });
  const shape = log();
  const random = createRandom(5);
  for (let i = 0; i < side * side * layers; i++) {
    const x = ((i % side) - (side - 1) / 2) * LOG_SPACING;
    const z = ((Math.floor(i / side) % side) - (side - 1) / 2) * LOG_SPACING;
    const y = 2 + 1.5 * Math.floor(i / (side * side));
    const halfHeading = random(0, Math.PI);
    const rotation = normalize([
      random(-0.06, 0.06),
      Math.sin(halfHeading),
      random(-0.06, 0.06),
      Math.cos(halfHeading),
    ]);
    addBody(content, shape, { dynamic: true, position: [x, y, z], rotation });
  }
  /** @type {(x: number, z: number) => number} */
  const groundHeight = (x, z) => meshHeight(x, z, FINE_CELL_SIZE);
  return judgeBySinking(content, ([x, y, z]) => y > groundHeight(x, z), groundHeight);
}
