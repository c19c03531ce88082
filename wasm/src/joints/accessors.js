// The methods of each kind of joint, made from a table. They come in only a few forms.
//
// A row names its C function through an arrow, since the engine's functions are bound by init(), after the tables load.
import * as c from '../../../dist/engine.js';
import { finish } from '../bridge/call.js';
import { flag, number } from '../bridge/values.js';
import { quat, readQuat, readVec3, resultOf, vec3 } from '../bridge/vectors.js';
import { handle } from '../handle.js';
import { Joint } from './joint.js';

/** @import { Quat, QuatLike, QuatOut, Vec3, Vec3Like, Vec3Out } from '../bridge/vectors.js' */
/** @import { HandleTable } from '../handle-table.js' */

/** @typedef {() => (...values: number[]) => any} EngineFunction */
/** @template Method @typedef {(call: string) => Method} Row Makes a method, given the name that its errors use. */
/**
 * The declarations spell out the table under this name, and so keep the comments of its rows.
 * @template {Record<string, Row<unknown>>} Rows
 * @typedef {{ [Name in keyof Rows]: ReturnType<Rows[Name]> }} MethodsOf
 */

/**
 * The base of one kind's class: a Joint with a `type`, and a method for each row.
 * @template {string} Type
 * @template {Record<string, Row<unknown>>} [Rows={}]
 * @param {Type} type
 * @param {Rows} [rows]
 * @returns {new (table: HandleTable<any>, address: number) => Joint & { readonly type: Type } & MethodsOf<Rows>}
 */
export function jointWith(type, rows) {
  class Kind extends Joint {
    get type() {
      return type;
    }
  }
  for (const name in rows) {
    Object.defineProperty(Kind.prototype, name, { value: rows[name](name), writable: true, configurable: true });
  }
  return /** @type {any} */ (Kind);
}

/**
 * @param {(joint: number, first: any, second: any) => any} run
 * @returns {Row<any>}
 */
function row(run) {
  return (call) =>
    /** @type {(this: Joint, first: unknown, second: unknown) => unknown} */
    function (first, second) {
      return run(handle(this, call), first, second);
    };
}

/** @type {(get: EngineFunction) => Row<() => number>} */
export const getsNumber = (get) => row((joint) => finish(get()(joint)));

/** @type {(get: EngineFunction) => Row<() => boolean>} */
export const getsFlag = (get) => row((joint) => finish(get()(joint)) !== 0);

/** @type {(get: EngineFunction) => Row<<T extends Vec3Out = Vec3>(out?: T) => T>} */
export const getsVector = (get) => row((joint, out) => readVec3(resultOf(c.VEC3, get(), joint), out));

/** @type {(get: EngineFunction) => Row<<T extends QuatOut = Quat>(out?: T) => T>} */
export const getsRotation = (get) => row((joint, out) => readQuat(resultOf(c.QUAT, get(), joint), out));

/** @type {(set: EngineFunction, name: string, convert: (value: any, name: string) => number) => Row<any>} */
const sets = (set, name, convert) => row((joint, value) => void finish(set()(joint, convert(value, name))));

/** @type {(set: EngineFunction, name: string) => Row<(value: number) => void>} */
export const setsNumber = (set, name) => sets(set, name, number);

/** @type {(set: EngineFunction, name?: string) => Row<(enabled: boolean) => void>} */
export const setsFlag = (set, name = 'enabled') => sets(set, name, flag);

/** @type {(set: EngineFunction, name: string) => Row<(vector: Vec3Like) => void>} */
export const setsVector = (set, name) => sets(set, name, vec3);

/** @type {(set: EngineFunction) => Row<(rotation: QuatLike) => void>} */
export const setsRotation = (set) => sets(set, 'rotation', quat);

/** @type {(set: EngineFunction, firstName: string, secondName: string) => Row<any>} */
const setsPair = (set, firstName, secondName) =>
  row((joint, first, second) => void finish(set()(joint, number(first, firstName), number(second, secondName))));

/** @type {(set: EngineFunction) => Row<(lower: number, upper: number) => void>} */
export const setsRange = (set) => setsPair(set, 'lower', 'upper');

/** @type {(set: EngineFunction) => Row<(aboutX: number, aboutY: number) => void>} */
export const setsEllipse = (set) => setsPair(set, 'aboutX', 'aboutY');
