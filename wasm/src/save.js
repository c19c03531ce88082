// Saves: a world as portable bytes, and back.
import * as c from '../../dist/engine.js';
import { byteSpan, requireArray, writeSpan } from './bridge/arrays.js';
import { begin, enter, finish, mustBe } from './bridge/call.js';
import { copyBytes, i32, refreshViews, scratch, u32 } from './bridge/memory.js';
import { checkOptions, optionTable, writeOptions } from './bridge/options.js';
import { addressOf } from './bridge/resource.js';
import { withTemporaries } from './bridge/temporaries.js';
import { nameOf, writeFlag } from './bridge/values.js';
import { Compound } from './compound.js';
import { HeightField } from './height-field.js';
import { Hull } from './hull.js';
import { Mesh } from './mesh.js';

/** @import { Temporaries } from './bridge/temporaries.js' */
/** @import { WorldOptions } from './world-options.js' */
/** @import { WorldState } from './world-state.js' */

/** @typedef {readonly (Hull | Mesh | HeightField | Compound)[]} SharedGeometry */

/**
 * @typedef {object} SaveOptions
 * @property {boolean} [omitContinuation] Leaves out the caches. The save is smaller, and a world loaded from it goes its
 *   own way; false.
 * @property {boolean} [omitGeometry] Leaves out every hull, mesh, height field and compound but for its hash; false.
 * @property {SharedGeometry} [sharedGeometry] Leaves out only these, such as a level that the reader already has.
 */

/**
 * @typedef {object} LoadOptions
 * @property {SharedGeometry} [sharedGeometry] Where to look for geometry that the save left out, besides the world.
 */

/**
 * @typedef {object} LoadReport
 * @property {number} formatVersion Of its layout.
 * @property {number} simulationVersion Of the release that made the save.
 * @property {keyof typeof CONTINUATIONS} continuation Only if it was 'used' does the world go on bit for bit.
 * @property {(keyof typeof CALLBACKS)[]} callbacks Those that the saved world had, which no save can hold.
 */

/** @typedef {Pick<WorldOptions, (typeof RUNNING_NAMES)[number]>} RunningOptions */

const CONTINUATIONS = {
  used: c.CAIRN_CONTINUATION_USED,
  absent: c.CAIRN_CONTINUATION_ABSENT,
  outdated: c.CAIRN_CONTINUATION_OUTDATED,
};

const CALLBACKS = {
  frictionCallback: c.CAIRN_CALLBACK_FRICTION,
  restitutionCallback: c.CAIRN_CALLBACK_RESTITUTION,
  customFilterCallback: c.CAIRN_CALLBACK_CUSTOM_FILTER,
  preSolveCallback: c.CAIRN_CALLBACK_PRE_SOLVE,
};

const RUNNING_NAMES = /** @type {const} */ ([
  'workers',
  'simd',
  'broadPhase',
  'cellSize',
  'frictionCallback',
  'restitutionCallback',
  'customFilterCallback',
  'preSolveCallback',
  'createDebugShape',
  'destroyDebugShape',
  'userData',
]);

const SAVE_OPTIONS = optionTable({
  omitContinuation: [c.SAVE_DEF.omitContinuation, writeFlag],
  omitGeometry: [c.SAVE_DEF.omitGeometry, writeFlag],
  sharedGeometry: null,
});
const LOAD_OPTIONS = optionTable({ sharedGeometry: null });
const NEW_WORLD_OPTIONS = new Map([
  ...LOAD_OPTIONS,
  ...RUNNING_NAMES.map((name) => /** @type {const} */ ([name, null])),
]);

/** Each class, with its type of geometry and where in that its address goes. */
const ASSET_KINDS = /** @type {const} */ ([
  [Hull, c.CAIRN_SHAPE_HULL, c.GEOMETRY.hull],
  [Mesh, c.CAIRN_SHAPE_MESH, c.GEOMETRY.mesh + c.MESH_INSTANCE.mesh],
  [HeightField, c.CAIRN_SHAPE_HEIGHT_FIELD, c.GEOMETRY.heightField + c.HEIGHT_FIELD_INSTANCE.heightField],
  [Compound, c.CAIRN_SHAPE_COMPOUND, c.GEOMETRY.compound + c.COMPOUND_INSTANCE.compound],
]);

/**
 * @param {Temporaries} temporaries
 * @param {unknown} assets
 */
