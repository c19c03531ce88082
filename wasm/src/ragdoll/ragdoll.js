// Ragdolls. The object holds only a handle: all else is in the world, and so follows a restore.
import * as c from '../../../dist/engine.js';
import { finish } from '../bridge/call.js';
import { scratch } from '../bridge/memory.js';
import { checkOptions, optionTable, writeOptions } from '../bridge/options.js';
import { number, writeFloat } from '../bridge/values.js';
import { position, quat, readQuat, resultOf, writeTransform } from '../bridge/vectors.js';
import { findOrNull, Handle, handle, ownerOf } from '../handle.js';
import { changeParts } from './create.js';
import { boneIndex, readPose, roomForPose, writePose, writeRotations, writeWeights } from './pose.js';

/** @import { Body } from '../body.js' */
/** @import { Numbers, Quat, QuatLike, QuatOut, TransformLike, Vec3Like } from '../bridge/vectors.js' */
/** @import { AnyJoint } from '../joints/create.js' */
/** @import { World } from '../world.js' */
/** @import { ByBone, RagdollPose } from './pose.js' */
/** @import { Bone } from './shape.js' */

/** @template Type @typedef {Extract<AnyJoint, { type: Type }>} JointOf */

/**
 * @typedef {object} AnchorOptions
 * @property {number} [hertz] Of each bone on its anchor; 5.
 * @property {number} [dampingRatio] 1
 * @property {number} [maxForce] N, on each bone; Infinity.
 * @property {number} [maxTorque] N m, on each bone; Infinity.
 */

const ANCHOR_OPTIONS = optionTable({
  hertz: [c.ANCHOR_DEF.hertz, writeFloat],
  dampingRatio: [c.ANCHOR_DEF.dampingRatio, writeFloat],
  maxForce: [c.ANCHOR_DEF.maxForce, writeFloat],
  maxTorque: [c.ANCHOR_DEF.maxTorque, writeFloat],
});

const ALIGN_OPTIONS = optionTable({ hertz: null, dampingRatio: null, maxTorque: null });

/** @type {Record<number, 'motor' | 'parallel' | undefined>} */
const ANCHOR_TYPES = { [c.CAIRN_ANCHORS_MOTOR]: 'motor', [c.CAIRN_ANCHORS_PARALLEL]: 'parallel' };

/** @param {AnchorOptions} options */
function anchorDef(options) {
  const def = scratch(c.ANCHOR_DEF.sizeof);
  c.cairn_init_anchor_def(def, c.ANCHOR_DEF.sizeof);
  return writeOptions(def, ANCHOR_OPTIONS, options);
}

/** @param {number} id */
function countBones(id) {
  return finish(c.cairn_human_get_bone_count(id));
}

/**
 * A human figure of ordinary bodies and joints. A pose is a place in the world for each bone, as seven numbers:
 * position and rotation. A bone's origin is at its joint, and at rest it has the figure's own rotation.
 */
export class Ragdoll extends Handle {
  /** Whether it can still be used. This never throws. */
  isValid() {
    return c.cairn_human_is_valid(handle(this, 'isValid')) !== 0;
  }

  /** Destroys all that is left of the figure, with its anchors and its upright spring. */
  destroy() {
    changeParts(this, () => c.cairn_destroy_human(handle(this, 'destroy')));
  }

  /**
   * The world that holds it.
   * @returns {World}
   */
  getWorld() {
    countBones(handle(this, 'getWorld'));
    return ownerOf(this).world;
  }

  /** 12, or with ankles 14. */
  getBoneCount() {
    return countBones(handle(this, 'getBoneCount'));
  }

  /**
   * @param {Bone} bone
   * @returns {Body | null} Null once it is destroyed.
   */
  getBone(bone) {
    return findOrNull(ownerOf(this).bodies, c.cairn_human_get_bone, handle(this, 'getBone'), boneIndex(bone));
  }

  /** @returns {(Body | null)[]} In a pose's order. */
  getBones() {
    return Array.from({ length: countBones(handle(this, 'getBones')) }, (_, bone) => this.getBone(bone));
  }

  /**
   * @param {Bone} bone
   * @returns {JointOf<'spherical' | 'revolute'> | null} The one that holds it to its parent.
   */
  getJoint(bone) {
    return findOrNull(ownerOf(this).joints, c.cairn_human_get_joint, handle(this, 'getJoint'), boneIndex(bone));
  }

