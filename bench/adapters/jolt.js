// Jolt in wasm. Its default density is the scenes' own.
import { FRICTION, GRAVITY, TIME_STEP } from '../scenes/content.js';
import { POSE_SIZE } from '../scenes/vectors.js';

/** @typedef {import('../scenes/content.js').Scene} Scene */

const STATIC_LAYER = 0;
export const MOVING_LAYER = 1;
const LAYER_COUNT = 2;
/** The default of 10,240 would drop contacts in the larger scenes. */
const MAX_CONTACTS = 16384;

/**
 * Appends one Jolt object to `list` for every three numbers.
 * @param {any} Jolt
 * @param {any} list
 * @param {Float32Array | Uint32Array} numbers
 * @param {(a: number, b: number, c: number) => any} create
 */
function appendTriples(Jolt, list, numbers, create) {
  for (let i = 0; i < numbers.length; i += 3) {
    const item = create(numbers[i], numbers[i + 1], numbers[i + 2]);
    list.push_back(item);
    Jolt.destroy(item);
  }
}

/**
 * @param {any} Jolt
 * @param {import('../scenes/content.js').Shape} shape
 * @returns {any}
 */
function describeShape(Jolt, shape) {
  switch (shape.type) {
    case 'box':
      return new Jolt.BoxShapeSettings(new Jolt.Vec3(...shape.halfExtents));
    case 'sphere':
      return new Jolt.SphereShapeSettings(shape.radius);
    case 'capsule':
      return new Jolt.CapsuleShapeSettings(shape.halfHeight, shape.radius);
    case 'hull': {
      const settings = new Jolt.ConvexHullShapeSettings();
      appendTriples(Jolt, settings.mPoints, shape.points, (x, y, z) => new Jolt.Vec3(x, y, z));
      return settings;
    }
    case 'mesh': {
      const vertices = new Jolt.VertexList();
      const triangles = new Jolt.IndexedTriangleList();
      appendTriples(Jolt, vertices, shape.points, (x, y, z) => new Jolt.Float3(x, y, z));
      appendTriples(Jolt, triangles, shape.indices, (a, b, c) => new Jolt.IndexedTriangle(a, b, c, 0));
      return new Jolt.MeshShapeSettings(vertices, triangles, new Jolt.PhysicsMaterialList());
    }
    case 'compound': {
      const settings = new Jolt.StaticCompoundShapeSettings();
      for (const { shape: child, position, rotation } of shape.children) {
        settings.AddShape(new Jolt.Vec3(...position), new Jolt.Quat(...rotation), describeShape(Jolt, child), 0);
      }
      return settings;
    }
  }
}

/**
 * @param {any} Jolt
 * @param {number} workers
 * @param {boolean} collide
 */
function createInterface(Jolt, workers, collide) {
  const pairs = new Jolt.ObjectLayerPairFilterTable(LAYER_COUNT);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(LAYER_COUNT, LAYER_COUNT);
  for (const layer of [STATIC_LAYER, MOVING_LAYER]) {
    if (collide) pairs.EnableCollision(layer, MOVING_LAYER);
    layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  }
  const filter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, LAYER_COUNT, pairs, LAYER_COUNT);

  const settings = new Jolt.JoltSettings();
  settings.mMaxWorkerThreads = workers - 1;
  settings.mMaxContactConstraints = MAX_CONTACTS;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = filter;
  return new Jolt.JoltInterface(settings);
}

/**
 * @param {any} Jolt
 * @param {any} system
 * @param {Scene} scene
 * @param {any[]} shapes
 */
function addBodies(Jolt, system, scene, shapes) {
  const bodyInterface = system.GetBodyInterface();
  const position = new Jolt.RVec3();
  const rotation = new Jolt.Quat();
  return scene.bodies.map((source) => {
    position.Set(...source.position);
    rotation.Set(...source.rotation);
    const motion = source.dynamic ? Jolt.EMotionType_Dynamic : Jolt.EMotionType_Static;
    const layer = source.dynamic || source.velocity ? MOVING_LAYER : STATIC_LAYER;
    const settings = new Jolt.BodyCreationSettings(shapes[source.shape], position, rotation, motion, layer);
    settings.mFriction = FRICTION;
    settings.mLinearDamping = 0;
    settings.mAngularDamping = 0;
    settings.mAllowSleeping = false;
    if (source.velocity) {
      settings.mMotionType = Jolt.EMotionType_Kinematic;
      settings.mLinearVelocity.Set(...source.velocity.linear);
      settings.mAngularVelocity.Set(...source.velocity.angular);
    }
    const body = bodyInterface.CreateBody(settings);
    bodyInterface.AddBody(body.GetID(), Jolt.EActivation_Activate);
    Jolt.destroy(settings);
    return body;
  });
}

/**
 * @param {any} Jolt
 * @param {import('../scenes/content.js').Joint} joint
 */
function describeJoint(Jolt, { anchorA, anchorB, range }) {
  if (range?.swing) {
    const cone = new Jolt.SwingTwistConstraintSettings();
    cone.mPosition1.Set(...anchorA);
    cone.mPosition2.Set(...anchorB);
    for (const axis of [cone.mTwistAxis1, cone.mTwistAxis2]) axis.Set(0, 1, 0);
    for (const axis of [cone.mPlaneAxis1, cone.mPlaneAxis2]) axis.Set(1, 0, 0);
    const { swing, lower, upper } = range;
    return Object.assign(cone, {
      mNormalHalfConeAngle: swing,
      mPlaneHalfConeAngle: swing,
      mTwistMinAngle: lower,
      mTwistMaxAngle: upper,
    });
  }
  const settings = range ? new Jolt.HingeConstraintSettings() : new Jolt.PointConstraintSettings();
  settings.mPoint1.Set(...anchorA);
  settings.mPoint2.Set(...anchorB);
  if (!range) return settings;
  for (const axis of [settings.mHingeAxis1, settings.mHingeAxis2]) axis.Set(1, 0, 0);
  for (const axis of [settings.mNormalAxis1, settings.mNormalAxis2]) axis.Set(0, 1, 0);
  return Object.assign(settings, { mLimitsMin: range.lower, mLimitsMax: range.upper });
}

