// Havok. Its calls return a pair: a status, then the value.
import { DENSITY, FRICTION, GRAVITY, TIME_STEP } from '../scenes/content.js';
import { POSE_SIZE } from '../scenes/vectors.js';

/** A member of group 2 that collides only with group 1, and so with nothing. */
const COLLIDE_WITH_NOTHING = [2, 1];
const X_AXIS = [1, 0, 0];
const Y_AXIS = [0, 1, 0];

/**
 * @param {any} Havok
 * @param {Float32Array | Uint32Array} array
 * @returns {number[]} its address, and how many triples it has
 */
function copyTriples(Havok, array) {
  const address = Havok._malloc(array.byteLength);
  Havok.HEAPU8.set(new Uint8Array(array.buffer), address);
  return [address, array.length / 3];
}

/**
 * @param {any} Havok
 * @param {import('../scenes/content.js').Shape} shape
 * @returns {any[]}
 */
function createGeometry(Havok, shape) {
  switch (shape.type) {
    case 'box': {
      const extents = shape.halfExtents.map((half) => 2 * half);
      return Havok.HP_Shape_CreateBox([0, 0, 0], [0, 0, 0, 1], extents);
    }
    case 'sphere':
      return Havok.HP_Shape_CreateSphere([0, 0, 0], shape.radius);
    case 'capsule':
      return Havok.HP_Shape_CreateCapsule([0, -shape.halfHeight, 0], [0, shape.halfHeight, 0], shape.radius);
    case 'hull':
      return Havok.HP_Shape_CreateConvexHull(...copyTriples(Havok, shape.points));
    case 'mesh':
      return Havok.HP_Shape_CreateMesh(...copyTriples(Havok, shape.points), ...copyTriples(Havok, shape.indices));
    case 'compound': {
      const [status, container] = Havok.HP_Shape_CreateContainer();
      for (const { shape: child, position, rotation } of shape.children) {
        Havok.HP_Shape_AddChild(container, createShape(Havok, child, true).id, [position, rotation, [1, 1, 1]]);
      }
      return [status, container];
    }
  }
}

/**
 * @param {any} Havok
 * @param {import('../scenes/content.js').Shape} shape
 * @param {boolean} collide
 */
function createShape(Havok, shape, collide) {
  const [, id] = createGeometry(Havok, shape);
  const { MINIMUM, MAXIMUM } = Havok.MaterialCombine;
  Havok.HP_Shape_SetDensity(id, DENSITY);
  Havok.HP_Shape_SetMaterial(id, [FRICTION, FRICTION, 0, MINIMUM, MAXIMUM]);
  if (!collide) Havok.HP_Shape_SetFilterInfo(id, COLLIDE_WITH_NOTHING);
  return { id, mass: Havok.HP_Shape_BuildMassProperties(id)[1] };
}

/**
 * @param {any} Havok
 * @param {any} world
 * @param {import('../scenes/content.js').Body} source
 * @param {{ id: any, mass: any }} shape
 */
function addBody(Havok, world, { dynamic, position, rotation, velocity }, shape) {
  const { DYNAMIC, KINEMATIC, STATIC } = Havok.MotionType;
  const moves = dynamic || velocity !== undefined;
  const [, body] = Havok.HP_Body_Create();
  Havok.HP_Body_SetShape(body, shape.id);
  Havok.HP_Body_SetMotionType(body, velocity ? KINEMATIC : dynamic ? DYNAMIC : STATIC);
  Havok.HP_Body_SetQTransform(body, [position, rotation]);
  if (moves) {
    Havok.HP_Body_SetMassProperties(body, shape.mass);
    Havok.HP_Body_SetLinearDamping(body, 0);
    Havok.HP_Body_SetAngularDamping(body, 0);
  }
  Havok.HP_World_AddBody(world, body, false);
  if (moves) Havok.HP_Body_SetActivationControl(body, Havok.ActivationControl.ALWAYS_ACTIVE);
  if (velocity) {
    Havok.HP_Body_SetLinearVelocity(body, velocity.linear);
    Havok.HP_Body_SetAngularVelocity(body, velocity.angular);
  }
  return body;
}

/**
 * Havok's interface has no cone, so each of the two swings is limited on its own.
 * @param {any} Havok
 * @param {any} joint
 * @param {import('../scenes/content.js').Range} range
 */
function limitJoint(Havok, joint, { swing = 0, lower, upper }) {
  const { LIMITED, LOCKED } = Havok.ConstraintAxisLimitMode;
  const limits = { ANGULAR_X: [lower, upper], ANGULAR_Y: [-swing, swing], ANGULAR_Z: [-swing, swing] };
  for (const [name, [least, most]] of Object.entries(limits)) {
    const axis = Havok.ConstraintAxis[name];
    Havok.HP_Constraint_SetAxisMode(joint, axis, least < most ? LIMITED : LOCKED);
    Havok.HP_Constraint_SetAxisMinLimit(joint, axis, least);
    Havok.HP_Constraint_SetAxisMaxLimit(joint, axis, most);
  }
  Havok.HP_Constraint_SetCollisionsEnabled(joint, 0);
}

/**
 * @param {any} Havok
 * @param {any[]} bodies
 * @param {import('../scenes/content.js').Joint} source
 */
