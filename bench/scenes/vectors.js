// Vectors and quaternions as arrays, for building and judging scenes.

/** Numbers in a pose: a position, then a quaternion as x, y, z, w. */
export const POSE_SIZE = 7;

export const IDENTITY = [0, 0, 0, 1];

/** @param {ArrayLike<number>} numbers three for each point */
export function toPoints(numbers) {
  return Array.from({ length: numbers.length / 3 }, (_, i) => [numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]]);
}

/** @param {number[]} vector */
export function normalize(vector) {
  return vector.map((component) => component / Math.hypot(...vector));
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/**
 * @param {Float32Array | Float64Array} poses
 * @param {number} body
 * @param {number[]} localPoint the body's origin by default
 */
export function worldPoint(poses, body, [x, y, z] = [0, 0, 0]) {
  const [px, py, pz, qx, qy, qz, qw] = poses.subarray(POSE_SIZE * body);
  const tx = 2 * (qy * z - qz * y);
  const ty = 2 * (qz * x - qx * z);
  const tz = 2 * (qx * y - qy * x);
  return [
    px + x + qw * tx + qy * tz - qz * ty,
    py + y + qw * ty + qz * tx - qx * tz,
    pz + z + qw * tz + qx * ty - qy * tx,
  ];
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export function subtract(a, b) {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/**
 * The quaternion of a turn about a vector, by its length in radians.
 * @param {number[]} turn
 */
export function toRotation(turn) {
  const angle = Math.hypot(...turn);
  if (angle === 0) return IDENTITY;
  return [...turn.map((component) => (component / angle) * Math.sin(angle / 2)), Math.cos(angle / 2)];
}
