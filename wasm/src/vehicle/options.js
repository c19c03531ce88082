// A vehicle's settings and wheels, between JavaScript objects and the engine's structs.
import * as c from '../../../dist/engine.js';
import { mustBe } from '../bridge/call.js';
import { f32, i32 } from '../bridge/memory.js';
import { nestedWriter, optionTable } from '../bridge/options.js';
import { choiceWriter, nameOf, number, readBits, writeBits, writeFloat, writeInteger } from '../bridge/values.js';
import { isList, readVec3, writeVec3 } from '../bridge/vectors.js';

/** @import { Field } from '../bridge/options.js' */
/** @import { Writer } from '../bridge/values.js' */
/** @import { Vec3, Vec3Like } from '../bridge/vectors.js' */

/**
 * @typedef {object} Wheel
 * @property {Vec3} position m, of its centre at the top of its travel, in the chassis's frame.
 * @property {number} radius m
 * @property {number} width m
 * @property {number} inertia kg m^2
 * @property {number} axle 0 to 63. Wheels of one number share an anti-roll bar and a differential.
 * @property {number} travel m, down from `position` to where the spring is slack.
 * @property {number} hertz Of the spring, under an equal share of the chassis's mass.
 * @property {number} dampingRatio Of the spring.
 * @property {number} antiRoll The bar's stiffness over the spring's.
 * @property {number} maxSteerAngle Radians; negative for a rear wheel that steers.
 * @property {number} driveShare Its weight in dividing the engine's torque.
 * @property {number} brakeTorque N m
 * @property {number} handbrakeTorque N m
 * @property {number} grip The friction of sliding, mixed with the ground's as a shape's would be.
 * @property {number} peakGrip The peak of the slip curve over that.
 * @property {number} peakSlipRatio The speed of slipping over that of rolling, at the peak of grip.
 * @property {number} peakSlipAngle The same sideways, which is nearly the angle in radians.
 * @property {number} slidingSlip Where the curve has fallen to `grip`, over the slip at its peak.
 * @property {number} rollingResistance The force against rolling, over the load.
 */
/**
 * Any of a wheel's fields, with its position in any form.
 * @typedef {Partial<Omit<Wheel, 'position'> & { position: Vec3Like }>} WheelOptions
 */

/**
 * @typedef {object} VehicleSettings
 * @property {{ categoryBits: bigint, maskBits: bigint }} filter What the wheels can stand on.
 * @property {keyof typeof TYPES} type How it steers and stays up.
 * @property {keyof typeof CASTS} wheelCast How its wheels feel for the ground.
 * @property {number} maxTorque N m
 * @property {number[]} torqueCurve Up to 12 shares of that, evenly spaced from `idleRpm` to `maxRpm`.
 * @property {number} idleRpm At which the engine idles.
 * @property {number} maxRpm Above `idleRpm`.
 * @property {number} engineInertia kg m^2
 * @property {number} engineBraking N m at `maxRpm` with the throttle closed.
 * @property {keyof typeof TRANSMISSIONS} transmission What shifts the gears.
 * @property {number[]} gearRatios Up to 12, from first gear.
 * @property {number} reverseRatio Positive.
 * @property {number} finalDrive Multiplies each gear's ratio.
 * @property {number} shiftUpRpm At full throttle, like the next.
 * @property {number} shiftDownRpm Likewise.
 * @property {number} shiftTime s
 * @property {number} clutchTorque N m
 * @property {number} clutchRpm At which the clutch has closed.
 * @property {number} axleLock N m between an axle's driven wheels: 0 is open, and Infinity is locked.
 * @property {number} centerLock The same between driven axles.
 * @property {number} steerSpeed 1/s
 * @property {number} ackermann 0 for parallel wheels, to 1.
 * @property {number} maxCornering m/s^2. Steering is cut at speed so as to ask for no more.
 * @property {number} trackTurnRate Radians/s at full steering, were the tracks not to slip.
 * @property {number} trackTorque N m, the most that steering puts on each track.
 * @property {number} balanceHertz Of the spring that holds a motorcycle at its lean.
 * @property {number} balanceTorque N m, the most that it uses.
 * @property {number} airDrag N at 1 m/s, growing with the square of the speed.
 * @property {number} downforce Likewise.
 */
