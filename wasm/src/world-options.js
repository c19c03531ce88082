// What `new World()` takes, and the making of the engine's world from it.
import * as c from '../../dist/engine.js';
import { finish } from './bridge/call.js';
import { i32, scratch } from './bridge/memory.js';
import { optionTable, writeOptions } from './bridge/options.js';
import { choiceWriter, optionalFunction, writeFlag, writeFloat, writeInteger } from './bridge/values.js';
import { writeText, writeWideId } from './bridge/values.js';
import { writeVec3 } from './bridge/vectors.js';
import { HOOK_NAMES } from './callbacks.js';
import { installDrawableHooks } from './draw.js';
import { grantWorkers, sharedScheduler } from './start/runtime.js';
import { SIMD_KINDS } from './system.js';

/** @import { Vec3Like } from './bridge/vectors.js' */
/** @import { CustomFilterCallback, MixCallback, PreSolveCallback } from './callbacks.js' */
/** @import { DrawableHooks } from './draw.js' */
/** @import { DebugGeometry } from './geometry.js' */
/** @import { Shape } from './shape.js' */
/** @import { Simd } from './system.js' */

/**
 * How a world finds the shapes that are near each other. The results are the same. A spatial hash suits many moving
 * shapes of about one size.
 * @typedef {'tree' | 'spatialHash'} BroadPhase
 */

/**
 * @typedef {object} WorldOptions
 * @property {Vec3Like} [gravity] m/s^2; (0, -10, 0).
 * @property {number} [contactHertz] Of the contact spring, capped at an eighth of the sub-step rate; 30.
 * @property {number} [contactDampingRatio] Of the contact spring; 10.
 * @property {number} [contactSpeed] m/s, the fastest that a contact pushes an overlap apart; 3.
 * @property {number} [restitutionThreshold] m/s, the approach speed below which nothing bounces; 1.
 * @property {number} [hitEventThreshold] m/s, the approach speed that makes a hit event; 1.
 * @property {number} [maximumLinearSpeed] m/s; 400.
 * @property {boolean} [enableSleep] true
 * @property {boolean} [enableContinuous] Fast bodies are swept against static shapes, and bullets against all; true.
 * @property {boolean} [enableWarmStarting] true
 * @property {boolean} [enableKinematicStaticSoftness] Contacts with a kinematic body are as stiff as static ones; false.
 * @property {boolean} [enableKinematicSpeculation] A kinematic body's contacts reach out over its travel; false.
 * @property {boolean} [enableTravelSpeculation] Every moving body's contacts do; false.
 * @property {number} [heavyLoadRefinement] An island in which a light body bears a much heavier one splits each
 *   sub-step into as many as this. Only powers of two are used, and 1 turns it off; 8.
 * @property {BroadPhase} [broadPhase] 'tree'
 * @property {number} [cellSize] m, of the spatial hash; 2.
 * @property {number} [workers] By default, all that init() started.
 * @property {Simd} [simd] 'auto'
 * @property {MixCallback | null} [frictionCallback] Null for the geometric mean.
 * @property {MixCallback | null} [restitutionCallback] Null for the maximum.
 * @property {CustomFilterCallback | null} [customFilterCallback] Says whether two shapes may collide.
 * @property {PreSolveCallback | null} [preSolveCallback] Says whether a contact acts in this step.
 * @property {((shape: Shape, geometry: DebugGeometry) => any) | null} [createDebugShape] Makes the renderer's drawable
 *   for a shape when it is first drawn. Null or undefined draws the shape as lines and primitives instead.
 * @property {((drawable: any) => void) | null} [destroyDebugShape] Releases a drawable, once, when its shape goes.
 * @property {string | null} [name] Up to 1,024 bytes of UTF-8, which are saved and rolled back.
 * @property {number | bigint} [userId] An integer that is part of the world's state; 0.
 * @property {any} [userData] Any value, which is neither saved nor rolled back.
 */

/** @type {Record<BroadPhase, number>} */
export const BROAD_PHASES = { tree: c.CAIRN_BROAD_PHASE_TREE, spatialHash: c.CAIRN_BROAD_PHASE_SPATIAL_HASH };

const WORLD_OPTIONS = optionTable({
  gravity: [c.WORLD_DEF.gravity, writeVec3],
  contactHertz: [c.WORLD_DEF.contactHertz, writeFloat],
  contactDampingRatio: [c.WORLD_DEF.contactDampingRatio, writeFloat],
  contactSpeed: [c.WORLD_DEF.contactSpeed, writeFloat],
  restitutionThreshold: [c.WORLD_DEF.restitutionThreshold, writeFloat],
  hitEventThreshold: [c.WORLD_DEF.hitEventThreshold, writeFloat],
  maximumLinearSpeed: [c.WORLD_DEF.maximumLinearSpeed, writeFloat],
  enableSleep: [c.WORLD_DEF.enableSleep, writeFlag],
  enableContinuous: [c.WORLD_DEF.enableContinuous, writeFlag],
  enableWarmStarting: [c.WORLD_DEF.enableWarmStarting, writeFlag],
  enableKinematicStaticSoftness: [c.WORLD_DEF.enableKinematicStaticSoftness, writeFlag],
  enableKinematicSpeculation: [c.WORLD_DEF.enableKinematicSpeculation, writeFlag],
  enableTravelSpeculation: [c.WORLD_DEF.enableTravelSpeculation, writeFlag],
  heavyLoadRefinement: [c.WORLD_DEF.heavyLoadRefinement, writeInteger],
  broadPhase: [c.WORLD_DEF.broadPhase, choiceWriter(BROAD_PHASES)],
  cellSize: [c.WORLD_DEF.cellSize, writeFloat],
  simd: [c.WORLD_DEF.simd, choiceWriter(SIMD_KINDS)],
  name: [c.WORLD_DEF.name, writeText],
  userId: [c.WORLD_DEF.userData, writeWideId],
  userData: null,
  workers: null,
  frictionCallback: null,
  restitutionCallback: null,
  customFilterCallback: null,
  preSolveCallback: null,
  createDebugShape: null,
  destroyDebugShape: null,
});

/** Stands in for the options, to wrap a world that the engine made for another object. */
export class BorrowedWorld {
  /**
   * @param {number} id
   * @param {DrawableHooks | null} drawableHooks
   * @param {object} lender
   */
  constructor(id, drawableHooks, lender) {
    this.id = id;
    this.drawableHooks = drawableHooks;
    this.lender = lender;
  }
}

/** @param {WorldOptions} options */
export function createWorld(options) {
  const def = scratch(c.WORLD_DEF.sizeof);
  c.cairn_init_world_def(def, c.WORLD_DEF.sizeof);
  writeOptions(def, WORLD_OPTIONS, options);
  i32[(def + c.WORLD_DEF.scheduler) >> 2] = sharedScheduler();
  const drawableHooks = installDrawableHooks(def, options);

  // Everything is checked before the world exists, so that a refusal leaves none behind.
  const workers = options.workers === undefined ? null : grantWorkers(options.workers, 'workers');
  const callbacks = new Map(HOOK_NAMES.map((name) => [name, optionalFunction(options[name], name)]));

  const id = finish(c.cairn_create_world(def));
  if (workers !== null) finish(c.cairn_world_set_worker_count(id, workers));
  return { id, drawableHooks, callbacks };
}
