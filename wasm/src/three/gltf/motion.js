// A glTF node's `motion`: the body's type, mass and velocity. There a zero mass or moment means an infinite one.
import { Matrix3, Matrix4, Quaternion, Vector3 } from 'three';
import { mirrorsIn } from './shapes.js';

/** @import { Body } from '../../body.js' */
/** @import { BodyType } from '../../body/options.js' */
/** @import { Split } from '../frames.js' */
/** @import { MotionData } from './schema.js' */

/** m^2. The inertia, for each kilogram, of a body that has nothing to take one from: that of a ball 1 m across. */
const PLAIN_INERTIA = 0.1;

/**
 * @param {MotionData} motion
 * @returns {BodyType}
 */
export function typeOf({ isKinematic, mass, inertiaDiagonal }) {
  return isKinematic || (mass === 0 && inertiaDiagonal?.every((moment) => moment === 0)) ? 'kinematic' : 'dynamic';
}

/**
 * @param {Body} body With all its shapes.
 * @param {MotionData} motion
 * @param {Split} frame Of its node.
 * @param {(message: string) => void} note
 */
export function applyMotion(body, motion, frame, note) {
  const mirrors = mirrorsIn(frame.stretch);
  const toWorld = (/** @type {number[]} */ vector) =>
    new Vector3().fromArray(vector).multiply(mirrors).applyQuaternion(frame.rotation);
  if (body.getType() === 'dynamic') applyMass(body, motion, frame.stretch, note);
  else if (motion.centerOfMass?.some(Boolean) && motion.angularVelocity.some(Boolean)) {
    note('it is kinematic, so it turns about its origin and not its centre of mass');
  }
  body.setLinearVelocity(toWorld(motion.linearVelocity));
  body.setAngularVelocity(toWorld(motion.angularVelocity).multiplyScalar(mirrors.x * mirrors.y * mirrors.z));
}

/**
 * @param {Body} body
 * @param {MotionData} motion
 * @param {Matrix4} stretch
 * @param {(message: string) => void} note
 */
function applyMass(body, motion, stretch, note) {
  const { mass, centerOfMass, inertiaDiagonal, inertiaOrientation = [0, 0, 0, 1] } = motion;
  const isHollow = body.getShapes().every((shape) => shape.isSensor());
  if (mass) body.setMass(mass);
  if (mass === 0) {
    body.setMotionLocks({ linearX: true, linearY: true, linearZ: true });
    if (motion.linearVelocity.some(Boolean))
      note('its infinite mass holds it in place, so its linear velocity is left out');
  }
  if (!isHollow && !centerOfMass && !inertiaDiagonal) return;

  const data = body.getMassData();
  if (isHollow) {
    data.mass = mass || 1;
    data.inertia = new Matrix3().multiplyScalar(PLAIN_INERTIA * data.mass).toArray();
    if (mass === undefined) note('it has no collider and no mass, so it is given 1 kg');
    if (!inertiaDiagonal) note('it has no collider and no inertia, so it is given that of a ball 1 m across');
  }
  if (centerOfMass) data.center = new Vector3().fromArray(centerOfMass).applyMatrix4(stretch);
  if (inertiaDiagonal) {
    const axes = new Matrix4().makeRotationFromQuaternion(new Quaternion().fromArray(inertiaOrientation).normalize());
    axes.premultiply(new Matrix4().scale(mirrorsIn(stretch)));
    const tensor = axes.clone().scale(new Vector3().fromArray(inertiaDiagonal)).multiply(axes.transpose());
    data.inertia = new Matrix3().setFromMatrix4(tensor).toArray();
  }
  body.setMassData(data);
}