/**
 * @param {any} Jolt
 * @param {any} system
 * @param {Scene} scene
 * @param {any[]} bodies
 */
function addJoints(Jolt, system, scene, bodies) {
  const hasRanges = scene.joints.some((joint) => joint.range);
  const filter = hasRanges && new Jolt.GroupFilterTable(bodies.length);
  for (const joint of scene.joints) {
    const settings = describeJoint(Jolt, joint);
    settings.mSpace = Jolt.EConstraintSpace_LocalToBodyCOM;
    system.AddConstraint(settings.Create(bodies[joint.bodyA], bodies[joint.bodyB]));
    Jolt.destroy(settings);
    if (joint.range) filter.DisableCollision(joint.bodyA, joint.bodyB);
  }
  for (const [index, body] of hasRanges ? bodies.entries() : []) {
    body.GetCollisionGroup().SetGroupFilter(filter);
    body.GetCollisionGroup().SetGroupID(0);
    body.GetCollisionGroup().SetSubGroupID(index);
  }
}

/**
 * Reads straight from the heap, which is faster than seven getters a body.
 * @param {any} Jolt
 * @param {any[]} bodies
 * @param {Float32Array} poses
 */
function readPoses(Jolt, bodies, poses) {
  const heap = Jolt.HEAPF32;
  for (let i = 0; i < bodies.length; i++) {
    const position = Jolt.getPointer(bodies[i].GetPosition()) >> 2;
    const rotation = Jolt.getPointer(bodies[i].GetRotation()) >> 2;
    for (let k = 0; k < 3; k++) poses[POSE_SIZE * i + k] = heap[position + k];
    for (let k = 0; k < 4; k++) poses[POSE_SIZE * i + 3 + k] = heap[rotation + k];
  }
}

/**
 * @param {any} Jolt
 * @param {any} jolt its interface
 * @returns {import('../measure.js').Simulation['castRay']}
 */
function createRayCaster(Jolt, jolt) {
  const query = jolt.GetPhysicsSystem().GetNarrowPhaseQuery();
  const ray = new Jolt.RRayCast();
  const { mOrigin: origin, mDirection: translation } = ray;
  const settings = new Jolt.RayCastSettings();
  const collector = new Jolt.CastRayClosestHitCollisionCollector();
  const hit = collector.mHit;
  const layerFilter = new Jolt.DefaultBroadPhaseLayerFilter(jolt.GetObjectVsBroadPhaseLayerFilter(), MOVING_LAYER);
  const objectFilter = new Jolt.ObjectLayerFilter();
  const bodyFilter = new Jolt.BodyFilter();
  const shapeFilter = new Jolt.ShapeFilter();

  return (rays, offset) => {
    const length = rays[offset + 6];
    origin.Set(rays[offset], rays[offset + 1], rays[offset + 2]);
    translation.Set(rays[offset + 3] * length, rays[offset + 4] * length, rays[offset + 5] * length);
    collector.Reset();
    query.CastRay(ray, settings, collector, layerFilter, objectFilter, bodyFilter, shapeFilter);
    return collector.HadHit() ? hit.mFraction * length : undefined;
  };
}

/**
 * An empty world, and the scene's shapes.
 * @param {any} Jolt
 * @param {number} workers
 * @param {Scene} scene
 */
function createWorld(Jolt, workers, scene) {
  const jolt = createInterface(Jolt, workers, scene.collide);
  const system = jolt.GetPhysicsSystem();
  system.SetGravity(new Jolt.Vec3(0, GRAVITY, 0));
  const shapes = scene.shapes.map((source) => {
    const shape = describeShape(Jolt, source).Create().Get();
    shape.AddRef();
    return shape;
  });
  return { jolt, system, shapes };
}

/**
 * A world on one thread, with the scene's bodies in it.
 * @param {any} Jolt
 * @param {Scene} scene
 */
export function createStage(Jolt, scene) {
  const world = createWorld(Jolt, 1, scene);
  addBodies(Jolt, world.system, scene, world.shapes);
  return world;
}

/**
 * @param {any} Jolt
 * @param {number} workers
 * @param {Scene} scene
 * @returns {import('../measure.js').Simulation}
 */
function createSimulation(Jolt, workers, scene) {
  const { jolt, system, shapes } = createWorld(Jolt, workers, scene);
  const recorder = new Jolt.StateRecorderImpl();
  /** @type {any[]} */
  let bodies = [];

  return {
    populate() {
      bodies = addBodies(Jolt, system, scene, shapes);
      addJoints(Jolt, system, scene, bodies);
      system.OptimizeBroadPhase();
    },
    step: () => jolt.Step(TIME_STEP, 1),
    readPoses: (poses) => readPoses(Jolt, bodies, poses),
    castRay: createRayCaster(Jolt, jolt),
    snapshot() {
      recorder.Clear();
      system.SaveState(recorder);
    },
    restore() {
      recorder.Rewind();
      if (!system.RestoreState(recorder)) throw new Error('Jolt could not restore its state');
    },
    destroy: () => Jolt.destroy(jolt),
  };
}

/** @type {import('../measure.js').Adapter} */
export async function load(moduleUrl, workers) {
  const { default: start } = await import(moduleUrl);
  const Jolt = await start();
  return (scene) => createSimulation(Jolt, workers, scene);
}
