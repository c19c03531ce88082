// A glTF joint's limits and drives, as the options of a six-degree-of-freedom joint.

/** @import { Vector3 } from 'three' */
/** @import { Changes, JointAxis, JointLimit, SixDofOptions } from '../../joints/six-dof.js' */
/** @import { JointData, LimitData } from './schema.js' */

/** @typedef {'linear' | 'angular'} Kind */

const KINDS = /** @type {const} */ (['linear', 'angular']);
const LETTERS = ['X', 'Y', 'Z'];
/** The engine's greatest stiffness or damping. JSON has no infinity, so a file may say that with the largest float. */
const MOST_GAIN = 1e18;

class JointBuilder {
  /** @type {Record<string, Changes<JointAxis>>} */
  axes = Object.fromEntries(KINDS.flatMap((kind) => LETTERS.map((letter) => [kind + letter, { mode: 'free' }])));
  /** @type {Pick<SixDofOptions, 'distanceLimit' | 'coneLimit'>} */
  radial = {};
  #mirrors;
  #note;

  /**
   * @param {Vector3} mirrors
   * @param {(message: string) => void} note
   */
  constructor(mirrors, note) {
    this.#mirrors = mirrors;
    this.#note = note;
  }

  /**
   * -1 where the node's axis runs against the joint's. A mirror also reverses every turn.
   * @param {Kind} kind
   * @param {number} axis
   */
  #sense(kind, axis) {
    const { x, y, z } = this.#mirrors;
    return this.#mirrors.getComponent(axis) * (kind === 'angular' ? x * y * z : 1);
  }

  /** @param {LimitData} data */
  addLimit({ linearAxes, angularAxes, min = -Infinity, max = Infinity, stiffness, damping }) {
    const kind = linearAxes ? 'linear' : 'angular';
    const axes = [...new Set(linearAxes ?? angularAxes)];
    if (axes.length === 0 || (min === -Infinity && max === Infinity)) return;
    if (stiffness === 0) return this.#note('a limit of its joint has no stiffness, so it is left out');
    const isHard = stiffness === undefined || stiffness > MOST_GAIN;
    const spring = isHard ? { stiffness: 0, damping: 0 } : this.#springOf(stiffness, damping);

    if (axes.length === 1) return this.#limitAxis(kind, axes[0], { lower: min, upper: max, ...spring });
    if (max === 0 || (kind === 'angular' && axes.length === 3)) {
      if (max !== 0) this.#note("its joint's limit on three angular axes is approximated by one on each");
      for (const axis of axes) this.#limitAxis(kind, axis, { lower: -max, upper: max, ...spring });
      return;
    }
    const name = kind === 'linear' ? 'distanceLimit' : 'coneLimit';
    if (this.radial[name]) return this.#note(`its joint has a second limit on several ${kind} axes, which is left out`);
    const limit = { lower: Math.max(min, 0), upper: kind === 'angular' ? Math.min(max, Math.PI) : max, ...spring };
    this.radial[name] = { limit, x: axes.includes(0), y: axes.includes(1), z: axes.includes(2) };
  }

  /**
   * @param {Kind} kind
   * @param {number} axis
   * @param {JointLimit} limit
   */
  #limitAxis(kind, axis, limit) {
    const name = kind + LETTERS[axis];
    const settings = this.axes[name];
    if (this.#sense(kind, axis) < 0) limit = { ...limit, lower: -limit.upper, upper: -limit.lower };
    const earlier = /** @type {JointLimit | undefined} */ (settings.limit);
    if (earlier) {
      const [lower, upper] = [Math.max(earlier.lower, limit.lower), Math.min(earlier.upper, limit.upper)];
      if (earlier.stiffness === 0 && limit.stiffness === 0 && lower <= upper) {
        limit = { ...limit, lower, upper };
      } else {
        const keepsLater = earlier.stiffness > 0 && limit.stiffness === 0;
        this.#note(`its joint has two limits on ${name}, and the ${keepsLater ? 'soft' : 'later'} one is left out`);
        if (!keepsLater) return;
      }
    }
    settings.limit = limit;
    settings.mode = limit.lower === 0 && limit.upper === 0 && limit.stiffness === 0 ? 'locked' : 'limited';
  }

  /** @param {JointData['drives'][number]} data */
  addDrive({ type, mode, axis, maxForce = Infinity, positionTarget, velocityTarget, stiffness, damping }) {
    const name = type + LETTERS[axis];
    // With neither, glTF's drive has no force, and the engine's would be a motor.
    if (stiffness === 0 && damping === 0) return;
    if (this.axes[name].drive) return this.#note(`its joint has a second drive on ${name}, which is left out`);
    const sense = this.#sense(type, axis);
    const targets = { targetPosition: sense * positionTarget, targetSpeed: sense * velocityTarget };
    const spring = this.#springOf(stiffness, damping);
    this.axes[name].drive = { maxForce, ...targets, ...spring, isAcceleration: mode === 'acceleration' };
  }

  /**
   * @param {number} stiffness
   * @param {number} damping
   */
  #springOf(stiffness, damping) {
    const greatest = Math.max(stiffness, damping);
    if (greatest <= MOST_GAIN) return { stiffness, damping };
    this.#note(`a stiffness or damping of ${greatest} in its joint is lowered to ${MOST_GAIN.toExponential()}`);
    // In proportion, which is all that matters to so stiff a spring.
    return { stiffness: MOST_GAIN * (stiffness / greatest), damping: MOST_GAIN * (damping / greatest) };
  }
}

/**
 * @param {JointData} joint
 * @param {Vector3} mirrors Of the joint's node.
 * @param {(message: string) => void} note
 * @returns {SixDofOptions}
 */
export function describeJoint({ limits, drives }, mirrors, note) {
  const builder = new JointBuilder(mirrors, note);
  for (const limit of limits) builder.addLimit(limit);
  for (const drive of drives) builder.addDrive(drive);
  return { axes: builder.axes, ...builder.radial };
}
