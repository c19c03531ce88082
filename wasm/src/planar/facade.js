// A 2D object is a face on one of the main entry point's, whose world is planar. So it has no state of its own, and
// rollback, listeners and the checking of handles all work as they do there.
import { begin, mustBe } from '../bridge/call.js';
import { notConstructible } from '../bridge/internal.js';
import { ownerOf } from '../handle.js';
import { AS_IS, DIRECTION, LENGTH, listOf, plain, POSE, record, TORQUE, VECTOR } from './measures.js';
import { flattened } from './refusals.js';

/** @import { Body as SolidBody } from '../body.js' */
/** @import { Transform, Vec3 } from '../bridge/vectors.js' */
/** @import { Joint as SolidJoint } from '../joints/joint.js' */
/** @import { Shape as SolidShape } from '../shape.js' */
/** @import { Body } from './body.js' */
/** @import { AnyJoint } from './joints.js' */
/** @import { Measure, Pose, Vec2 } from './measures.js' */
/** @import { Shape } from './shape.js' */

/** @import { MethodsOf } from '../joints/accessors.js' */
/** @template Method @typedef {(call: string) => Method} Row Makes a method, given its name. */

/**
 * A result or an event of the main entry point, as a 2D game gets it.
 * @template T
 * @typedef {T extends SolidBody ? Body : T extends SolidShape ? Shape : T extends SolidJoint ? AnyJoint
 *   : T extends Transform ? Pose : T extends Vec3 ? Vec2 : T extends (infer Item)[] ? Flat<Item>[]
 *   : T extends object ? { [K in keyof T as K extends `childIndex${string}` | 'softBody' ? never
 *     : K extends 'triangleIndex' ? 'linkIndex' : K]: K extends 'torque' ? number : Flat<T[K]> } : T} Flat
 */

/** @type {WeakMap<object, any>} */
const facades = new WeakMap();

/** @type {Map<Function, new (inner: any, scale: { units: number }) => Facade>} The face for each class of handle. */
export const FACES = new Map();

/** @type {(facade: Facade) => any} */
export let innerOf;
/** @type {(facade: Facade) => { units: number }} What all the objects of one world share. */
export let scaleOf;

export class Facade {
  #inner;
  #scale;

  /**
   * @param {any} inner
   * @param {{ units: number }} scale
   * @internal
   */
  constructor(inner, scale) {
    if (!scale?.units) throw notConstructible(new.target);
    this.#inner = inner;
    this.#scale = scale;
    facades.set(inner, this);
  }

  /** @type {any} Yours to use. It is never saved, and a restore leaves it alone. */
  get userData() {
    return this.#inner.userData;
  }

  set userData(value) {
    this.#inner.userData = value;
  }

  static {
    innerOf = (facade) => facade.#inner;
    scaleOf = (facade) => facade.#scale;
  }
}

/** @param {object} inner */
export function existingFacade(inner) {
  return facades.get(inner);
}

/** @type {Measure<any>} A world, a body, a shape or a joint. */
export const OBJECT = {
  take(value, _, name) {
    if (!(value instanceof Facade))
      throw mustBe(name, 'a 2D body (a static one, to join the other to the world)', value);
    return innerOf(value);
  },
  give(inner) {
    if (inner === null) return null;
    const Face = /** @type {any} */ (FACES.get(inner.constructor));
    return facades.get(inner) ?? new Face(inner, scaleOf(facades.get(ownerOf(inner).world)));
  },
};

export const OBJECTS = listOf(OBJECT);

const OBJECT_NAMES = ['body', 'bodyA', 'bodyB', 'otherBody', 'shape', 'shapeA', 'shapeB', 'otherShape', 'joint'];
const SENSOR_NAMES = ['sensor', 'sensorBody', 'visitor', 'visitorBody'];

/** Any event, hit or contact. */
export const RESULT = record({
  ...Object.fromEntries([...OBJECT_NAMES, ...SENSOR_NAMES].map((name) => [name, OBJECT])),
  point: VECTOR,
  normal: DIRECTION,
  normalImpulse: LENGTH,
  approachSpeed: LENGTH,
  distance: LENGTH,
  force: VECTOR,
  torque: TORQUE,
  transform: POSE,
  points: listOf(
    record({ point: VECTOR, separation: LENGTH, normalImpulse: LENGTH, anchorA: VECTOR, anchorB: VECTOR }),
  ),
  linkIndex: ['triangleIndex', AS_IS],
  ...plain(['fraction', 'friction', 'restitution', 'fellAsleep', 'hasBroken', 'userId', 'cause']),
  ...plain(['userMaterialId', 'otherUserMaterialId', 'userMaterialIdA', 'userMaterialIdB']),
});