  /**
   * Where each bone is now.
   * @template {Numbers} [T=Float64Array]
   * @param {T} [out]
   */
  getPose(out) {
    const id = handle(this, 'getPose');
    const count = countBones(id);
    const pose = roomForPose(count);
    finish(c.cairn_human_get_pose(id, pose, count));
    return readPose(pose, count, out);
  }

  /**
   * Teleports the bones, keeping their velocities. Anchors go with them, and stop.
   * @param {RagdollPose} pose
   */
  setPose(pose) {
    const id = handle(this, 'setPose');
    const count = countBones(id);
    finish(c.cairn_human_set_pose(id, writePose(pose, count, 'pose'), count));
  }

  /**
   * Gives the bones the velocities that reach a pose in `dt` seconds.
   * @param {RagdollPose} pose
   * @param {number} dt
   */
  moveToward(pose, dt) {
    const id = handle(this, 'moveToward');
    const count = countBones(id);
    finish(c.cairn_human_move_toward(id, writePose(pose, count, 'pose'), count, number(dt, 'dt')));
  }

  /**
   * The pose in which each bone is turned from rest by its rotation, relative to its parent.
   * @template {Numbers} [T=Float64Array]
   * @param {Vec3Like} pelvisPosition
   * @param {ByBone<QuatLike>} rotations The pelvis's is in the world. A bone that is not named stays at rest.
   * @param {T} [out]
   */
  computePose(pelvisPosition, rotations, out) {
    const id = handle(this, 'computePose');
    const count = countBones(id);
    const pose = roomForPose(count);
    const pelvis = position(pelvisPosition, 'pelvisPosition');
    finish(c.cairn_human_compute_pose(id, pelvis, writeRotations(rotations, count), pose, count));
    return readPose(pose, count, out);
  }

  /**
   * Blends each bone from an animated pose, at a weight of 0, to the simulated one, at 1. The result stays joined.
   * @template {Numbers} [T=Float64Array]
   * @param {RagdollPose} animated
   * @param {number | ByBone<number>} weights One for all, or one each. A bone that is not named has 0.
   * @param {T} [out]
   */
  blendPose(animated, weights, out) {
    const id = handle(this, 'blendPose');
    const count = countBones(id);
    const pose = writePose(animated, count, 'animated');
    finish(c.cairn_human_blend_pose(id, pose, writeWeights(weights, count), pose, count));
    return readPose(pose, count, out);
  }

  /**
   * Sets the torque (N m) with which each joint resists turning.
   * @param {number} torque N m
   */
  setJointFrictionTorque(torque) {
    finish(c.cairn_human_set_joint_friction_torque(handle(this, 'setJointFrictionTorque'), number(torque, 'torque')));
  }

  /** The torque (N m) with which each joint resists turning. */
  getJointFrictionTorque() {
    return finish(c.cairn_human_get_joint_friction_torque(handle(this, 'getJointFrictionTorque')));
  }

  /**
   * Sets the frequency of each joint's spring.
   * @param {number} hertz As of a joint's two bones alone.
   */
  setJointSpringHertz(hertz) {
    finish(c.cairn_human_set_joint_spring_hertz(handle(this, 'setJointSpringHertz'), number(hertz, 'hertz')));
  }

  /** The frequency of each joint's spring. */
  getJointSpringHertz() {
    return finish(c.cairn_human_get_joint_spring_hertz(handle(this, 'getJointSpringHertz')));
  }

  /**
   * Sets the damping ratio of each joint's spring.
   * @param {number} ratio
   */
  setJointDampingRatio(ratio) {
    finish(c.cairn_human_set_joint_damping_ratio(handle(this, 'setJointDampingRatio'), number(ratio, 'ratio')));
  }

  /** The damping ratio of each joint's spring. */
  getJointDampingRatio() {
    return finish(c.cairn_human_get_joint_damping_ratio(handle(this, 'getJointDampingRatio')));
  }

  /**
   * Aims one joint's spring. A hinge takes the part of the rotation that is about its axis.
   * @param {Bone} bone
   * @param {QuatLike} rotation From rest, relative to the parent.
   */
  setJointTarget(bone, rotation) {
    finish(c.cairn_human_set_joint_target(handle(this, 'setJointTarget'), boneIndex(bone), quat(rotation, 'rotation')));
  }