/**
 * Any of the settings, with the filter as a query takes it.
 * @typedef {Partial<Omit<VehicleSettings, 'filter'> & { filter: import('../query.js').QueryFilter }>} SettingsOptions
 */

/** @typedef {[write: Writer, read: (address: number) => unknown]} Codec */

const TYPES = {
  wheeled: c.CAIRN_VEHICLE_WHEELED,
  tracked: c.CAIRN_VEHICLE_TRACKED,
  motorcycle: c.CAIRN_VEHICLE_MOTORCYCLE,
};
const CASTS = { ray: c.CAIRN_WHEEL_RAY, sphere: c.CAIRN_WHEEL_SPHERE, cylinder: c.CAIRN_WHEEL_CYLINDER };
const TRANSMISSIONS = { automatic: c.CAIRN_TRANSMISSION_AUTOMATIC, manual: c.CAIRN_TRANSMISSION_MANUAL };

/** @type {Codec} */
const FLOAT = [writeFloat, (address) => f32[address >> 2]];

/**
 * @param {Record<string, number>} names
 * @returns {Codec}
 */
function named(names) {
  return [choiceWriter(names), (address) => nameOf(names, i32[address >> 2])];
}

/**
 * For an array of floats that its count follows.
 * @param {number} capacity
 * @returns {Codec}
 */
function list(capacity) {
  return [
    (address, values, name) => {
      if (!isList(values) || !(values.length >= 1 && values.length <= capacity)) {
        throw mustBe(name, `an array of 1 to ${capacity} numbers`, values);
      }
      for (let i = 0; i < capacity; i++) {
        f32[(address >> 2) + i] = i < values.length ? number(values[i], `${name}[${i}]`) : 0;
      }
      i32[(address >> 2) + capacity] = values.length;
    },
    (address) => Array.from(f32.subarray(address >> 2, (address >> 2) + i32[(address >> 2) + capacity])),
  ];
}

/**
 * Describes a struct whose fields are floats, but for some.
 * @param {Record<string, number>} struct
 * @param {Record<string, Codec | null>} others Null leaves a field out.
 */
function describe(struct, others) {
  const members = Object.keys(struct).flatMap((name) => {
    const codec = name === 'sizeof' ? null : name in others ? others[name] : FLOAT;
    return codec ? [{ name, offset: struct[name], codec }] : [];
  });
  /** @type {Record<string, Field>} */
  const fields = Object.fromEntries(members.map(({ name, offset, codec }) => [name, [offset, codec[0]]]));
  /** @type {(address: number) => any} */
  const read = (address) =>
    Object.fromEntries(members.map(({ name, offset, codec }) => [name, codec[1](address + offset)]));
  return { fields, table: optionTable(fields), read };
}

/** @type {Codec} */
const BITS = [writeBits, readBits];
const FILTER = describe(c.QUERY_FILTER, { categoryBits: BITS, maskBits: BITS });

export const WHEEL = describe(c.WHEEL, {
  position: [writeVec3, readVec3],
  axle: [writeInteger, (address) => i32[address >> 2]],
});

export const SETTINGS = describe(c.VEHICLE_SETTINGS, {
  filter: [nestedWriter(FILTER.table), FILTER.read],
  type: named(TYPES),
  wheelCast: named(CASTS),
  torqueCurve: list(c.CAIRN_MAX_TORQUE_POINTS),
  torquePointCount: null,
  transmission: named(TRANSMISSIONS),
  gearRatios: list(c.CAIRN_MAX_GEARS),
  gearCount: null,
});
