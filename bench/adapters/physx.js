// PhysX, whose package runs only in a browser.
import { DENSITY, FRICTION, GRAVITY, POSE_SIZE, TIME_STEP } from '../scenes.js';

/** @typedef {{ PhysX: any, physics: any, tolerances: any }} Library */

/** PhysX's capsules lie along X. */
const X_TO_Y = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
const RAY_BUFFER_TOUCHES = 10;

/**
 * @param {any} PhysX
 * @param {number[]} position
 */
function createPose(PhysX, position, rotation = [0, 0, 0, 1]) {
  return new PhysX.PxTransform(new PhysX.PxVec3(...position), new PhysX.PxQuat(...rotation));
}

/**
 * @param {any} PhysX
 * @param {any} boundedData
 * @param {Float32Array | Uint32Array} array
 */
function copyTriples(PhysX, boundedData, array) {
  const address = PhysX._webidl_malloc(array.byteLength);
  PhysX.HEAPU8.set(new Uint8Array(array.buffer), address);
  Object.assign(boundedData, { count: array.length / 3, stride: 3 * array.BYTES_PER_ELEMENT, data: address });
}

/**
 * @param {Library} library
 * @param {import('../scenes.js').Shape} shape
 */
function createGeometry({ PhysX, tolerances }, shape) {
  switch (shape.type) {
    case 'box':
      return new PhysX.PxBoxGeometry(...shape.halfExtents);
    case 'sphere':
      return new PhysX.PxSphereGeometry(shape.radius);
    case 'capsule':
      return new PhysX.PxCapsuleGeometry(shape.radius, shape.halfHeight);
    case 'hull': {
      const hull = new PhysX.PxConvexMeshDesc();
      copyTriples(PhysX, hull.points, shape.points);
      hull.flags = new PhysX.PxConvexFlags(PhysX.PxConvexFlagEnum.eCOMPUTE_CONVEX);
      return new PhysX.PxConvexMeshGeometry(PhysX.CreateConvexMesh(new PhysX.PxCookingParams(tolerances), hull));
    }
    case 'mesh': {
      const mesh = new PhysX.PxTriangleMeshDesc();
      copyTriples(PhysX, mesh.points, shape.points);
      copyTriples(PhysX, mesh.triangles, shape.indices);
      return new PhysX.PxTriangleMeshGeometry(PhysX.CreateTriangleMesh(new PhysX.PxCookingParams(tolerances), mesh));
    }
  }
}

/**
 * @param {Library} library
 * @param {import('../scenes.js').Scene} scene
 */
function createShapes(library, scene) {
  const { PhysX, physics } = library;
  const material = physics.createMaterial(FRICTION, FRICTION, 0);
  return scene.shapes.map((source) => {
    const shape = physics.createShape(createGeometry(library, source), material, false);
    shape.setSimulationFilterData(new PhysX.PxFilterData(scene.collide ? 1 : 2, 1, 0, 0));
    if (source.type === 'capsule') shape.setLocalPose(createPose(PhysX, [0, 0, 0], X_TO_Y));
    return shape;
  });
}

/**
 * @param {Pick<Library, 'PhysX' | 'physics'>} library
 * @param {any[]} bodies
 * @param {import('../scenes.js').Joint} source
 */
function addJoint({ PhysX, physics }, bodies, { bodyA, bodyB, anchorA, anchorB, range }) {
  const [frameA, frameB] = [anchorA, anchorB].map((anchor) =>
    createPose(PhysX, anchor, range?.swing ? X_TO_Y : undefined),
  );
  const ends = [physics, bodies[bodyA], frameA, bodies[bodyB], frameB];
  if (!range) {
    PhysX.SphericalJointCreate(...ends);
    return;
  }
  const joint = PhysX.D6JointCreate(...ends);
  joint.setMotion(PhysX.PxD6AxisEnum.eTWIST, PhysX.PxD6MotionEnum.eLIMITED);
  joint.setTwistLimit(new PhysX.PxJointAngularLimitPair(range.lower, range.upper));
  if (range.swing) {
    joint.setMotion(PhysX.PxD6AxisEnum.eSWING1, PhysX.PxD6MotionEnum.eLIMITED);
    joint.setMotion(PhysX.PxD6AxisEnum.eSWING2, PhysX.PxD6MotionEnum.eLIMITED);
    joint.setSwingLimit(new PhysX.PxJointLimitCone(range.swing, range.swing));
  }
}

/**
 * @param {Library} library
 * @param {any} world
 * @param {import('../scenes.js').Scene} scene
 * @param {any[]} shapes
 */