function sharedGeometry(temporaries, assets = []) {
  requireArray(assets, 'sharedGeometry');
  const count = assets.length;
  const address = count > 0 ? temporaries.block(count * c.GEOMETRY.sizeof) : 0;
  for (let i = 0; i < count; i++) {
    const asset = assets[i];
    const name = `sharedGeometry[${i}]`;
    const kind = ASSET_KINDS.find(([Kind]) => asset instanceof Kind);
    if (!kind) throw mustBe(name, 'a hull, a mesh, a height field or a compound', asset);
    const [, type, offset] = kind;
    const geometry = address + i * c.GEOMETRY.sizeof;
    i32[(geometry + c.GEOMETRY.type) >> 2] = type;
    i32[(geometry + offset) >> 2] = addressOf(asset, name);
  }
  return { address, count };
}

/**
 * The bytes that `fill` puts in a save.
 * @param {Temporaries} temporaries
 * @param {(save: number) => number} fill
 */
function bytesOfSave(temporaries, fill) {
  const save = temporaries.hold(finish(c.cairn_create_save()), c.cairn_destroy_save);
  finish(fill(save));
  return copyBytes(c.cairn_save_data(save), c.cairn_save_size(save));
}

/**
 * @param {WorldState} owner
 * @param {SaveOptions} options
 */
export function saveWorld(owner, options) {
  begin('save');
  return withTemporaries((temporaries) => {
    const def = scratch(c.SAVE_DEF.sizeof);
    c.cairn_init_save_def(def, c.SAVE_DEF.sizeof);
    writeOptions(def, SAVE_OPTIONS, options);
    const shared = sharedGeometry(temporaries, options.sharedGeometry);
    writeSpan(def + c.SAVE_DEF.sharedGeometry, def + c.SAVE_DEF.sharedGeometryCount, shared);
    return bytesOfSave(temporaries, (save) => c.cairn_world_save(owner.id, def, save));
  });
}

/**
 * A copy of a save without its continuation, as `world.save({ omitContinuation: true })` would have given.
 * @param {Uint8Array} bytes
 * @returns {Uint8Array}
 */
export function stripSave(bytes) {
  enter('stripSave');
  return withTemporaries((temporaries) => {
    const { address, count } = byteSpan(temporaries, bytes, 'bytes');
    return bytesOfSave(temporaries, (save) => c.cairn_strip_save(address, count, save));
  });
}

/**
 * @param {number} address
 * @returns {LoadReport}
 */
function readLoadReport(address) {
  const bits = u32[(address + c.LOAD_REPORT.callbacks) >> 2];
  const names = /** @type {(keyof typeof CALLBACKS)[]} */ (Object.keys(CALLBACKS));
  return {
    formatVersion: u32[(address + c.LOAD_REPORT.formatVersion) >> 2],
    simulationVersion: u32[(address + c.LOAD_REPORT.simulationVersion) >> 2],
    continuation: nameOf(CONTINUATIONS, i32[(address + c.LOAD_REPORT.continuation) >> 2]),
    callbacks: names.filter((name) => bits & CALLBACKS[name]),
  };
}

/**
 * @param {WorldState} owner
 * @param {string} call
 * @param {Uint8Array} bytes
 * @param {LoadOptions} options
 */
export function loadInto(owner, call, bytes, options) {
  begin(call);
  checkOptions(LOAD_OPTIONS, options);
  withTemporaries((temporaries) => {
    const { address, count } = byteSpan(temporaries, bytes, 'bytes');
    const shared = sharedGeometry(temporaries, options.sharedGeometry);
    const report = scratch(c.LOAD_REPORT.sizeof);
    const def = scratch(c.LOAD_DEF.sizeof);
    c.cairn_init_load_def(def, c.LOAD_DEF.sizeof);
    writeSpan(def + c.LOAD_DEF.sharedGeometry, def + c.LOAD_DEF.sharedGeometryCount, shared);
    if (c.cairn_world_load(owner.id, address, count, def, report, c.LOAD_REPORT.sizeof) === c.CAIRN_OK) {
      refreshViews();
      owner.loadReport = readLoadReport(report);
      owner.startAfresh();
    }
  });
  return finish(/** @type {LoadReport} */ (owner.loadReport));
}

/**
 * Checks the options of `World.load()`, and picks out those for the new world.
 * @param {LoadOptions & RunningOptions} options
 * @returns {RunningOptions}
 */
export function runningOptions(options) {
  enter('World.load');
  checkOptions(NEW_WORLD_OPTIONS, options);
  return Object.fromEntries(RUNNING_NAMES.map((name) => [name, options[name]]));
}
