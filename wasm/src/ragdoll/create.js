// What `world.createRagdoll()` takes, and keeping the world's objects in step with what the engine makes for one.
import * as c from '../../../dist/engine.js';
import { begin, finish } from '../bridge/call.js';
import { i32, scratch } from '../bridge/memory.js';
import { optionTable, requireOptions, writeOptions } from '../bridge/options.js';
import { withTemporaries } from '../bridge/temporaries.js';
import { writeFlag, writeFloat, writeInteger, writeWideId } from '../bridge/values.js';
import { writePosition, writeQuat, writeVec3 } from '../bridge/vectors.js';
import { HANDLE, ownerOf, writeHandle } from '../handle.js';
import { SHAPE_FIELDS, supplyDamping, writeShapeDef } from '../shape-options.js';
import { writeShape } from './shape.js';

/** @import { Body } from '../body.js' */
/** @import { QuatLike, Vec3Like } from '../bridge/vectors.js' */
/** @import { LayerOptions } from '../layers.js' */
/** @import { SurfaceOptions } from '../materials.js' */
/** @import { ShapeSettings } from '../shape-options.js' */
/** @import { WorldState } from '../world-state.js' */
/** @import { Ragdoll } from './ragdoll.js' */

/**
 * @typedef {object} RagdollOptions
 * @property {Vec3Like} [position] Of the shape's origin, which is between the reference figure's soles; the origin.
 * @property {QuatLike} [rotation] None by default.
 * @property {Vec3Like} [linearVelocity] m/s
 * @property {import('./shape.js').RagdollShapeLike} [shape] The reference figure by default.
 * @property {number} [mass] kg, to which the bones' masses are scaled; the shape's own.
 * @property {boolean} [ankles] The feet are bones of their own; false.
 * @property {number} [frictionTorque] N m, with which each joint resists turning; 2.
 * @property {number} [hertz] Of each joint's spring, whose target starts as the pose at rest; 0, for no spring.
 * @property {number} [dampingRatio] Of that spring; 0.7.
 * @property {number} [groupIndex] Above 0, keeps the hips apart by a filter group in place of three filter joints.
 *   Give each figure its own; 0.
 * @property {SurfaceOptions & LayerOptions & Omit<ShapeSettings, (typeof NOT_FOR_CAPSULES)[number]>} [capsules]
 *   The surface, filter and events of every capsule.
 * @property {number | bigint} [userId] Of every bone's body; 0.
 * @property {any} [userData] Of the ragdoll.
 */

const RAGDOLL_OPTIONS = optionTable({
  position: [c.HUMAN_DEF.position, writePosition],
  rotation: [c.HUMAN_DEF.rotation, writeQuat],
  linearVelocity: [c.HUMAN_DEF.linearVelocity, writeVec3],
  shape: null,
  mass: [c.HUMAN_DEF.mass, writeFloat],
  ankles: [c.HUMAN_DEF.ankles, writeFlag],
  frictionTorque: [c.HUMAN_DEF.frictionTorque, writeFloat],
  hertz: [c.HUMAN_DEF.hertz, writeFloat],
  dampingRatio: [c.HUMAN_DEF.dampingRatio, writeFloat],
  groupIndex: [c.HUMAN_DEF.groupIndex, writeInteger],
  capsules: null,
  userId: [c.HUMAN_DEF.userData, writeWideId],
  userData: null,
});

const NOT_FOR_CAPSULES = /** @type {const} */ (['density', 'materials', 'updateBodyMass', 'userData']);
const CAPSULE_OPTIONS = optionTable(SHAPE_FIELDS);
for (const name of NOT_FOR_CAPSULES) CAPSULE_OPTIONS.delete(name);

/**
 * @param {WorldState} owner
 * @param {RagdollOptions} options
 * @returns {Ragdoll}
 */
export function createRagdoll(owner, options) {
  begin('createRagdoll');
  const def = scratch(c.HUMAN_DEF.sizeof);
  c.cairn_init_human_def(def, c.HUMAN_DEF.sizeof);
  writeOptions(def, RAGDOLL_OPTIONS, options);
  const shape = options.shape === undefined ? 0 : writeShape(options.shape);
  const { capsules = {} } = options;
  requireOptions(capsules, 'capsules');

  return owner.layers.attempt(() => {
    const { address, material } = withTemporaries((held) => writeShapeDef(owner, CAPSULE_OPTIONS, capsules, held));
    i32[(def + c.HUMAN_DEF.shapeDef) >> 2] = address;
    const id = scratch(c.HUMAN_ID.sizeof);
    finish(shape ? c.cairn_create_human_shaped(id, owner.id, def, shape) : c.cairn_create_human(id, owner.id, def));

    const ragdoll = owner.ragdolls.add(id);
    ragdoll.userData = options.userData;
    for (const body of partsOf(ragdoll).bodies) {
      if (material && body.getType() === 'dynamic') supplyDamping(body, material);
    }
    return ragdoll;
  });
}

/**
 * All that a ragdoll is made of. Listing a part gives it its object, which later snapshots then keep.
 * @param {Ragdoll} ragdoll
 */
function partsOf(ragdoll) {
  /** @type {Body[]} */
  let bodies = [];
  if (ragdoll.isValid()) {
    // A ragdoll's handle is that of its root, which has a joint to each of its bodies.
    const root = ownerOf(ragdoll).bodies.find(writeHandle(scratch(HANDLE.sizeof), ragdoll));
    bodies = [root, ...root.getJoints().map((link) => link.getBodyB())];
  }
  const shapes = bodies.flatMap((body) => body.getShapes());
  return { bodies, shapes, joints: new Set(bodies.flatMap((body) => body.getJoints())) };
}

/**
 * Runs a call that makes or destroys parts of a ragdoll.
 * @param {Ragdoll} ragdoll
 * @param {() => number} change Begins the call.
 */
export function changeParts(ragdoll, change) {
  const owner = ownerOf(ragdoll);
  const { bodies, shapes, joints } = partsOf(ragdoll);
  try {
    finish(change());
  } finally {
    for (const body of bodies) if (!body.isValid()) owner.bodies.remove(body);
    for (const shape of shapes) if (!shape.isValid()) owner.shapes.remove(shape);
    for (const joint of joints) if (!joint.isValid()) owner.joints.remove(joint);
    if (bodies.length > 0 && !ragdoll.isValid()) owner.ragdolls.remove(ragdoll);
    partsOf(ragdoll);
  }
}
