// PhysX, whose package runs only in a browser.
import { DENSITY, FRICTION, GRAVITY, TIME_STEP } from '../scenes/content.js';
import { POSE_SIZE, toRotation } from '../scenes/vectors.js';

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
 * @param {any} pose
 * @param {number[]} position
 * @param {number[]} rotation
 */
function writePose(PhysX, pose, position, rotation) {
  new Float32Array(PhysX.HEAPU8.buffer).set([...rotation, ...position], PhysX.getPointer(pose) >> 2);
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
 * @param {import('../scenes/content.js').Shape} shape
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
 * A list for each of the scene's shapes, since PhysX's compound is an actor with several.
 * @param {Library} library
 * @param {import('../scenes/content.js').Scene} scene
 */
function createShapes(library, scene) {
  const { PhysX, physics } = library;
  const material = physics.createMaterial(FRICTION, FRICTION, 0);
  /**
   * @param {import('../scenes/content.js').Shape} source
   * @param {any} [pose]
   */
  const create = (source, pose) => {
    const shape = physics.createShape(createGeometry(library, source), material, false);
    shape.setSimulationFilterData(new PhysX.PxFilterData(scene.collide ? 1 : 2, 1, 0, 0));
    if (source.type === 'capsule') shape.setLocalPose(createPose(PhysX, [0, 0, 0], X_TO_Y));
    if (pose) shape.setLocalPose(pose);
    return shape;
  };
  return scene.shapes.map((source) =>
    source.type === 'compound'
      ? source.children.map(({ shape, position, rotation }) => create(shape, createPose(PhysX, position, rotation)))
      : [create(source)],
  );
}

/**
 * @param {Pick<Library, 'PhysX' | 'physics'>} library
 * @param {any[]} bodies
 * @param {import('../scenes/content.js').Joint} source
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
 * @param {import('../scenes/content.js').Scene} scene
 * @param {any[][]} shapes
 */
function populate({ PhysX, physics }, world, scene, shapes) {
  const pose = createPose(PhysX, [0, 0, 0]);
  const bodies = scene.bodies.map(({ shape, dynamic, position, rotation, velocity }) => {
    const parts = shapes[shape];
    writePose(PhysX, pose, position, rotation);
    const body =
      dynamic || velocity
        ? PhysX.CreateDynamicFromShape(physics, pose, parts[0], DENSITY)
        : PhysX.CreateStaticFromShape(physics, pose, parts[0]);
    for (let i = 1; i < parts.length; i++) body.attachShape(parts[i]);
    if (dynamic && parts.length > 1) PhysX.PxRigidBodyExt.prototype.updateMassAndInertia(body, DENSITY);
    if (velocity) body.setRigidBodyFlag(PhysX.PxRigidBodyFlagEnum.eKINEMATIC, true);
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
 * PhysX's kinematic bodies have no velocity of their own, and are given a target before each step.
 * @param {any} PhysX
 * @param {import('../scenes/content.js').Scene} scene whose kinematic bodies start unturned
 * @returns {(bodies: any[]) => void}
 */
function createKinematicDriver(PhysX, scene) {
  const driven = scene.bodies.flatMap(({ position, velocity }, index) =>
    velocity ? [{ index, position, velocity }] : [],
  );
  const target = createPose(PhysX, [0, 0, 0]);
  let time = 0;
  return (bodies) => {
    time += TIME_STEP;
    for (const { index, position, velocity } of driven) {
      const reached = position.map((start, axis) => start + time * velocity.linear[axis]);
      writePose(PhysX, target, reached, toRotation(velocity.angular.map((speed) => time * speed)));
      bodies[index].setKinematicTarget(target);
    }
  };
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
 * @param {import('../scenes/content.js').Scene} scene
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
  const driveKinematicBodies = createKinematicDriver(PhysX, scene);
  /** @type {any[]} */
  let bodies = [];

  return {
    populate() {
      bodies = populate(library, world, scene, shapes);
    },
    step() {
      driveKinematicBodies(bodies);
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