function addJoint(Havok, bodies, { bodyA, bodyB, anchorA, anchorB, range }) {
  const [, joint] = Havok.HP_Constraint_Create();
  Havok.HP_Constraint_SetParentBody(joint, bodies[bodyA]);
  Havok.HP_Constraint_SetChildBody(joint, bodies[bodyB]);
  const axes = range?.swing ? [Y_AXIS, X_AXIS] : [X_AXIS, Y_AXIS];
  Havok.HP_Constraint_SetAnchorInParent(joint, anchorA, ...axes);
  Havok.HP_Constraint_SetAnchorInChild(joint, anchorB, ...axes);
  for (const axis of ['LINEAR_X', 'LINEAR_Y', 'LINEAR_Z']) {
    Havok.HP_Constraint_SetAxisMode(joint, Havok.ConstraintAxis[axis], Havok.ConstraintAxisLimitMode.LOCKED);
  }
  if (range) limitJoint(Havok, joint, range);
  Havok.HP_Constraint_SetEnabled(joint, 1);
}

/**
 * Writes a quaternion of any length as a unit one.
 * @param {Float32Array} out
 * @param {number} at
 * @param {number} x
 * @param {number} y
 * @param {number} z
 * @param {number} w
 */
function writeRotation(out, at, x, y, z, w) {
  const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  out[at] = scale * x;
  out[at + 1] = scale * y;
  out[at + 2] = scale * z;
  out[at + 3] = scale * w;
}

/**
 * Turns the column-major 4x4 matrix at `heap[from]` into the pose at `poses[to]`.
 * @param {Float32Array} heap
 * @param {number} from
 * @param {Float32Array} poses
 * @param {number} to
 */
function matrixToPose(heap, from, poses, to) {
  for (let axis = 0; axis < 3; axis++) poses[to + axis] = heap[from + 12 + axis];

  // Each of these is four times a product of two of the quaternion's components.
  const xy = heap[from + 1] + heap[from + 4];
  const xz = heap[from + 8] + heap[from + 2];
  const yz = heap[from + 6] + heap[from + 9];
  const xw = heap[from + 6] - heap[from + 9];
  const yw = heap[from + 8] - heap[from + 2];
  const zw = heap[from + 1] - heap[from + 4];

  // Take the products that share the largest component.
  const m00 = heap[from];
  const m11 = heap[from + 5];
  const m22 = heap[from + 10];
  if (m00 + m11 + m22 > 0) writeRotation(poses, to + 3, xw, yw, zw, 1 + m00 + m11 + m22);
  else if (m00 > m11 && m00 > m22) writeRotation(poses, to + 3, 1 + m00 - m11 - m22, xy, xz, xw);
  else if (m11 > m22) writeRotation(poses, to + 3, xy, 1 - m00 + m11 - m22, yz, yw);
  else writeRotation(poses, to + 3, xz, yz, 1 - m00 - m11 + m22, zw);
}

/**
 * @param {any} Havok
 * @param {any} world
 * @returns {import('../measure.js').Simulation['castRay']}
 */
function createRayCaster(Havok, world) {
  const [, collector] = Havok.HP_QueryCollector_Create(1);
  const from = [0, 0, 0];
  const to = [0, 0, 0];
  const ray = [from, to, [~0, ~0], false, [0n]];

  return (rays, offset) => {
    const length = rays[offset + 6];
    for (let axis = 0; axis < 3; axis++) {
      from[axis] = rays[offset + axis];
      to[axis] = from[axis] + rays[offset + 3 + axis] * length;
    }
    Havok.HP_World_CastRayWithCollector(world, collector, ray);
    if (Havok.HP_QueryCollector_GetNumHits(collector)[1] === 0) return undefined;
    return Havok.HP_QueryCollector_GetCastRayResult(collector, 0)[1][0] * length;
  };
}

/**
 * @param {any} Havok
 * @param {import('../scenes/content.js').Scene} scene
 * @returns {import('../measure.js').Simulation}
 */
function createSimulation(Havok, scene) {
  const [, world] = Havok.HP_World_Create();
  Havok.HP_World_SetGravity(world, [0, GRAVITY, 0]);
  Havok.HP_World_SetIdealStepTime(world, TIME_STEP);
  const shapes = scene.shapes.map((shape) => createShape(Havok, shape, scene.collide));
  /** @type {any[]} */
  let bodies = [];
  /** @type {number[] | undefined} */
  let matrixOffsets;

  return {
    populate() {
      bodies = scene.bodies.map((body) => addBody(Havok, world, body, shapes[body.shape]));
      for (const joint of scene.joints) addJoint(Havok, bodies, joint);
    },
    step: () => Havok.HP_World_Step(world, TIME_STEP),
    // From the body buffer's matrices, as Babylon.js does. HP_Body_GetQTransform is far slower.
    readPoses(poses) {
      matrixOffsets ??= bodies.map((body) => Havok.HP_Body_GetWorldTransformOffset(body)[1]);
      const [, buffer] = Havok.HP_World_GetBodyBuffer(world);
      const heap = Havok.HEAPF32;
      for (let i = 0; i < matrixOffsets.length; i++) {
        matrixToPose(heap, (buffer + matrixOffsets[i]) >> 2, poses, POSE_SIZE * i);
      }
    },
    castRay: createRayCaster(Havok, world),
    destroy: () => Havok.HP_World_Release(world),
  };
}

/** @type {import('../measure.js').Adapter} */
export async function load(moduleUrl) {
  const { default: start } = await import(moduleUrl);
  // The package fetches its wasm, which Node cannot do from a file.
  const files = moduleUrl.startsWith('file:') ? await import('node:fs/promises') : undefined;
  const Havok = await start({ wasmBinary: await files?.readFile(new URL('HavokPhysics.wasm', moduleUrl)) });
  return (scene) => createSimulation(Havok, scene);
}
