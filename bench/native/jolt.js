// Native Jolt: a scene is written out as numbers, and a small driver runs it.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildProgram } from '../../tests/support/cmake.js';
import { run } from '../../tests/support/programs.js';
import { MEASUREMENT_TIMEOUT_MS } from '../hosts.js';
import { summarize } from '../measure.js';
import { BENCH_BUILD, installNativeJolt } from '../peers.js';
import { SCENES } from '../scenes.js';
import { FRICTION, GRAVITY, RAY_SIZE, TIME_STEP } from '../scenes/content.js';

/**
 * @param {import('../scenes/content.js').Shape} shape
 * @returns {(string | number)[]}
 */
function shapeFields(shape) {
  switch (shape.type) {
    case 'box':
      return shape.halfExtents;
    case 'sphere':
      return [shape.radius];
    case 'capsule':
      return [shape.radius, shape.halfHeight];
    case 'hull':
      return [shape.points.length / 3, ...shape.points];
    case 'mesh':
      return [shape.points.length / 3, ...shape.points, shape.indices.length / 3, ...shape.indices];
    case 'compound': {
      const children = shape.children.map((child) => [
        ...child.position,
        ...child.rotation,
        child.shape.type,
        ...shapeFields(child.shape),
      ]);
      return [children.length, ...children.flat()];
    }
  }
}

/** @param {import('../scenes/content.js').Body} body */
function motionFields({ dynamic, velocity }) {
  if (velocity) return ['kinematic', ...velocity.linear, ...velocity.angular];
  return [dynamic ? 'dynamic' : 'static'];
}

/** @param {import('../scenes/content.js').Joint} joint */
function rangeFields({ range }) {
  if (!range) return ['ball'];
  return range.swing ? ['cone', range.lower, range.upper, range.swing] : ['hinge', range.lower, range.upper];
}

/**
 * The text that jolt/driver.cpp reads: the settings, then each list after its length.
 * @param {import('../scenes/content.js').Scene} scene
 */
function describeScene({ steps, collide, shapes, bodies, joints, rays = new Float32Array() }) {
  const rows = [
    [TIME_STEP, GRAVITY, FRICTION, steps, Number(collide)],
    [shapes.length],
    ...shapes.map((shape) => [shape.type, ...shapeFields(shape)]),
    [bodies.length],
    ...bodies.map((body) => [body.shape, ...body.position, ...body.rotation, ...motionFields(body)]),
    [joints.length],
    ...joints.map((joint) => [joint.bodyA, joint.bodyB, ...joint.anchorA, ...joint.anchorB, ...rangeFields(joint)]),
    [rays.length / RAY_SIZE],
    rays,
  ];
  return rows.map((row) => `${row.join(' ')}\n`).join('');
}

/**
 * @param {number} workers
 * @returns {Promise<import('../engines.js').Runner>}
 */
export async function prepareNativeJolt(workers) {
  const program = await buildProgram({
    source: fileURLToPath(new URL('jolt', import.meta.url)),
    folder: join(BENCH_BUILD, 'jolt-driver'),
    target: 'driver',
    name: 'driver',
    settings: {
      CMAKE_PREFIX_PATH: await installNativeJolt(),
      CMAKE_BUILD_TYPE: 'Distribution', // Jolt's name for a release build without its profiler, as the package is
      CMAKE_CXX_FLAGS_DISTRIBUTION: '-O3 -DNDEBUG',
    },
  });

  return async (sceneName) => {
    const scene = SCENES[sceneName].full();
    const folder = await mkdtemp(join(tmpdir(), 'cairn-bench-'));
    try {
      const file = join(folder, 'scene.txt');
      await writeFile(file, describeScene(scene));
      const { stdout } = await run([program, file, `${workers}`], { timeout: MEASUREMENT_TIMEOUT_MS });
      return summarize(scene, JSON.parse(stdout));
    } finally {
      await rm(folder, { recursive: true });
    }
  };
}