export const RESULTS = listOf(RESULT);

/**
 * Calls the inner object's method of the same name.
 * @param {Facade} facade
 * @param {string} call
 * @param {Record<string, Measure<any>>} parameters the first few; any others pass as they are
 * @param {unknown[]} values
 * @param {Measure<any>} [result]
 * @param {unknown} [out]
 */
export function relay(facade, call, parameters, values, result = AS_IS, out = undefined) {
  begin(call);
  const { units } = scaleOf(facade);
  let index = 0;
  for (const name in parameters) {
    values[index] = parameters[name].take(values[index], units, name);
    index++;
  }
  try {
    return result.give(innerOf(facade)[call](...values), units, out);
  } catch (error) {
    throw flattened(error, call, units, /** @type {any} */ (values[0])?.type === 'revolute');
  }
}

/**
 * @param {Facade} facade
 * @param {unknown} name
 * @param {(event: any) => void} listener
 * @returns {() => void}
 */
export function listen(facade, name, listener) {
  const relayed = (/** @type {unknown} */ event) => listener(RESULT.give(event, scaleOf(facade).units));
  return innerOf(facade).on(name, typeof listener === 'function' ? relayed : listener);
}

/**
 * @template In
 * @param {Measure<In, unknown>} measure
 * @param {string} name of the argument
 * @returns {Row<(value: In) => void>}
 */
export function sets(measure, name) {
  const parameters = { [name]: measure };
  return (call) =>
    /** @this {Facade} */
    function (value) {
      relay(this, call, parameters, [value]);
    };
}

/** @type {Row<(lower: number, upper: number) => void>} */
export const setsLengths = (call) =>
  /** @this {Facade} */
  function (lower, upper) {
    relay(this, call, { lower: LENGTH, upper: LENGTH }, [lower, upper]);
  };

/**
 * @template Out
 * @param {Measure<never, Out>} measure
 * @param {string} [engineName] if it differs
 * @returns {Row<<T = Out>(out?: T) => T>}
 */
export function gets(measure, engineName) {
  return (call) =>
    /** @this {Facade} */
    function (out) {
      const { units } = scaleOf(this);
      try {
        return /** @type {any} */ (measure.give(innerOf(this)[engineName ?? call](measure.reused), units, out));
      } catch (error) {
        throw flattened(error, call, units);
      }
    };
}

/**
 * @param {string} name of the argument
 * @returns {Row<<T = Vec2>(vector: import('./measures.js').Vec2Like, out?: T) => T>}
 */
export function mapsVector(name) {
  const parameters = { [name]: VECTOR };
  return (call) =>
    /** @this {Facade} */
    function (vector, out) {
      return relay(this, call, parameters, [vector], VECTOR, out);
    };
}

/**
 * The base of a 2D class.
 * @template Inner
 * @template {keyof Inner & string} Shared
 * @template {Record<string, Row<unknown>>} [Rows={}]
 * @template {Facade} [Parent=Facade]
 * @param {new (...values: any[]) => Inner} _Inner the class that it is a face on
 * @param {Shared[]} shared the methods that have no length or direction in them, and so serve as they are
 * @param {Rows} [rows]
 * @param {new (inner: any, scale: { units: number }) => Parent} [Base]
 * @returns {new (inner: any, scale: { units: number }) => Parent & Pick<Inner, Shared> & MethodsOf<Rows>}
 */
export function faceOn(_Inner, shared, rows, Base = /** @type {any} */ (Facade)) {
  const Face = class extends /** @type {typeof Facade} */ (/** @type {unknown} */ (Base)) {};
  /** @type {(name: string, value: unknown) => void} */
  const define = (name, value) =>
    Object.defineProperty(Face.prototype, name, { value, writable: true, configurable: true });
  for (const name of shared) {
    define(
      name,
      /** @this {Facade} @param {unknown[]} values */
      function (...values) {
        return innerOf(this)[name](...values);
      },
    );
  }
  for (const name in rows) define(name, rows[name](name));
  return /** @type {any} */ (Face);
}

/** What bodies, shapes and joints all have. */
export const HANDLE_METHODS = /** @type {const} */ ([
  'isValid',
  'destroy',
  'setUserData',
  'getUserData',
  'setUserId',
  'getUserId',
  'setName',
  'getName',
]);
