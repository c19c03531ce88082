// How each sort of value passes between a 2D game, in its own units, and the engine, in three dimensions and metres.
import * as c from '../../../dist/engine.js';
import { requireAtMost } from '../bridge/arrays.js';
import { callInProgress, mustBe, partOf, resumeAfterGetter } from '../bridge/call.js';
import { scratchMark } from '../bridge/memory.js';
import { checkOptions } from '../bridge/options.js';
import { number } from '../bridge/values.js';
import { isList, recordToFill, requireRoom } from '../bridge/vectors.js';

/**
 * A point or a direction in the plane.
 * @typedef {{ x: number, y: number }} Vec2
 */
/** @typedef {Readonly<Vec2> | ArrayLike<number>} Vec2Like */
/**
 * A position, and how it is turned.
 * @typedef {{ position: Vec2, angle: number }} Pose
 */
/**
 * A position in any form, and an angle in radians.
 * @typedef {{ position: Vec2Like, angle?: number }} PoseLike
 */
/** @typedef {{ lower: Vec2, upper: Vec2 }} Aabb */

/**
 * @template In
 * @template [Out=In]
 * @typedef {object} Measure
 * @property {(value: In, units: number, name: string) => any} take
 * @property {(value: any, units: number, out?: any) => Out} give
 * @property {object} [reused] What the engine's getter may fill, so that one with `out` makes no garbage.
 */

const LARGEST_ANGLE = c.CAIRN_MAX_RATE;

/** @type {Measure<any>} */
export const AS_IS = { take: (value) => value, give: (value) => value };

/** @type {Measure<number>} Also a speed, a force or an impulse. */
export const LENGTH = {
  take: (value, units, name) => number(value, name) / units,
  give: (value, units) => value * units,
};

/** @type {Measure<number>} A torque or an inertia. */
export const AREA = {
  take: (value, units, name) => number(value, name) / (units * units),
  give: (value, units) => value * units * units,
};

/**
 * @param {any} value
 * @param {string} name
 * @returns {Vec2}
 */
export function toVec2(value, name) {
  const listed = isList(value);
  const call = callInProgress();
  const mark = scratchMark();
  const x = listed ? value[0] : value?.x;
  const y = listed ? value[1] : value?.y;
  if (scratchMark() !== mark) resumeAfterGetter(call, mark, name);
  if (typeof x !== 'number' || typeof y !== 'number' || (listed && value.length !== 2)) {
    throw mustBe(name, '2 numbers, as an array or { x, y }', value);
  }
  return { x, y };
}

/**
 * Two numbers for each point of a flat array or of a list of vectors.
 * @param {unknown} points
 * @param {string} name
 */
export function toCoordinates(points, name, limit = Infinity) {
  if (!isList(points)) throw mustBe(name, 'a flat array or a list of vectors', points);
  const isFlat = typeof points[0] !== 'object';
  if (isFlat && points.length % 2 !== 0) throw mustBe(name, 'two numbers for each point', points);
  requireAtMost(isFlat ? points.length / 2 : points.length, limit, name, 'points');
  const coordinates = [];
  for (let i = 0; i < points.length; i++) {
    const item = partOf(points, i, name);
    if (!isFlat) coordinates.push(...Object.values(toVec2(item, `${name}[${i}]`)));
    else if (typeof item === 'number') coordinates.push(item);
    else throw mustBe(`${name}[${i}]`, 'a number', item);
  }
  return coordinates;
}

/** @type {Measure<Vec2Like, Vec2>} */
export const VECTOR = {
  take(value, units, name) {
    const { x, y } = toVec2(value, name);
    return { x: x / units, y: y / units, z: 0 };
  },
  give(value, units, out) {
    if (out === undefined) return { x: value.x * units, y: value.y * units };
    if (isList(out)) {
      requireRoom(out, 2);
      out[0] = value.x * units;
      out[1] = value.y * units;
      return out;
    }
    recordToFill(out).x = value.x * units;
    out.y = value.y * units;
    return out;
  },
  reused: { x: 0.5, y: 0.5, z: 0.5 },
};

/** @type {Measure<Vec2Like, Vec2>} */
export const DIRECTION = {
  take: (value, _, name) => VECTOR.take(value, 1, name),
  give: (value) => VECTOR.give(value, 1),
};

