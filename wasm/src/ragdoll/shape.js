// A ragdoll's figure as plain data, and fitting it to a rig.
import * as c from '../../../dist/engine.js';
import { enter, finish, mustBe, partOf, within } from '../bridge/call.js';
import { f32, readText, scratch, u8 } from '../bridge/memory.js';
import { checkOptions, nestedWriter, optionTable, writeOptions } from '../bridge/options.js';
import { writeFlag, writeFloat } from '../bridge/values.js';
import { readQuat, readVec3, writeQuat, writeVec3 } from '../bridge/vectors.js';

/** @import { Quat, QuatLike, Vec3, Vec3Like } from '../bridge/vectors.js' */

/**
 * @typedef {'pelvis' | 'lowerSpine' | 'upperSpine' | 'head' | 'leftThigh' | 'leftCalf' | 'rightThigh' | 'rightCalf'
 *   | 'leftUpperArm' | 'leftLowerArm' | 'rightUpperArm' | 'rightLowerArm' | 'leftFoot' | 'rightFoot'} BoneName
 */
/** @typedef {BoneName | number} Bone By name, or by its place in a pose. */

/**
 * A bone at rest in the figure's coordinates, and the joint that holds it to its parent.
 * @template [V=Vec3]
 * @template [Q=Quat]
 * @typedef {object} RagdollBone
 * @property {BoneName} name Fixed.
 * @property {number} parent Its index, or -1. Fixed.
 * @property {V} pivot Where the joint is, and the origin of the bone's body.
 * @property {{ center1: V, center2: V, radius: number }} capsule In the figure's coordinates.
 * @property {number} mass kg
 * @property {Q} parentFrame The joint's axes on the parent, with z along the hinge or the middle of the cone.
 * @property {Q} frame Its axes on this bone, with z along the hinge or the bone.
 * @property {boolean} isHinge A revolute joint, and otherwise a spherical one.
 * @property {number} coneAngleX The swing that a spherical joint allows about x.
 * @property {number} coneAngleY Likewise about y.
 * @property {number} lowerAngle Of the hinge or of the twist.
 * @property {number} upperAngle Likewise.
 */
/** @typedef {{ bones: RagdollBone[] }} RagdollShape All fourteen bones, the feet included. */
/**
 * A figure, in which a bone may leave fields out.
 * @typedef {{ bones: readonly Partial<RagdollBone<Vec3Like, QuatLike>>[] }} RagdollShapeLike
 */

/**
 * A skeleton in its bind pose: where each bone starts, and where the outermost ones end.
 * @template [V=Vec3]
 * @typedef {Record<BoneName | 'headTop' | 'leftWrist' | 'rightWrist' | 'leftToe' | 'rightToe', V>} RagdollRig
 */

const BONE = c.HUMAN_BONE;

const CAPSULE_OPTIONS = optionTable({
  center1: [c.CAPSULE.center1, writeVec3],
  center2: [c.CAPSULE.center2, writeVec3],
  radius: [c.CAPSULE.radius, writeFloat],
});

const BONE_OPTIONS = optionTable({
  name: null,
  parent: null,
  pivot: [BONE.pivot, writeVec3],
  capsule: [BONE.capsule, nestedWriter(CAPSULE_OPTIONS)],
  mass: [BONE.mass, writeFloat],
  parentFrame: [BONE.parentFrame, writeQuat],
  frame: [BONE.frame, writeQuat],
  isHinge: [BONE.isHinge, writeFlag],
  coneAngleX: [BONE.coneAngleX, writeFloat],
  coneAngleY: [BONE.coneAngleY, writeFloat],
  lowerAngle: [BONE.lowerAngle, writeFloat],
  upperAngle: [BONE.upperAngle, writeFloat],
});

const SHAPE_OPTIONS = optionTable({ bones: null });

/** @type {Record<string, number> | undefined} */
let indices;

/** Each bone's index, by name. */
export function boneIndices() {
  indices ??= Object.fromEntries(
    Array.from({ length: c.CAIRN_MAX_BONE_COUNT }, (_, index) => {
      const name = readText(c.cairn_bone_get_name(index));
      return [name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()), index];
    }),
  );
  return indices;
}

/** @param {number} shape @param {number} index */
const boneAt = (shape, index) => shape + c.HUMAN_SHAPE.bones + index * BONE.sizeof;

function referenceShape() {
  const address = scratch(c.HUMAN_SHAPE.sizeof);
  c.cairn_init_human_shape(address, c.HUMAN_SHAPE.sizeof);
  return address;
}

