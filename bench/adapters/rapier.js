// Rapier. The peers are not installed with the project, so their own objects have no types here.
import { DENSITY, FRICTION, GRAVITY, TIME_STEP } from '../scenes/content.js';
import { POSE_SIZE } from '../scenes/vectors.js';

/** A member of group 2 that collides only with group 1, and so with nothing. */
const COLLIDE_WITH_NOTHING = 0x00020001;
/** The raw number of a joint's twist axis, which its two swings follow. */
const ANGULAR_X = 3;

/** @param {number[]} components */
export function toObject([x, y, z, w]) {
  return { x, y, z, w };
}

/**
 * @param {any} Rapier
 * @param {import('../scenes/content.js').Shape} shape
 * @returns {any}
 */
function describeCollider({ ColliderDesc }, shape) {
  switch (shape.type) {
    case 'box':
      return ColliderDesc.cuboid(...shape.halfExtents);
    case 'sphere':
      return ColliderDesc.ball(shape.radius);
    case 'capsule':
      return ColliderDesc.capsule(shape.halfHeight, shape.radius);
    case 'hull':
      return ColliderDesc.convexHull(shape.points);
    case 'mesh':
      return ColliderDesc.trimesh(shape.points, shape.indices);
    case 'compound':
      return ColliderDesc.compound(
        shape.children.map((child) => describeCollider({ ColliderDesc }, child.shape).shape),
        shape.children.map((child) => toObject(child.position)),
        shape.children.map((child) => toObject(child.rotation)),
      );
  }
}

/**
 * @param {any} Rapier
 * @param {import('../scenes/content.js').Body} body
 */
function describeMotion({ RigidBodyDesc }, { dynamic, velocity }) {
  if (!velocity) return dynamic ? RigidBodyDesc.dynamic() : RigidBodyDesc.fixed();
  return RigidBodyDesc.kinematicVelocityBased()
    .setLinvel(...velocity.linear)
    .setAngvel(toObject(velocity.angular));
}

/**
 * Rapier has no cone, so each of the two swings is limited on its own, which only its raw interface can do.
 * @param {any} Rapier
 * @param {any} world
 * @param {any[]} bodies
 * @param {import('../scenes/content.js').Joint} source
 */
function addJoint({ JointData, JointAxesMask }, world, bodies, { bodyA, bodyB, anchorA, anchorB, range }) {
  const anchors = [toObject(anchorA), toObject(anchorB)];
  /** @param {any} data */
  const create = (data) => world.createImpulseJoint(data, bodies[bodyA], bodies[bodyB], true);
  if (!range) {
    create(JointData.spherical(...anchors));
    return;
  }
  const { swing, lower, upper } = range;
  const pinned = JointAxesMask.LinX | JointAxesMask.LinY | JointAxesMask.LinZ;
  const joint = create(
    swing
      ? JointData.generic(...anchors, toObject([0, 1, 0]), pinned)
      : JointData.revolute(...anchors, toObject([1, 0, 0])),
  );
  joint.setContactsEnabled(false);
  world.impulseJoints.raw.jointSetLimits(joint.handle, ANGULAR_X, lower, upper);
  for (const axis of swing ? [ANGULAR_X + 1, ANGULAR_X + 2] : []) {
    world.impulseJoints.raw.jointSetLimits(joint.handle, axis, -Number(swing), swing);
  }
}

/**
 * @param {any[]} bodies
 * @param {Float32Array} poses
 */
function readPoses(bodies, poses) {
  const position = toObject([0, 0, 0]);
  const rotation = toObject([0, 0, 0, 1]);
  for (let i = 0; i < bodies.length; i++) {
    bodies[i].translation(position);
    bodies[i].rotation(rotation);
    const offset = POSE_SIZE * i;
    poses[offset] = position.x;
    poses[offset + 1] = position.y;
    poses[offset + 2] = position.z;
    poses[offset + 3] = rotation.x;
    poses[offset + 4] = rotation.y;
    poses[offset + 5] = rotation.z;
    poses[offset + 6] = rotation.w;
  }
}

/** @param {any} Rapier */
export function createWorld(Rapier) {
  return Object.assign(new Rapier.World({ x: 0, y: GRAVITY, z: 0 }), { timestep: TIME_STEP });
}

/**
 * @param {any} Rapier
 * @param {any} world
 * @param {import('../scenes/content.js').Scene} scene
 * @returns {import('../measure.js').Simulation}
 */
export function createSimulation(Rapier, world, scene) {
  const colliders = scene.shapes.map((shape) => {
    const collider = describeCollider(Rapier, shape).setFriction(FRICTION).setDensity(DENSITY);
    return scene.collide ? collider : collider.setCollisionGroups(COLLIDE_WITH_NOTHING);
  });
  const ray = new Rapier.Ray(toObject([0, 0, 0]), toObject([0, 0, 0]));
  /** @type {any[]} */
  const bodies = [];
  /** @type {Uint8Array} */
  let snapshot;

  return {
    populate() {
      for (const source of scene.bodies) {
        const { shape, position, rotation } = source;
        const description = describeMotion(Rapier, source);
        description.setTranslation(...position);
        description.setRotation(toObject(rotation));
        const body = world.createRigidBody(description.setCanSleep(false));
        world.createCollider(colliders[shape], body);
        bodies.push(body);
      }
      for (const joint of scene.joints) addJoint(Rapier, world, bodies, joint);
    },
    step: () => world.step(),
    readPoses: (poses) => readPoses(bodies, poses),
    castRay(rays, offset) {
      ray.origin.x = rays[offset];
      ray.origin.y = rays[offset + 1];
      ray.origin.z = rays[offset + 2];
      ray.dir.x = rays[offset + 3];
      ray.dir.y = rays[offset + 4];
      ray.dir.z = rays[offset + 5];
      return world.castRay(ray, rays[offset + 6], true)?.timeOfImpact;
    },
    snapshot() {
      snapshot = world.takeSnapshot();
    },
    // Rapier restores into a new world, which leaves `bodies` stale.
    restore() {
      world.free();
      world = Rapier.World.restoreSnapshot(snapshot);
    },
    destroy: () => world.free(),
  };
}

/** @type {import('../measure.js').Adapter} */
export async function load(moduleUrl) {
  const { default: Rapier } = await import(moduleUrl);
  await Rapier.init();
  return (scene) => createSimulation(Rapier, createWorld(Rapier), scene);
}
