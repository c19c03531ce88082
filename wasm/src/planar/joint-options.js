// What createJoint() takes in 2D: the main entry point's options, less those that only space has.
import * as c from '../../../dist/engine.js';
import { Body as SolidBody } from '../body.js';
import { begin, mustBe, refusal } from '../bridge/call.js';
import { asRefusalOf } from '../bridge/errors.js';
import { requireOptions } from '../bridge/options.js';
import { choice } from '../bridge/values.js';
import * as solid from '../joints/options.js';
import { OBJECT, relay, scaleOf } from './facade.js';
import { ANGLE, AREA, AS_IS, DIRECTION, FRAME, LENGTH, record, SPIN, VECTOR } from './measures.js';

/** @import { Body } from './body.js' */
/** @import { Facade } from './facade.js' */
/** @import { JointClasses } from './joints.js' */
/** @import { Measure, PoseLike, Vec2Like } from './measures.js' */

/**
 * What `createJoint()` takes. `type` says which further options there are.
 * @template {keyof JointClasses} [Type=keyof JointClasses]
 * @typedef {{ type: Type, bodyA: Body, bodyB: Body, anchor?: Vec2Like, anchorA?: Vec2Like, anchorB?: Vec2Like,
 *   axis?: Vec2Like, localFrameA?: Partial<PoseLike>, localFrameB?: Partial<PoseLike>, linearVelocity?: Vec2Like,
 *   angularVelocity?: number } & Omit<import('../joints/create.js').JointOptions<Type>, `body${string}`
 *   | `anchor${string}` | `axis${string}` | `localFrame${string}` | `${string}Velocity` | 'spinAxis'
 *   | `${string}teering${string}`>} JointOptions
 */

/** @type {[RegExp, Measure<any>][]} An option's measure follows from its name. */
const MEASURES = [
  [/^body/, OBJECT],
  [/^anchor|^linearVelocity$/, VECTOR],
  [/^axis$/, DIRECTION],
  [/^localFrame/, FRAME],
  [/^angularVelocity$/, SPIN],
  [/Torque$|^torque/, AREA],
  [/(Force|[lL]ength|Translation|erSuspensionLimit)$|^force/, LENGTH],
];

/**
 * @param {{ table: Map<string, unknown> }} options
 * @param {boolean} [slides] whether its motor's speed is linear
 */
function flatOptions({ table }, slides = false) {
  const names = [...table.keys()].filter((name) => !/teering|^spinAxis$|^axis[AB]$/.test(name));
  /** @param {string} name */
  const measureOf = (name) =>
    slides && name === 'motorSpeed' ? LENGTH : (MEASURES.find(([pattern]) => pattern.test(name))?.[1] ?? AS_IS);
  return record(Object.fromEntries(names.map((name) => [name, measureOf(name)])), { bodyA: null, bodyB: null });
}

const KINDS = {
  distance: flatOptions(solid.DISTANCE_OPTIONS, true),
  revolute: flatOptions(solid.REVOLUTE_OPTIONS),
  prismatic: flatOptions(solid.PRISMATIC_OPTIONS, true),
  weld: flatOptions(solid.WELD_OPTIONS),
  wheel: flatOptions(solid.WHEEL_OPTIONS),
  motor: flatOptions(solid.MOTOR_OPTIONS),
  filter: flatOptions(solid.FILTER_OPTIONS),
};

/**
 * Turns an axis into frames. The shortest turn to it may leave the plane, as that from x to -x does.
 * @param {any} options in metres
 */
function alongAxis({ axis = { x: 0, y: 1 }, anchor, ...options }) {
  const { bodyA, bodyB } = options;
  if (options.localFrameA || options.localFrameB) {
    throw refusal('a local frame and axis cannot both be given, since each places the same frame');
  }
  const length = Math.max(Math.abs(axis.x), Math.abs(axis.y));
  if (!(length > 0 && length < Infinity)) throw refusal(`axis must be finite and not zero, got (${axis.x}, ${axis.y})`);
  if (!bodyA.isValid() || !bodyB.isValid()) return options; // for the engine to refuse by name
  begin('createJoint');
  if (anchor && !Number.isFinite(anchor.x + anchor.y))
    throw refusal(`anchor must be finite, got (${anchor.x}, ${anchor.y})`);
  const rotation = ANGLE.take(c.cairn_atan2(axis.y / length, axis.x / length), 1, 'axis');
  const frame = { position: anchor ?? bodyB.getPosition(), rotation };
  try {
    return { ...options, localFrameA: bodyA.getLocalFrame(frame), localFrameB: bodyB.getLocalFrame(frame) };
  } catch (error) {
    throw asRefusalOf(error, 'createJoint: anchor');
  }
}

/**
 * @param {Facade} world
 * @param {any} options
 */
export function createJoint(world, options) {
  begin('createJoint');
  requireOptions(options, 'options');
  const taken = choice(KINDS, options.type, 'type').take(options, scaleOf(world).units, 'options');
  for (const name of ['bodyA', 'bodyB']) {
    if (!(taken[name] instanceof SolidBody)) throw mustBe(name, 'a 2D body', options[name]);
  }
  if (taken.axis && taken.type !== 'prismatic' && taken.type !== 'wheel') {
    throw refusal(`only a prismatic or a wheel joint has an axis in 2D, and this is a ${taken.type} joint`);
  }
  const hasAxis = taken.axis || (taken.type === 'wheel' && !taken.localFrameA && !taken.localFrameB);
  return relay(world, 'createJoint', {}, [hasAxis ? alongAxis(taken) : taken], OBJECT);
}
