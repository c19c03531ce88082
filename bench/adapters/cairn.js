// Cairn in wasm, through its public wrapper and at its default settings.
import { createCompound, createHull, createMesh, init, World } from 'cairn-physics';
import { DENSITY, FRICTION, GRAVITY, RAY_SIZE, TIME_STEP } from '../scenes/content.js';

/** @typedef {import('../scenes/content.js').Scene} Scene */

const Z_TO_X = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
const Z_TO_Y = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];

/**
 * @param {import('../scenes/content.js').Part} part
 * @returns {import('cairn-physics').ChildOptions}
 */
function toPart(part) {
  if (part.type === 'hull') return { type: 'hull', hull: createHull(part.points) };
  if (part.type !== 'mesh') return part;
  return { type: 'mesh', mesh: createMesh({ vertices: part.points, indices: part.indices }) };
}

/**
 * @param {import('../scenes/content.js').Shape} shape
 * @returns {import('cairn-physics').GeometryOptions}
 */
function toGeometry(shape) {
  if (shape.type !== 'compound') return toPart(shape);
  const children = shape.children.map(({ shape: part, ...pose }) => ({ ...toPart(part), ...pose }));
  return { type: 'compound', compound: createCompound(children) };
}

/**
 * @param {import('../scenes/content.js').Body} body
 * @returns {import('cairn-physics').BodyOptions}
 */
function toBodyOptions({ dynamic, position, rotation, velocity }) {
  if (!velocity) return { type: dynamic ? 'dynamic' : 'static', position, rotation };
  return { type: 'kinematic', position, rotation, linearVelocity: velocity.linear, angularVelocity: velocity.angular };
}

/**
 * @param {import('../scenes/content.js').Joint} joint
 * @param {import('cairn-physics').Body[]} bodies
 * @returns {import('cairn-physics').JointOptions}
 */
function toJointOptions({ bodyA, bodyB, anchorA, anchorB, range }, bodies) {
  const rotation = range && (range.swing ? Z_TO_Y : Z_TO_X);
  const ends = {
    bodyA: bodies[bodyA],
    bodyB: bodies[bodyB],
    localFrameA: { position: anchorA, rotation },
    localFrameB: { position: anchorB, rotation },
  };
  if (!range) return { type: 'spherical', ...ends };
  const { swing, lower, upper } = range;
  if (!swing) return { type: 'revolute', ...ends, enableLimit: true, lowerAngle: lower, upperAngle: upper };
  const twist = { enableTwistLimit: true, lowerTwistAngle: lower, upperTwistAngle: upper };
  return { type: 'spherical', ...ends, enableConeLimit: true, coneAngle: swing, ...twist };
}

/**
 * Writes a ray's origin and translation as the three numbers from `place` of two arrays.
 * @param {Float32Array} rays
 * @param {number} offset
 * @param {{ origins: Float64Array, translations: Float64Array }} arrays
 * @param {number} place
 */
function unpackRay(rays, offset, { origins, translations }, place) {
  for (let axis = 0; axis < 3; axis++) {
    origins[place + axis] = rays[offset + axis];
    translations[place + axis] = rays[offset + 3 + axis] * rays[offset + 6];
  }
}

/** @param {number} count */
function createRayArrays(count) {
  return { origins: new Float64Array(3 * count), translations: new Float64Array(3 * count) };
}

export function createWorld() {
  return new World({ gravity: [0, GRAVITY, 0], enableSleep: false });
}

/**
 * @param {World} world
 * @param {Scene} scene
 * @returns {import('../measure.js').Simulation}
 */
export function createSimulation(world, scene) {
  const filter = scene.collide ? undefined : { maskBits: 0 };
  const shapes = scene.shapes.map((shape) => ({ ...toGeometry(shape), friction: FRICTION, density: DENSITY, filter }));
  const ray = createRayArrays(1);
  /** @type {import('cairn-physics').Body[]} */
  const bodies = [];
  /** @type {import('cairn-physics').Snapshot | undefined} */
  let snapshot;

  return {
    populate() {
      for (const source of scene.bodies) {
        const body = world.createBody(toBodyOptions(source));
        body.addShape(shapes[source.shape]);
        bodies.push(body);
      }
      for (const joint of scene.joints) world.createJoint(toJointOptions(joint, bodies));
    },
    step: () => world.step(TIME_STEP),
    readPoses: (poses) => world.readPoses(bodies, poses),
    castRay(rays, offset) {
      unpackRay(rays, offset, ray, 0);
      const hit = world.castRay(ray.origins, ray.translations);
      return hit ? hit.fraction * rays[offset + 6] : undefined;
    },
    castBatch(rays) {
      const count = rays.length / RAY_SIZE;
      const batch = createRayArrays(count);
      for (let i = 0; i < count; i++) unpackRay(rays, RAY_SIZE * i, batch, 3 * i);
      return count - world.castRays(batch.origins, batch.translations).hitCount;
    },
    snapshot() {
      snapshot = world.snapshot(snapshot);
    },
    restore: () => snapshot && world.restore(snapshot),
    addStatics(count) {
      for (let i = 0; i < count; i++) {
        const position = [100 + 2 * (i % 300), 0, 2 * Math.floor(i / 300)];
        world.createBody({ position }).addShape({ type: 'box', halfExtents: [0.5, 0.5, 0.5] });
      }
    },
    readProfile: () => ({ ...world.getProfile() }),
    readMemory: () => Number(world.getMemoryStats().total),
    destroy: () => world.destroy(),
  };
}

/** @type {import('../measure.js').Adapter} */
export async function load(_moduleUrl, workers) {
  const started = await init({ workers });
  if (started.workers !== workers) throw new Error(`only ${started.workers} of ${workers} workers started`);
  return (scene) => createSimulation(createWorld(), scene);
}

/**
 * Runs a scene and returns its recording, which is how native builds get it.
 * @param {Scene} scene
 */
export async function record(scene) {
  await init();
  const world = createWorld();
  world.startRecording();
  const simulation = createSimulation(world, scene);
  simulation.populate();
  for (let i = 0; i < scene.steps; i++) simulation.step();
  const bytes = world.stopRecording();
  simulation.destroy();
  return bytes;
}