/**
 * Puts a shape in scratch space. What a bone leaves out is the reference figure's.
 * @param {RagdollShapeLike} shape
 */
export function writeShape(shape) {
  checkOptions(SHAPE_OPTIONS, shape, 'shape');
  const { bones } = shape;
  if (!Array.isArray(bones) || bones.length !== c.CAIRN_MAX_BONE_COUNT) {
    throw mustBe('shape.bones', `an array of ${c.CAIRN_MAX_BONE_COUNT} bones`, bones);
  }
  const address = referenceShape();
  for (const [name, index] of Object.entries(boneIndices())) {
    within(`bones[${index}]`, () => {
      const bone = partOf(bones, index, 'bones');
      writeOptions(boneAt(address, index), BONE_OPTIONS, bone, 'the bone');
      const parent = c.cairn_bone_get_parent(index);
      if ((bone.name ?? name) !== name) throw mustBe('name', `'${name}'`, bone.name);
      if ((bone.parent ?? parent) !== parent) throw mustBe('parent', `${parent}`, bone.parent);
    });
  }
  return address;
}

/**
 * @param {number} shape
 * @returns {RagdollShape}
 */
function readShape(shape) {
  const bones = Object.entries(boneIndices()).map(([name, index]) => {
    const bone = boneAt(shape, index);
    /** @param {number} offset */
    const float = (offset) => f32[(bone + offset) >> 2];
    return {
      name: /** @type {BoneName} */ (name),
      parent: c.cairn_bone_get_parent(index),
      pivot: readVec3(bone + BONE.pivot),
      capsule: {
        center1: readVec3(bone + BONE.capsule + c.CAPSULE.center1),
        center2: readVec3(bone + BONE.capsule + c.CAPSULE.center2),
        radius: float(BONE.capsule + c.CAPSULE.radius),
      },
      mass: float(BONE.mass),
      parentFrame: readQuat(bone + BONE.parentFrame),
      frame: readQuat(bone + BONE.frame),
      isHinge: u8[bone + BONE.isHinge] !== 0,
      coneAngleX: float(BONE.coneAngleX),
      coneAngleY: float(BONE.coneAngleY),
      lowerAngle: float(BONE.lowerAngle),
      upperAngle: float(BONE.upperAngle),
    };
  });
  return { bones };
}

/** The offset of each of a rig's points, by name. */
function rigOffsets() {
  const { pivots, headTop, leftWrist, rightWrist, leftToe, rightToe } = c.HUMAN_RIG;
  const starts = Object.entries(boneIndices()).map(([name, index]) => [name, pivots + index * c.VEC3.sizeof]);
  /** @type {Record<string, number>} */
  const offsets = { ...Object.fromEntries(starts), headTop, leftWrist, rightWrist, leftToe, rightToe };
  return Object.entries(offsets);
}

/** An adult of 1.75 m and 75 kg, who stands on the origin and faces +Z. The result is yours to change. */
export function getReferenceRagdollShape() {
  enter('getReferenceRagdollShape');
  return readShape(referenceShape());
}

/** The skeleton of the reference figure. */
export function getReferenceRagdollRig() {
  enter('getReferenceRagdollRig');
  const rig = scratch(c.HUMAN_RIG.sizeof);
  c.cairn_human_reference_rig(rig);
  const points = rigOffsets().map(([name, offset]) => [name, readVec3(rig + offset)]);
  return /** @type {RagdollRig} */ (Object.fromEntries(points));
}

/**
 * A copy of a shape with narrow ranges about its pose at rest.
 * @param {RagdollShapeLike} shape
 */
export function tightenRagdollLimits(shape) {
  enter('tightenRagdollLimits');
  const address = writeShape(shape);
  finish(c.cairn_human_tight_limits(address));
  return readShape(address);
}

/**
 * A copy of a shape, which must have the reference skeleton, moved onto a rig of any size and in any pose.
 * @param {RagdollShapeLike} shape
 * @param {RagdollRig<Vec3Like>} rig
 */
export function fitRagdollShape(shape, rig) {
  enter('fitRagdollShape');
  const address = writeShape(shape);
  const offsets = rigOffsets();
  checkOptions(optionTable(Object.fromEntries(offsets.map(([name]) => [name, null]))), rig, 'rig');
  const points = scratch(c.HUMAN_RIG.sizeof);
  for (const [name, offset] of offsets) writeVec3(points + offset, rig[/** @type {BoneName} */ (name)], `rig.${name}`);
  finish(c.cairn_human_fit_shape(address, points));
  return readShape(address);
}