  /**
   * The rotation from rest at which one joint's spring aims.
   * @template {QuatOut} [T=Quat]
   * @param {Bone} bone
   * @param {T} [out]
   */
  getJointTarget(bone, out) {
    const id = handle(this, 'getJointTarget');
    return readQuat(resultOf(c.QUAT, c.cairn_human_get_joint_target, id, boneIndex(bone)), out);
  }

  /**
   * Aims every joint's spring. Only the bones' rotations relative to each other count.
   * @param {RagdollPose} pose
   */
  setJointTargets(pose) {
    const id = handle(this, 'setJointTargets');
    const count = countBones(id);
    finish(c.cairn_human_set_joint_targets(id, writePose(pose, count, 'pose'), count));
  }

  /**
   * Hangs each bone, by position and rotation, from a kinematic anchor. They replace any that the figure had.
   * @param {AnchorOptions} [options]
   */
  createMotorAnchors(options = {}) {
    changeParts(this, () => c.cairn_human_create_motor_anchors(handle(this, 'createMotorAnchors'), anchorDef(options)));
  }

  /**
   * Likewise by rotation alone, so that the figure falls and keeps its shape.
   * @param {AnchorOptions} [options]
   */
  createParallelAnchors(options = {}) {
    changeParts(this, () =>
      c.cairn_human_create_parallel_anchors(handle(this, 'createParallelAnchors'), anchorDef(options)),
    );
  }

  /** Lets the figure go, and wakes it. */
  destroyAnchors() {
    changeParts(this, () => c.cairn_human_destroy_anchors(handle(this, 'destroyAnchors')));
  }

  /** Which kind of anchors it has, if any. */
  getAnchorType() {
    return ANCHOR_TYPES[finish(c.cairn_human_get_anchor_type(handle(this, 'getAnchorType')))] ?? null;
  }

  /**
   * The kinematic body that pulls a bone, or null.
   * @param {Bone} bone
   * @returns {Body | null}
   */
  getAnchor(bone) {
    return findOrNull(ownerOf(this).bodies, c.cairn_human_get_anchor, handle(this, 'getAnchor'), boneIndex(bone));
  }

  /**
   * @param {Bone} bone
   * @returns {JointOf<'motor'> | null} Tune it or destroy it to weaken or free one bone.
   */
  getAnchorJoint(bone) {
    const id = handle(this, 'getAnchorJoint');
    return findOrNull(ownerOf(this).joints, c.cairn_human_get_anchor_joint, id, boneIndex(bone));
  }

  /**
   * Gives an anchor the velocities that reach `target` in `dt` seconds. It keeps them, so call this before every step.
   * @param {Bone} bone
   * @param {TransformLike} target
   * @param {number} dt
   */
  setAnchorTarget(bone, target, dt) {
    const id = handle(this, 'setAnchorTarget');
    const transform = writeTransform(scratch(c.TRANSFORM.sizeof), target, 'target');
    finish(c.cairn_human_set_anchor_target(id, boneIndex(bone), transform, number(dt, 'dt')));
  }

  /**
   * Likewise for all the anchors.
   * @param {RagdollPose} pose
   * @param {number} dt
   */
  setAnchorTargets(pose, dt) {
    const id = handle(this, 'setAnchorTargets');
    const count = countBones(id);
    finish(c.cairn_human_set_anchor_targets(id, writePose(pose, count, 'pose'), count, number(dt, 'dt')));
  }

  /**
   * Springs the pelvis upright, and leaves it free to face any way.
   * @param {{ hertz: number, dampingRatio?: number, maxTorque?: number }} options The frequency is that of the pelvis
   *   alone, and 0 removes the spring. The others are 1 and Infinity by default.
   */
  alignSpring(options) {
    changeParts(this, () => {
      const id = handle(this, 'alignSpring');
      checkOptions(ALIGN_OPTIONS, options);
      const { hertz, dampingRatio = 1, maxTorque = Infinity } = options;
      const ratio = number(dampingRatio, 'dampingRatio');
      return c.cairn_human_align_spring(id, number(hertz, 'hertz'), ratio, number(maxTorque, 'maxTorque'));
    });
  }

  /**
   * The joint that springs the pelvis upright, or null.
   * @returns {JointOf<'parallel'> | null}
   */
  getAlignJoint() {
    return findOrNull(ownerOf(this).joints, c.cairn_human_get_align_joint, handle(this, 'getAlignJoint'));
  }
}
