// The small structs that several calls share, as plain objects: mass data, filters, locks and reports.
import * as c from '../../dist/engine.js';
import { finish } from './bridge/call.js';
import { f32, i32, scratch, u32, u8 } from './bridge/memory.js';
import { nestedWriter, optionTable, writeOptions } from './bridge/options.js';
import { readBits, readWideId, writeBits, writeFlag, writeFloat, writeInteger } from './bridge/values.js';
import { readMatrix, readVec3, recordToFill, writeMatrix, writeVec3 } from './bridge/vectors.js';

/** @import { Field } from './bridge/options.js' */
/** @import { Vec3, Vec3Like } from './bridge/vectors.js' */

/**
 * @typedef {object} MassData
 * @property {number} mass kg
 * @property {Vec3} center Of mass, in the body's frame.
 * @property {number[]} inertia Nine numbers (kg m^2), about the centre of mass and along the body's axes.
 */
/**
 * A mass (kg), its centre, and nine numbers of inertia (kg m^2) about that.
 * @typedef {{ mass: number, center: Vec3Like, inertia: ArrayLike<number> }} MassDataLike
 */

const MASS_FIELDS = optionTable({ mass: null, center: null, inertia: null });

/**
 * @param {MassDataLike} value
 * @param {string} [name]
 */
export function massData(value, name = 'massData') {
  const address = writeOptions(scratch(c.MASS_DATA.sizeof), MASS_FIELDS, value, name);
  writeFloat(address + c.MASS_DATA.mass, value.mass, 'mass');
  writeVec3(address + c.MASS_DATA.center, value.center, 'center');
  writeMatrix(address + c.MASS_DATA.inertia, value.inertia, 'inertia');
  return address;
}

/**
 * @param {number} address
 * @param {MassData} [out]
 * @returns {MassData}
 */
export function readMassData(address, out) {
  const data = recordToFill(out);
  data.mass = f32[(address + c.MASS_DATA.mass) >> 2];
  data.center = readVec3(address + c.MASS_DATA.center, data.center);
  data.inertia = readMatrix(address + c.MASS_DATA.inertia, data.inertia);
  return data;
}

/**
 * Two shapes collide when each one's category is in the other's mask. A shared group overrides the bits: a positive
 * one always collides, and a negative one never does.
 * @typedef {object} FilterOptions
 * @property {number | bigint} [categoryBits] 1
 * @property {number | bigint} [maskBits] All 64.
 * @property {number} [groupIndex] 0, no group.
 */
/**
 * Two shapes collide when each one's category is in the other's mask, unless a shared group says otherwise.
 * @typedef {{ categoryBits: bigint, maskBits: bigint, groupIndex: number }} Filter
 */

/** @type {Record<string, Field>} */
export const FILTER_FIELDS = {
  categoryBits: [c.FILTER.categoryBits, writeBits],
  maskBits: [c.FILTER.maskBits, writeBits],
  groupIndex: [c.FILTER.groupIndex, writeInteger],
};

export const writeFilter = nestedWriter(optionTable(FILTER_FIELDS));

/**
 * @param {number} address
 * @returns {Filter}
 */
export function readFilter(address) {
  return {
    categoryBits: readBits(address + c.FILTER.categoryBits),
    maskBits: readBits(address + c.FILTER.maskBits),
    groupIndex: i32[(address + c.FILTER.groupIndex) >> 2],
  };
}

const LOCKS = /** @type {const} */ (['linearX', 'linearY', 'linearZ', 'angularX', 'angularY', 'angularZ']);

/**
 * The world axes along or about which a body cannot move.
 * @typedef {Record<'linearX' | 'linearY' | 'linearZ' | 'angularX' | 'angularY' | 'angularZ', boolean>} MotionLocks
 */

export const writeMotionLocks = nestedWriter(new Map(LOCKS.map((lock) => [lock, [c.MOTION_LOCKS[lock], writeFlag]])));

/** @param {Partial<MotionLocks>} value */
export function motionLocks(value) {
  const address = scratch(c.MOTION_LOCKS.sizeof);
  u8.fill(0, address, address + c.MOTION_LOCKS.sizeof);
  return writeMotionLocks(address, value, 'locks');
}

/** @param {number} address */
export function readMotionLocks(address) {
  const entries = LOCKS.map((lock) => [lock, u8[address + c.MOTION_LOCKS[lock]] !== 0]);
  return /** @type {MotionLocks} */ (Object.fromEntries(entries));
}

/** @type {Record<string, (address: number) => number>} */
const SCALAR_READERS = {
  int: (address) => i32[address >> 2],
  uint32_t: (address) => u32[address >> 2],
  uint64_t: (address) => Number(readWideId(address)),
  float: (address) => f32[address >> 2],
};

/**
 * Reads a struct of plain numbers whole, so that a field added in C appears here by itself.
 * @template {Record<string, number>} Struct
 * @param {number} address
 * @param {Struct} struct
 * @param {string[]} types Of its fields, in order.
 * @returns {Omit<Struct, 'sizeof'>}
 */
export function readNumbers(address, struct, types) {
  const fields = Object.entries(struct).filter(([name]) => name !== 'sizeof');
  const entries = fields.map(([name, offset], index) => [name, SCALAR_READERS[types[index]](address + offset)]);
  return /** @type {Struct} */ (Object.fromEntries(entries));
}

/**
 * Fetches one of a world's reports, and gives its address.
 * @param {{ sizeof: number }} struct
 * @param {(world: number, report: number, size: number) => number} read
 * @param {number} world
 */
export function report(struct, read, world) {
  const address = scratch(struct.sizeof);
  finish(read(world, address, struct.sizeof));
  return address;
}
