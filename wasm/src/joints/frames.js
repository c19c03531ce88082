// A joint's two frames: as given on each body, or worked out from anchors and axes in the world.
//
// Rotations come from the engine's own functions, and the rest is exactly rounded, so every machine gets the same bits.
import * as c from '../../../dist/engine.js';
import { finish, refusal, within } from '../bridge/call.js';
import { f32, scratch, u8 } from '../bridge/memory.js';
import { optionTable, writeOptions } from '../bridge/options.js';
import { position, quat, readPosition, readQuat, readVec3, resultOf, vec3 } from '../bridge/vectors.js';
import { writePosition, writeQuat, writeVec3 } from '../bridge/vectors.js';
import { dot } from '../kinds/placement.js';

/** @import { QuatLike, Transform, TransformOut, Vec3, Vec3Like } from '../bridge/vectors.js' */

/** @typedef {{ position?: Vec3Like, rotation?: QuatLike }} Frame What is left out is zero, or the identity. */

const X = [1, 0, 0];
const Y = [0, 1, 0];
const Z = [0, 0, 1];
const IDENTITY = [0, 0, 0, 1];

/** The cosine between two axes that count as being at right angles: about half a degree off. */
const RIGHT_ANGLE_SLACK = 0.01;

const WORLD_OPTIONS = ['anchor', 'anchorA', 'anchorB', 'axis', 'axisA', 'axisB', 'spinAxis'];
const SIDES = [
  { letter: 'A', body: c.JOINT_DEF.bodyIdA, localFrame: c.JOINT_DEF.localFrameA },
  { letter: 'B', body: c.JOINT_DEF.bodyIdB, localFrame: c.JOINT_DEF.localFrameB },
];

const FRAME_OPTIONS = optionTable({ position: [c.FRAME.p, writeVec3], rotation: [c.FRAME.q, writeQuat] });

/**
 * @param {number} address
 * @param {Frame} value
 * @param {string} name
 */
export function writeFrame(address, value, name) {
  u8.fill(0, address, address + c.FRAME.sizeof);
  f32[(address + c.FRAME.q + c.QUAT.w) >> 2] = 1;
  return writeOptions(address, FRAME_OPTIONS, value, name);
}

/** @type {(value: Frame, name: string) => number} Puts a frame in scratch space. */
export const frame = (value, name) => writeFrame(scratch(c.FRAME.sizeof), value, name);

/**
 * Unless the options give a local frame, puts both frames of a definition where its anchors and axes say.
 * @param {number} def With two live bodies.
 * @param {Record<string, any>} options
 */
export function placeFrames(def, options) {
  if (options.localFrameA !== undefined || options.localFrameB !== undefined) {
    refuseTogether(options, ['localFrameA', 'localFrameB'], WORLD_OPTIONS);
    return;
  }
  refuseTogether(options, ['anchor'], ['anchorA', 'anchorB']);
  refuseTogether(options, ['axis'], ['axisA', 'axisB']);
  if (options.type === 'gear' && options.anchor !== undefined) {
    throw refusal(
      "a gear joint takes no anchor, since each frame lies on its own body's axle; give anchorA and anchorB",
    );
  }

  const standsApart = ['distance', 'gear', 'filter'].includes(options.type);
  for (const { letter, body, localFrame } of SIDES) {
    const anchorName = options.anchor === undefined ? `anchor${letter}` : 'anchor';
    const anchor =
      options[anchorName] === undefined
        ? readPosition(
            resultOf(c.POSITION, c.cairn_body_get_position, def + (standsApart ? body : c.JOINT_DEF.bodyIdB)),
          )
        : finite(readPosition(position(options[anchorName], anchorName)), anchorName);

    const worldFrame = scratch(c.TRANSFORM.sizeof);
    writePosition(worldFrame + c.TRANSFORM.p, anchor, anchorName);
    writeQuat(worldFrame + c.TRANSFORM.q, rotationOf(options, letter), 'axis');
    within(anchorName, () => finish(c.cairn_body_get_local_frame(def + localFrame, def + body, worldFrame)));
  }
}

/**
 * The distance between the origins of a definition's frames, as its bodies stand.
 * @param {number} def
 */
export function presentLength(def) {
  const [a, b] = SIDES.map(({ letter, body, localFrame }) => {
    const localPoint = def + localFrame + c.FRAME.p;
    finite(readVec3(localPoint), `localFrame${letter}.position`);
    return readPosition(resultOf(c.POSITION, c.cairn_body_get_world_point, def + body, localPoint));
  });
  const gap = { x: b.x - a.x, y: b.y - a.y, z: b.z - a.z };
  return Math.sqrt(dot(gap, gap));
}

/**
 * @param {Record<string, any>} options
 * @param {string[]} some
 * @param {string[]} others
 */
function refuseTogether(options, some, others) {
  const [one, other] = [some, others].map((names) => names.find((name) => options[name] !== undefined));
  if (one && other) throw refusal(`${one} and ${other} cannot both be given, since each places the same frame`);
}

/**
 * The rotation of one side's frame in the world.
 * @param {Record<string, any>} options
 * @param {string} letter
 * @returns {QuatLike}
 */
function rotationOf(options, letter) {
  const name = options.axis === undefined ? `axis${letter}` : 'axis';
  if (options[name] === undefined) {
    if (options.spinAxis !== undefined) throw refusal('spinAxis needs an axis, along which the suspension moves');
    return IDENTITY;
  }
  const slides = options.type === 'prismatic' || options.type === 'wheel' || (options.isRack && name === 'axisB');
  const axis = vec3(direction(options[name], name), name);
  const rotation = readQuat(resultOf(c.QUAT, c.cairn_quat_between, vec3(slides ? X : Z, name), axis));
  return options.spinAxis === undefined ? rotation : withSpinAxis(rotation, direction(options.spinAxis, 'spinAxis'));
}

/**
 * Turns a wheel's frame about its x axis until its z axis is `spinAxis`.
 * @param {QuatLike} rotation
 * @param {Vec3} spinAxis Of unit length.
 */
function withSpinAxis(rotation, spinAxis) {
  const start = quat(rotation, 'axis');
  const [alongX, alongY, alongZ] = [X, Y, Z].map((axis) =>
    dot(spinAxis, readVec3(resultOf(c.VEC3, c.cairn_rotate_vector, start, vec3(axis, 'axis')))),
  );
  if (Math.abs(alongX) > RIGHT_ANGLE_SLACK) throw refusal('spinAxis must be at right angles to axis');
  const turn = resultOf(c.QUAT, c.cairn_quat_from_axis_angle, vec3(X, 'axis'), c.cairn_atan2(-alongY, alongZ));
  return readQuat(resultOf(c.QUAT, c.cairn_quat_multiply, start, turn));
}

/**
 * @param {Vec3Like} value Of any length but zero.
 * @param {string} name
 * @returns {Vec3} Of unit length.
 */
function direction(value, name) {
  const vector = finite(readVec3(vec3(value, name)), name);
  const length = Math.sqrt(dot(vector, vector));
  if (length === 0) throw refusal(`${name} must not be zero`);
  return { x: vector.x / length, y: vector.y / length, z: vector.z / length };
}

/**
 * The engine would refuse these too, but under the names of its own arguments.
 * @param {Vec3} vector
 * @param {string} name
 */
function finite(vector, name) {
  const { x, y, z } = vector;
  if (![x, y, z].every(Number.isFinite)) throw refusal(`${name} must be finite, got (${x}, ${y}, ${z})`);
  return vector;
}
