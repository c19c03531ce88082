// A ragdoll that is fitted to a skeleton, and poses in both directions between them.
//
// A ragdoll's bones are unturned in the pose that it was fitted to. So a skeleton's bone is its ragdoll bone's frame,
// times the rotation and scale that it had in the world then.
import { Matrix4, Quaternion, Vector3 } from 'three';
import { begin, enter, mustBe, refusal } from '../bridge/call.js';
import { describe } from '../bridge/errors.js';
import { INTERNAL, notConstructible } from '../bridge/internal.js';
import { checkOptions, optionTable, requireOptions } from '../bridge/options.js';
import { requireRoom } from '../bridge/vectors.js';
import { boneIndices, fitRagdollShape, getReferenceRagdollShape } from '../ragdoll/shape.js';
import { refusePose } from './bodies.js';
import { isEven, place, POSE_LENGTH, poseMatrix, refresh, requireObject, requireWorld } from './frames.js';
import { rotationOf, UNIT_SCALE } from './frames.js';
import { labelOf } from './triangles.js';

/** @import { Object3D } from 'three' */
/** @import { Body } from '../body.js' */
/** @import { Numbers } from '../bridge/vectors.js' */
/** @import { RagdollOptions } from '../ragdoll/create.js' */
/** @import { Ragdoll } from '../ragdoll/ragdoll.js' */
/** @import { RagdollRig } from '../ragdoll/shape.js' */
/** @import { World } from '../world.js' */

/**
 * `bones` gives each point of a rig as an object or its name. Those that are left out go by Mixamo's names.
 * @typedef {Omit<RagdollOptions, 'position' | 'rotation'> & { bones?: Partial<RagdollRig<Object3D | string>> }}
 *   SkeletonOptions
 */

/** @type {RagdollRig<string>} */
const MIXAMO_NAMES = {
  pelvis: 'Hips',
  lowerSpine: 'Spine',
  upperSpine: 'Spine2',
  head: 'Neck',
  headTop: 'HeadTop_End',
  leftThigh: 'LeftUpLeg',
  leftCalf: 'LeftLeg',
  leftFoot: 'LeftFoot',
  leftToe: 'LeftToeBase',
  rightThigh: 'RightUpLeg',
  rightCalf: 'RightLeg',
  rightFoot: 'RightFoot',
  rightToe: 'RightToeBase',
  leftUpperArm: 'LeftArm',
  leftLowerArm: 'LeftForeArm',
  leftWrist: 'LeftHand',
  rightUpperArm: 'RightArm',
  rightLowerArm: 'RightForeArm',
  rightWrist: 'RightHand',
};
const MIXAMO_PREFIX = /^mixamorig\d*[:_]?/;
const BONE_OPTIONS = optionTable(Object.fromEntries(Object.keys(MIXAMO_NAMES).map((name) => [name, null])));

const matrix = new Matrix4();
const inverse = new Matrix4();
const rotation = new Quaternion();

/**
 * @param {Object3D} root
 * @param {string} role
 * @param {Object3D | string} wanted
 */
function findBone(root, role, wanted) {
  if (typeof wanted !== 'string') {
    requireObject(wanted, `bones.${role}`);
    return wanted;
  }
  let found = root.getObjectByName(wanted);
  root.traverse((object) => {
    if (object.name.replace(MIXAMO_PREFIX, '') === wanted) found ??= object;
  });
  if (!found) throw refusal(`${labelOf(root)} has no bone named ${describe(wanted)}; give bones.${role}`);
  return found;
}

/**
 * A ragdoll of a skeleton's size, where that stands. Its present pose becomes the ragdoll's pose at rest.
 * @param {World} world
 * @param {Object3D} root Any ancestor of the bones.
 * @param {SkeletonOptions} [options]
 */
