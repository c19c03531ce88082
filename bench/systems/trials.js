// Characters, cars and cloth, as plain data that every engine builds with its own controller or solver.
//
// As with the scenes, trials may be added but none may change.
import { addBody, createRandom, emptyContent, TIME_STEP } from '../scenes/content.js';
import { meshHeight, terrainMesh } from '../scenes/terrain.js';
import { distance } from '../scenes/vectors.js';
import { pile, pyramid } from './trials-2d.js';

/**
 * @typedef {number[][][]} Track the position of each character, car or particle, at each sample
 *
 * @typedef {object} Trial
 * @property {import('../scenes/content.js').Scene} scene what stands still
 * @property {number} steps
 * @property {number[][]} starts
 * @property {(track: Track) => Record<string, number>} judge
 *
 * @typedef {Pick<Trial, 'steps' | 'judge'>} AnyTrial
 * @typedef {Trial & { velocities: Float32Array }} Walk an x and a z for each character, at each step
 * @typedef {Trial & { steers: number[] }} Drive
 * @typedef {Trial & { side: number, spacing: number, subSteps?: number }} Hang its first row of particles is pinned;
 *   `subSteps` is for Cairn
 *
 * @typedef {object} Entrant one trial in one engine
 * @property {(step: number) => void} step gives each its input, and steps the world
 * @property {() => number[][]} readPositions
 */

export const STEPS_PER_SAMPLE = 10;

export const CHARACTER = { radius: 0.3, height: 1.8, stepHeight: 0.3, maxSlope: Math.PI / 4 };
const WALKING_SPEED = 4;
const CELL_SIZE = 0.5;

export const THROTTLE = 0.3;
/** The cars' hills are this many times as wide as the walkers'. */
const WIDENING = 4;

export const CLOTH_MASS = 1;
const CLOTH_SPACING = 0.02;

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/**
 * @param {number} steps
 * @param {import('../scenes/content.js').Shape} shape
 */
function sceneOf(steps, shape, position = [0, 0, 0]) {
  const content = emptyContent(steps);
  addBody(content, shape, { position });
  return { ...content, judge: () => ({}) };
}

/**
 * @param {number} count
 * @param {number} spacing
 * @param {(x: number, z: number) => number} heightAt
 */
function lattice(count, spacing, heightAt) {
  const side = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, i) => {
    const [x, z] = [i % side, Math.floor(i / side)].map((place) => (place - (side - 1) / 2) * spacing);
    return [x, heightAt(x, z), z];
  });
}

/**
 * Shows that they all got about, and stayed on the ground.
 * @param {(x: number, z: number) => number} groundHeight
 * @param {number} headroom above the ground, past which one counts as lost
 * @returns {Trial['judge']}
 */
function judgeTravel(groundHeight, headroom) {
  return (track) => {
    const strides = track.slice(1).flatMap((points, i) => points.map((point, j) => distance(point, track[i][j])));
    const heights = track[track.length - 1].map(([x, y, z]) => y - groundHeight(x, z));
    return {
      'm/s': mean(strides) / (STEPS_PER_SAMPLE * TIME_STEP),
      lost: heights.filter((height) => !(height > -0.1 && height < headroom)).length,
    };
  };
}

/**
 * Characters that walk in circles which cross, so that they meet.
 * @param {number} count
 * @param {number} steps
 * @returns {Walk}
 */
function walk(count, steps) {
  /** @type {(x: number, z: number) => number} */
  const groundHeight = (x, z) => meshHeight(x, z, CELL_SIZE);
  const random = createRandom(6);
  const velocities = new Float32Array(2 * count * steps);
  for (let i = 0; i < count; i++) {
    const [firstHeading, radius] = [random(0, 2 * Math.PI), random(2, 5)];
    for (let step = 0; step < steps; step++) {
      const heading = firstHeading + (step * TIME_STEP * WALKING_SPEED) / radius;
      velocities.set([WALKING_SPEED * Math.sin(heading), WALKING_SPEED * Math.cos(heading)], 2 * (step * count + i));
    }
  }
  const starts = lattice(count, 4, (x, z) => groundHeight(x, z) + 0.2);
  return {
    steps,
    scene: sceneOf(steps, terrainMesh(160, CELL_SIZE)),
    starts,
    velocities,
    judge: judgeTravel(groundHeight, 0.5),
  };
}