/**
 * A number that the engine has as a vector, about which things turn.
 * @param {Measure<number>} size
 * @returns {Measure<number>}
 */
function axial(size) {
  return {
    take: (value, units, name) => ({ x: 0, y: 0, z: size.take(number(value, name), units, name) }),
    give: (value, units) => size.give(value.z, units),
    reused: VECTOR.reused,
  };
}

export const SPIN = axial(AS_IS);
export const TORQUE = axial(AREA);

/** @type {Measure<number>} By the engine's own trigonometry, so that every machine gets the same bits. */
export const ANGLE = {
  take(value, _, name) {
    if (!(Math.abs(number(value, name)) <= LARGEST_ANGLE)) {
      throw mustBe(name, `from ${-LARGEST_ANGLE} to ${LARGEST_ANGLE}`, value);
    }
    return { x: 0, y: 0, z: c.cairn_sin(value / 2), w: c.cairn_cos(value / 2) };
  },
  give: ({ z, w }) => 2 * c.cairn_atan2(w < 0 ? 0 - z : z, Math.abs(w)),
  reused: { x: 0.5, y: 0.5, z: 0.5, w: 0.5 },
};

/** @type {Measure<number>} */
export const INERTIA = {
  take(value, units, name) {
    if (!(number(value, name) >= 0)) throw mustBe(name, 'at least 0', value);
    return [0, 0, 0, 0, 0, 0, 0, 0, AREA.take(value, units, name)];
  },
  give: (value, units) => AREA.give(value[8], units),
};

/**
 * An object of such values. It takes no name but these, and gives no other.
 * @param {Record<string, Measure<any> | [engineName: string, Measure<any>]>} fields
 * @param {Record<string, unknown>} [defaults] for what is taken
 * @returns {Measure<any>}
 */
export function record(fields, defaults = {}) {
  const rows = Object.entries(fields).map(([name, field]) => {
    const [engineName, measure] = Array.isArray(field) ? field : [name, field];
    return { name, engineName, measure };
  });
  const names = new Map(rows.map(({ name }) => [name, null]));
  return {
    take(value, units, place) {
      checkOptions(names, value, place);
      /** @type {Record<string, unknown>} */
      const taken = {};
      for (const { name, engineName, measure } of rows) {
        const given = value[name] === undefined ? defaults[name] : value[name];
        if (given === undefined) continue;
        const isPart = defaults[name] === null && place !== 'options';
        taken[engineName] = measure.take(given ?? value[name], units, isPart ? `${place}.${name}` : name);
      }
      return taken;
    },
    give(value, units, out) {
      if (value === null) return null;
      const given = recordToFill(out);
      for (const { name, engineName, measure } of rows) {
        if (value[engineName] !== undefined) given[name] = measure.give(value[engineName], units, given[name]);
      }
      return given;
    },
  };
}

/**
 * Fields that pass as they are.
 * @param {Iterable<string>} names
 */
export function plain(names) {
  return Object.fromEntries(Array.from(names, (name) => [name, AS_IS]));
}

/**
 * @param {Measure<any>} item
 * @returns {Measure<any>} for results
 */
export function listOf(item) {
  return { ...AS_IS, give: (values, units) => values.map((/** @type {unknown} */ each) => item.give(each, units)) };
}

// A default of null makes a field one that must be given.

/** @type {Measure<PoseLike, Pose>} */
export const POSE = record({ position: VECTOR, angle: ['rotation', ANGLE] }, { position: null, angle: 0 });

/** @type {Measure<Partial<PoseLike>, Pose>} */
export const FRAME = record({ position: VECTOR, angle: ['rotation', ANGLE] });

/** @type {Measure<{ lower: Vec2Like, upper: Vec2Like }, Aabb>} */
export const AABB = record({ lower: VECTOR, upper: VECTOR }, { lower: null, upper: null });

/**
 * A mass (kg), its centre in the body's frame, and the inertia about that.
 * @type {Measure<{ mass: number, center: Vec2Like, inertia: number }, { mass: number, center: Vec2, inertia: number }>}
 */
export const MASS_DATA = record({ mass: AS_IS, center: VECTOR, inertia: INERTIA }, { center: null, inertia: null });
