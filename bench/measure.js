// One measurement of an engine that runs in JavaScript, in Node or in a browser. Times are in ms.
import { findScene } from './scenes.js';
import { RAY_SIZE } from './scenes/content.js';
import { POSE_SIZE } from './scenes/vectors.js';

/**
 * @typedef {import('./scenes/content.js').Scene} Scene
 *
 * @typedef {object} Simulation one scene in one engine, with its shapes made and no bodies yet
 * @property {() => void} populate adds the bodies and joints
 * @property {() => void} step
 * @property {(poses: Float32Array) => void} readPoses
 * @property {(rays: Float32Array, offset: number) => number | undefined} castRay the distance to the closest hit
 * @property {() => void} destroy
 * @property {(rays: Float32Array) => number} [castBatch] all the rays in one call; returns how many hit nothing
 * @property {() => void} [snapshot]
 * @property {() => void} [restore] the latest snapshot
 * @property {(count: number) => void} [addStatics] far from the scene
 * @property {() => Record<string, number>} [readProfile] the last step's time by stage
 * @property {() => number} [readMemory] the bytes that the world holds
 *
 * @typedef {(moduleUrl: string, workers: number) => Promise<(scene: Scene) => Simulation>} Adapter
 *
 * @typedef {object} Outcome what any engine gives back from a scene
 * @property {number[]} stepTimes
 * @property {ArrayLike<number>} poses after the last step
 * @property {Record<string, number>} [profile] the mean time of each stage
 * @property {Record<string, number>} [costs] times of other work than stepping
 * @property {number} [bytes] that the world holds after the last step
 * @property {number} [missedRays] which should be none, since every ray ends below the ground
 * @property {boolean} [diverged] from the recording that it replayed
 *
 * @typedef {Omit<Outcome, 'stepTimes' | 'poses'> & {
 *   meanStep: number, slowestStep: number, accuracy: import('./scenes/content.js').Accuracy }} Measurement
 *
 * @typedef {{ adapter: string, moduleUrl: string, workers: number, scene: string }} Job
 */

/** The cost that the main tables show. */
export const RAY_COST = 'cast rays';

/** The scene on which rollback has a table of its own, and the static bodies that it is then measured beside. */
export const ROLLBACK_SCENE = 'mixed_pile';
export const ROLLBACK_STATICS = 100000;

const JIT_SETTLING_MS = 300;
const COST_SAMPLES = 25;

export function letJitSettle() {
  return new Promise((resolve) => setTimeout(resolve, JIT_SETTLING_MS));
}

/** @param {() => void} work */
export function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/**
 * @param {() => void} work
 * @param {() => void} [prepare] run before each sample, and not timed
 */
function medianTime(work, prepare) {
  const times = Array.from({ length: COST_SAMPLES }, () => {
    prepare?.();
    return time(work);
  });
  return times.sort((a, b) => a - b)[COST_SAMPLES >> 1];
}

/**
 * @param {Simulation} simulation
 * @param {number} steps
 */
function runSteps(simulation, steps) {
  const stepTimes = [];
  /** @type {Record<string, number>} */
  const profile = {};
  for (let i = 0; i < steps; i++) {
    stepTimes.push(time(simulation.step));
    for (const [stage, stageTime] of Object.entries(simulation.readProfile?.() ?? {})) {
      profile[stage] = (profile[stage] ?? 0) + stageTime / steps;
    }
  }
  return { stepTimes, profile: simulation.readProfile && profile };
}

/**
 * Returns how many hit nothing.
 * @param {Simulation} simulation
 * @param {Float32Array} rays
 */
function castRays(simulation, rays) {
  let missed = 0;
  for (let offset = 0; offset < rays.length; offset += RAY_SIZE) {
    if (simulation.castRay(rays, offset) === undefined) missed++;
  }
  return missed;
}

/**
 * With no step between, an engine that copies only what has changed would have nothing to do.
 * @param {Simulation} simulation
 * @param {string} suffix of the costs' names
 */
function measureRollback({ snapshot, restore, step }, suffix) {
  if (!snapshot || !restore) return {};
  return { [`snapshot${suffix}`]: medianTime(snapshot, step), [`restore${suffix}`]: medianTime(restore, step) };
}

/**
 * @param {Simulation} simulation
 * @param {Scene} scene
 * @param {boolean} rollsBack whether to time snapshots and restores
 * @param {number} [staticCount] of bodies to time them beside, as well
 * @returns {Outcome}
 */
function simulate(simulation, { bodies, steps, rays }, rollsBack, staticCount = 0) {
  const poses = new Float32Array(POSE_SIZE * bodies.length);
  /** @type {Record<string, number>} */
  const costs = { 'create bodies': time(simulation.populate) };
  const { stepTimes, profile } = runSteps(simulation, steps);
  const bytes = simulation.readMemory?.();
  costs['read poses'] = medianTime(() => simulation.readPoses(poses));
  let missedRays = 0;
  const { castBatch } = simulation;
  if (rays) costs[RAY_COST] = time(() => (missedRays = castRays(simulation, rays)));
  if (rays && castBatch) costs['cast rays in a batch'] = time(() => (missedRays += castBatch(rays)));
  if (rollsBack) Object.assign(costs, measureRollback(simulation, ''));
  if (rollsBack && staticCount > 0 && simulation.addStatics) {
    simulation.addStatics(staticCount);
    Object.assign(costs, measureRollback(simulation, ' beside statics'));
  }
  simulation.destroy();
  return { stepTimes, poses, profile, costs, bytes, missedRays };
}

/**
 * @param {Scene} scene
 * @param {Outcome} outcome
 * @returns {Measurement}
 */
export function summarize(scene, { stepTimes, poses, ...rest }) {
  if (stepTimes.length !== scene.steps || poses.length !== POSE_SIZE * scene.bodies.length) {
    throw new Error(`The engine ran ${stepTimes.length} steps of ${poses.length / POSE_SIZE} bodies, not the scene`);
  }
  return {
    meanStep: stepTimes.reduce((sum, stepTime) => sum + stepTime) / stepTimes.length,
    slowestStep: Math.max(...stepTimes),
    accuracy: scene.judge(Float32Array.from(poses)),
    ...rest,
  };
}

/**
 * The engine's module is imported before its adapter, so that the adapter's own loading is not counted.
 * @param {Job} job
 */
async function startEngine({ adapter, moduleUrl, workers }) {
  const importStart = performance.now();
  await import(moduleUrl);
  const importTime = performance.now() - importStart;
  /** @type {{ load: Adapter }} */
  const { load } = await import(`./adapters/${adapter}.js`);
  const initStart = performance.now();
  const createSimulation = await load(moduleUrl, workers);
  const init = performance.now() - initStart;
  return { createSimulation, startCosts: { init, 'import and init': importTime + init } };
}

/** @param {Job} job */
export async function measure(job) {
  const { createSimulation, startCosts } = await startEngine(job);
  const entry = findScene(job.scene);
  const rollsBack = job.scene === ROLLBACK_SCENE;

  const warmUp = entry.warmUp();
  simulate(createSimulation(warmUp), warmUp, rollsBack);
  await letJitSettle();

  const scene = entry.full();
  const outcome = simulate(createSimulation(scene), scene, rollsBack, ROLLBACK_STATICS);
  return summarize(scene, { ...outcome, costs: { ...startCosts, ...outcome.costs } });
}
