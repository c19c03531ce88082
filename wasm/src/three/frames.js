// Between Three.js's matrices, which may scale, mirror and shear, and the engine's frames, which only move and turn.
//
// A matrix is taken as a rigid frame times a stretch. A body gets the frame, and its shapes have the stretch baked in.
import { Matrix4, Quaternion, Vector3 } from 'three';
import { mustBe } from '../bridge/call.js';
import { World } from '../world.js';

/** @import { Object3D } from 'three' */

/** @typedef {{ position: Vector3, rotation: Quaternion, stretch: Matrix4 }} Split */

export const UNIT_SCALE = new Vector3(1, 1, 1);
export const POSE_LENGTH = 7;

/** The share by which lengths may differ, and right angles be off, through rounding to single precision. */
export const ROUNDING = 1e-5;

const axes = [new Vector3(), new Vector3(), new Vector3()];
const basis = new Matrix4();
const point = new Vector3();
const turn = new Quaternion();

/** @param {unknown} world */
export function requireWorld(world) {
  if (!(world instanceof World)) throw mustBe('world', 'a World of the main entry point, not a 2D one', world);
}

/**
 * By Three.js's own flags, which hold across copies of it.
 * @param {any} value
 * @param {string} name
 * @param {'Object3D' | 'Mesh' | 'InstancedMesh'} [kind]
 */
export function requireObject(value, name, kind = 'Object3D') {
  if (!value?.[`is${kind}`]) throw mustBe(name, `a Three.js ${kind}`, value);
}

/**
 * Brings the matrices of an object, its ancestors and its descendants up to date.
 * @param {Object3D} object
 */
export function refresh(object) {
  object.parent?.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true);
}

/**
 * -1 for each axis that an object and its ancestors mirror between them, and 1 for the others.
 * @param {Object3D} object
 */
export function mirrorsOf(object) {
  const signs = UNIT_SCALE.clone();
  for (let /** @type {Object3D | null} */ each = object; each; each = each.parent) signs.multiply(signsOf(each.scale));
  return signs;
}

/** @param {Vector3} scale */
function signsOf({ x, y, z }) {
  return point.set(x < 0 ? -1 : 1, y < 0 ? -1 : 1, z < 0 ? -1 : 1);
}

/**
 * The rotation that is left of a matrix without its stretch.
 * @param {Matrix4} matrix
 * @param {Vector3} mirrors Negative for the axes that are known to be mirrored. If one more is, it is taken to be x.
 * @param {Quaternion} out
 */
export function rotationOf(matrix, mirrors, out) {
  for (let i = 0; i < 3; i++) {
    axes[i].setFromMatrixColumn(matrix, i).normalize();
    if (mirrors.getComponent(i) < 0) axes[i].negate();
  }
  // An axis that is scaled to nothing still has a direction, if the other two do.
  for (let i = 0; i < 3; i++) if (axes[i].lengthSq() === 0) axes[i].crossVectors(axes[(i + 1) % 3], axes[(i + 2) % 3]);
  const [x, y, z] = axes;
  if (point.crossVectors(x, y).dot(z) < 0) x.negate();
  if (z.crossVectors(x, y).lengthSq() === 0) return out.identity();
  x.crossVectors(y.normalize(), z.normalize());
  return out.setFromRotationMatrix(basis.makeBasis(x, y, z)).normalize();
}

/**
 * @param {Matrix4} matrix
 * @param {Vector3} [mirrors]
 * @returns {Split}
 */
export function split(matrix, mirrors = UNIT_SCALE) {
  const rotation = rotationOf(matrix, mirrors, new Quaternion());
  const stretch = new Matrix4().makeRotationFromQuaternion(rotation).transpose().multiply(matrix).setPosition(0, 0, 0);
  return { position: new Vector3().setFromMatrixPosition(matrix), rotation, stretch };
}

/** @param {Object3D} object With its world matrix up to date. */
export function splitObject(object) {
  return split(object.matrixWorld, mirrorsOf(object));
}

/** @param {Matrix4} stretch */
export function diagonalOf({ elements }) {
  return new Vector3(elements[0], elements[5], elements[10]);
}

/** @param {Matrix4} matrix */
export function isSheared(matrix) {
  for (let i = 0; i < 3; i++) axes[i].setFromMatrixColumn(matrix, i).normalize();
  return axes.some((axis, i) => Math.abs(axis.dot(axes[(i + 1) % 3])) > ROUNDING);
}

/**
 * @param {number} a
 * @param {number} b
 */
export function areAlike(a, b) {
  return Math.abs(a - b) <= ROUNDING * Math.abs(a);
}

/**
 * Equal for stretches that differ only by rounding, nearly always.
 * @param {Matrix4} stretch
 */
export function keyOf(stretch) {
  const size = stretch.getMaxScaleOnAxis();
  return `${size.toPrecision(5)} ${stretch.elements.slice(0, 11).map((value) => Math.round(value / size / ROUNDING))}`;
}

/**
 * @param {ArrayLike<number>} poses
 * @param {number} index
 * @param {Matrix4} out
 */
export function poseMatrix(poses, index, out) {
  const start = POSE_LENGTH * index;
  return out.compose(point.fromArray(poses, start), turn.fromArray(poses, start + 3), UNIT_SCALE);
}

/** @type {WeakSet<Object3D>} Those whose `matrixAutoUpdate` is off only for as long as they need shear. */
const sheared = new WeakSet();

/**
 * Gives an object a matrix relative to its parent, by its position and quaternion.
 *
 * To stay rigid under an unevenly scaled parent, an object needs a scale of its own and shear. Those only its matrix
 * can hold, so Three.js is then kept from composing that.
 * @param {Object3D} object
 * @param {Matrix4} local
 * @param {boolean} isParentEven
 */
export function place(object, local, isParentEven) {
  const { position, quaternion, scale, pivot } = object;
  quaternion.copy(rotationOf(local, scale, turn));
  position.setFromMatrixPosition(local);
  if (pivot) position.sub(pivot).add(point.copy(pivot).multiply(scale).applyQuaternion(quaternion));

  if (!isParentEven && object.matrixAutoUpdate) {
    sheared.add(object);
    object.matrixAutoUpdate = false;
  }
  if (object.matrixAutoUpdate) return;
  object.matrix.copy(local);
  object.matrixWorldNeedsUpdate = true;
  if (isParentEven) release(object);
}

/**
 * Gives an object the scale of a matrix that has no shear, mirrored on the same axes as now if that can be.
 * @param {Object3D} object
 * @param {Matrix4} local
 */
export function rescale(object, local) {
  object.scale.copy(diagonalOf(split(local, object.scale).stretch));
}

/**
 * Undoes what place() did to `matrixAutoUpdate`.
 * @param {Object3D} object
 */
export function release(object) {
  if (sheared.delete(object)) object.matrixAutoUpdate = true;
}

/**
 * Whether a matrix keeps shapes as they are, but for their size and handedness.
 * @param {Matrix4} matrix
 */
export function isEven(matrix) {
  const size = matrix.getMaxScaleOnAxis();
  return areAlike(size * size * size, Math.abs(matrix.determinant()));
}