/**
 * Cars that drive in circles.
 * @param {number} count
 * @param {number} steps
 * @returns {Drive}
 */
function drive(count, steps) {
  /** @type {(x: number, z: number) => number} */
  const groundHeight = (x, z) => meshHeight(x / WIDENING, z / WIDENING, CELL_SIZE);
  const hills = terrainMesh(200, CELL_SIZE);
  hills.points = hills.points.map((coordinate, i) => (i % 3 === 1 ? coordinate : WIDENING * coordinate));
  const random = createRandom(7);
  const starts = lattice(count, 28, (x, z) => groundHeight(x, z) + 1.2);
  const steers = starts.map(() => random(0.5, 0.9));
  return { steps, scene: sceneOf(steps, hills), starts, steers, judge: judgeTravel(groundHeight, 1.5) };
}

/**
 * A level square of cloth, held by one edge, that swings down onto a ball.
 * @param {number} side in particles
 * @param {number} steps
 * @returns {Hang}
 */
function hang(side, steps) {
  const width = (side - 1) * CLOTH_SPACING;
  const starts = lattice(side * side, CLOTH_SPACING, () => 0);
  const edges = starts.flatMap((_, i) => [
    ...((i + 1) % side > 0 ? [[i, i + 1]] : []),
    ...(i + side < starts.length ? [[i, i + side]] : []),
  ]);
  return {
    steps,
    scene: sceneOf(steps, { type: 'sphere', radius: width / 5 }, [0, -width / 2, -width / 3]),
    starts,
    side,
    spacing: CLOTH_SPACING,
    judge(track) {
      const samples = track.map((points) =>
        edges
          .map(([a, b]) => Math.max(0, 100 * (distance(points[a], points[b]) / CLOTH_SPACING - 1)))
          .sort((a, b) => a - b),
      );
      return {
        '% mean stretch': mean(samples.map(mean)),
        '% at the 99th percentile': mean(samples.map((stretches) => stretches[Math.floor(0.99 * edges.length)])),
      };
    },
  };
}

/** Enough for Cairn's cloth to stretch no more than any peer's. */
const MATCHING_SUB_STEPS = 2;

/**
 * `subject` is the function that builds it in each engine's module. Cairn is the first engine.
 * @type {Record<string, { title: string, subject: string, engines: string[], full(): AnyTrial, warmUp(): AnyTrial }>}
 */
export const TRIALS = {
  characters: {
    title: '200 characters',
    subject: 'characters',
    engines: ['cairn', 'jolt'],
    full: () => walk(200, 300),
    warmUp: () => walk(36, 300),
  },
  cars: {
    title: '100 cars',
    subject: 'cars',
    engines: ['cairn', 'jolt'],
    full: () => drive(100, 600),
    warmUp: () => drive(16, 300),
  },
  cloth: {
    title: `100 × 100 cloth, Cairn at ${MATCHING_SUB_STEPS} sub-steps`,
    subject: 'cloth',
    engines: ['cairn', 'jolt', 'rapier'],
    full: () => ({ ...hang(100, 180), subSteps: MATCHING_SUB_STEPS }),
    warmUp: () => hang(30, 90),
  },
  default_cloth: {
    title: "The same, at Cairn's default",
    subject: 'cloth',
    engines: ['cairn', 'jolt'],
    full: () => hang(100, 180),
    warmUp: () => hang(30, 90),
  },
  pyramid_2d: {
    title: '2D pyramid of 5,050 boxes',
    subject: 'bodies2d',
    engines: ['cairn-2d', 'rapier-2d'],
    full: () => pyramid(100, 300),
    warmUp: () => pyramid(20, 200),
  },
  pile_2d: {
    title: '2D mixed pile of 5,000',
    subject: 'bodies2d',
    engines: ['cairn-2d', 'rapier-2d'],
    full: () => pile(5000, 400),
    warmUp: () => pile(300, 200),
  },
};