export function createRagdollFromSkeleton(world, root, options = {}) {
  enter('createRagdollFromSkeleton');
  requireWorld(world);
  requireObject(root, 'root');
  requireOptions(options, 'options');
  refusePose(options);
  const { bones: given = {}, shape, ...rest } = options;
  checkOptions(BONE_OPTIONS, given, 'bones');
  const bones = Object.fromEntries(
    Object.entries({ ...MIXAMO_NAMES, ...given }).map(([role, wanted]) => [role, findBone(root, role, wanted)]),
  );

  refresh(root);
  const position = bones.pelvis.getWorldPosition(new Vector3());
  const points = Object.entries(bones).map(([role, bone]) => [
    role,
    bone.getWorldPosition(new Vector3()).sub(position),
  ]);
  const fitted = fitRagdollShape(shape ?? getReferenceRagdollShape(), Object.fromEntries(points));
  const ragdoll = world.createRagdoll({ ...rest, shape: fitted, position });
  const roles = Object.keys(boneIndices()).slice(0, ragdoll.getBoneCount());
  return new RagdollSkeleton(
    INTERNAL,
    world,
    ragdoll,
    roles.map((role) => bones[role]),
  );
}

/** A ragdoll and the skeleton that it was fitted to, made by `createRagdollFromSkeleton()`. */
export class RagdollSkeleton {
  #world;
  /** In a pose's order, which has parents first. */
  #bones;
  #pose;

  /**
   * Not for users: see createRagdollFromSkeleton().
   * @param {unknown} key
   * @param {World} world
   * @param {Ragdoll} ragdoll
   * @param {Object3D[]} bones
   * @internal
   */
  constructor(key, world, ragdoll, bones) {
    if (key !== INTERNAL) throw notConstructible(new.target);
    /**
     * The figure itself.
     * @readonly
     */
    this.ragdoll = ragdoll;
    this.#world = world;
    this.#pose = new Float64Array(POSE_LENGTH * bones.length);
    this.#bones = bones.map((object) => {
      const bind = object.matrixWorld.clone().setPosition(0, 0, 0);
      return { object, bind, unbind: bind.clone().invert() };
    });
  }

  /**
   * The skeleton's present pose, as the ragdoll's calls take one.
   * @template {Numbers} [T=Float64Array]
   * @param {T} [out]
   * @returns {T}
   */
  getSkeletonPose(out = /** @type {T} */ (new Float64Array(this.#pose.length))) {
    begin('getSkeletonPose');
    requireRoom(out, this.#pose.length);
    for (const [index, { object, unbind }] of this.#bones.entries()) {
      object.updateWorldMatrix(true, false);
      const { elements } = matrix.multiplyMatrices(object.matrixWorld, unbind);
      for (let i = 0; i < 3; i++) out[POSE_LENGTH * index + i] = elements[12 + i];
      rotationOf(matrix, UNIT_SCALE, rotation).toArray(out, POSE_LENGTH * index + 3);
    }
    return out;
  }

  /**
   * Poses the skeleton. Bones that the ragdoll lacks stay as they are on their parents.
   * @param {ArrayLike<number>} [pose] Seven numbers a bone; by default the ragdoll's own, interpolated.
   */
  setSkeletonPose(pose = this.#readRagdoll()) {
    begin('setSkeletonPose');
    if (pose?.length !== this.#pose.length || !Array.prototype.every.call(pose, Number.isFinite)) {
      throw mustBe('pose', `${this.#pose.length} finite numbers`, pose);
    }
    for (const [index, { object, bind }] of this.#bones.entries()) {
      object.parent?.updateWorldMatrix(true, false);
      if (object.parent) inverse.copy(object.parent.matrixWorld).invert();
      else inverse.identity();
      place(object, poseMatrix(pose, index, matrix).multiply(bind).premultiply(inverse), isEven(inverse));
    }
  }

  #readRagdoll() {
    const bodies = this.ragdoll.getBones();
    if (bodies.includes(null)) return this.ragdoll.getPose(); // which names the bone that is gone
    return this.#world.readInterpolatedPoses(/** @type {Body[]} */ (bodies), this.#pose);
  }
}