function populate({ PhysX, physics }, world, scene, shapes) {
  const pose = createPose(PhysX, [0, 0, 0]);
  const bodies = scene.bodies.map(({ shape, dynamic, position, rotation }) => {
    new Float32Array(PhysX.HEAPU8.buffer).set([...rotation, ...position], PhysX.getPointer(pose) >> 2);
    const body = dynamic
      ? PhysX.CreateDynamicFromShape(physics, pose, shapes[shape], DENSITY)
      : PhysX.CreateStaticFromShape(physics, pose, shapes[shape]);
    if (dynamic) {
      body.setAngularDamping(0);
      body.setSleepThreshold(0);
    }
    world.addActor(body);
    return body;
  });
  for (const joint of scene.joints) addJoint({ PhysX, physics }, bodies, joint);
  return bodies;
}

/**
 * Reads straight from the heap, where a transform is a quaternion and then a position.
 * @param {any} PhysX
 * @param {any[]} bodies
 * @param {Float32Array} poses
 */
function readPoses(PhysX, bodies, poses) {
  const heap = new Float32Array(PhysX.HEAPU8.buffer);
  for (let i = 0; i < bodies.length; i++) {
    const transform = PhysX.getPointer(bodies[i].getGlobalPose()) >> 2;
    for (let k = 0; k < 3; k++) poses[POSE_SIZE * i + k] = heap[transform + 4 + k];
    for (let k = 0; k < 4; k++) poses[POSE_SIZE * i + 3 + k] = heap[transform + k];
  }
}

/**
 * @param {any} PhysX
 * @param {any} world
 * @returns {import('../measure.js').Simulation['castRay']}
 */
function createRayCaster(PhysX, world) {
  // With no room for touches every hit blocks, which is PhysX's closest-hit mode. The binding has no setter and no
  // plain buffer, so write the field: it is the first word of the object that holds the buffer's size.
  const hits = new PhysX.PxRaycastBuffer10();
  const words = PhysX.HEAPU32.subarray(PhysX.getPointer(hits) >> 2);
  words[words.indexOf(RAY_BUFFER_TOUCHES)] = 0;
  if (hits.getMaxNbTouches() !== 0) throw new Error("PxRaycastBuffer10's layout has changed");

  const closest = hits.block;
  const origin = new PhysX.PxVec3();
  const direction = new PhysX.PxVec3();
  const flags = new PhysX.PxHitFlags(0);
  const filter = new PhysX.PxQueryFilterData();
  return (rays, offset) => {
    origin.x = rays[offset];
    origin.y = rays[offset + 1];
    origin.z = rays[offset + 2];
    direction.x = rays[offset + 3];
    direction.y = rays[offset + 4];
    direction.z = rays[offset + 5];
    return world.raycast(origin, direction, rays[offset + 6], hits, flags, filter) ? closest.distance : undefined;
  };
}

/**
 * @param {Library} library
 * @param {import('../scenes.js').Scene} scene
 * @returns {import('../measure.js').Simulation}
 */
function createSimulation(library, scene) {
  const { PhysX, physics, tolerances } = library;
  const description = new PhysX.PxSceneDesc(tolerances);
  description.gravity = new PhysX.PxVec3(0, GRAVITY, 0);
  description.cpuDispatcher = PhysX.DefaultCpuDispatcherCreate(0);
  description.filterShader = PhysX.DefaultFilterShader();
  const world = physics.createScene(description);
  const shapes = createShapes(library, scene);
  /** @type {any[]} */
  let bodies = [];

  return {
    populate() {
      bodies = populate(library, world, scene, shapes);
    },
    step() {
      world.simulate(TIME_STEP);
      world.fetchResults(true);
    },
    readPoses: (poses) => readPoses(PhysX, bodies, poses),
    castRay: createRayCaster(PhysX, world),
    destroy: () => world.release(),
  };
}

/** @type {import('../measure.js').Adapter} */
export async function load(moduleUrl) {
  const { default: start } = await import(moduleUrl);
  const PhysX = await start();
  const tolerances = new PhysX.PxTolerancesScale();
  const allocator = new PhysX.PxDefaultAllocator();
  const foundation = PhysX.CreateFoundation(PhysX.PHYSICS_VERSION, allocator, new PhysX.PxDefaultErrorCallback());
  const physics = PhysX.CreatePhysics(PhysX.PHYSICS_VERSION, foundation, tolerances);
  return (scene) => createSimulation({ PhysX, physics, tolerances }, scene);
}
