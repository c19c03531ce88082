// Making a 2D world from its options.
import * as c from '../../../dist/engine.js';
import { enter, finish, mustBe } from '../bridge/call.js';
import { requireOptions } from '../bridge/options.js';
import { number, optionalFunction } from '../bridge/values.js';
import { World as SolidWorld } from '../world.js';
import { stateOf } from '../world/base.js';
import { OBJECT, scaleOf } from './facade.js';
import { AS_IS, DIRECTION, LENGTH, plain, record, VECTOR } from './measures.js';
import { flattened } from './refusals.js';

/** @import { Measure, Vec2, Vec2Like } from './measures.js' */
/** @import { Shape } from './shape.js' */
/** @import * as solid from '../api.js' */

/** @typedef {(shapeA: Shape, shapeB: Shape) => boolean} CustomFilterCallback */
/** @typedef {(shapeA: Shape, shapeB: Shape, point: Vec2, normal: Vec2) => boolean} PreSolveCallback */
/**
 * Defaults are those of a world in metres, in this one's units.
 * @typedef {Omit<solid.WorldOptions, 'gravity' | 'customFilterCallback' | 'preSolveCallback' | `${string}DebugShape`> & {
 *   unitsPerMeter?: number, gravity?: Vec2Like, customFilterCallback?: CustomFilterCallback | null,
 *   preSolveCallback?: PreSolveCallback | null }} WorldOptions
 */

const RUNNING_NAMES = ['workers', 'simd', 'broadPhase', 'frictionCallback', 'restitutionCallback', 'userData'];

/** @type {WeakMap<Function, Function>} The game's own function, for each that the engine was given. */
const originals = new WeakMap();

/** @type {Measure<any>} A callback about two shapes, and perhaps where they touch. */
export const PAIR_CALLBACK = {
  take(value, _, name) {
    const callback = optionalFunction(value, name);
    /** @type {(...values: any[]) => unknown} */
    const relayed = (shapeA, shapeB, point, normal) => {
      const shapes = [OBJECT.give(shapeA, 1), OBJECT.give(shapeB, 1)];
      const { units } = scaleOf(shapes[0]);
      return value(...shapes, ...(point ? [VECTOR.give(point, units), DIRECTION.give(normal, 1)] : []));
    };
    if (callback) originals.set(relayed, callback);
    return callback && relayed;
  },
  give: (relayed) => relayed && (originals.get(relayed) ?? relayed),
};

const RUNNING_FIELDS = {
  ...plain(RUNNING_NAMES),
  customFilterCallback: PAIR_CALLBACK,
  preSolveCallback: PAIR_CALLBACK,
};

export const LOAD_OPTIONS = record({ ...RUNNING_FIELDS, cellSize: AS_IS });

const WORLD_OPTIONS = record({
  ...RUNNING_FIELDS,
  gravity: VECTOR,
  contactSpeed: LENGTH,
  restitutionThreshold: LENGTH,
  hitEventThreshold: LENGTH,
  maximumLinearSpeed: LENGTH,
  cellSize: LENGTH,
  ...plain([
    'unitsPerMeter',
    'contactHertz',
    'contactDampingRatio',
    'enableSleep',
    'enableContinuous',
    'name',
    'userId',
  ]),
  ...plain(['enableWarmStarting', 'enableKinematicStaticSoftness', 'enableKinematicSpeculation']),
  ...plain(['enableTravelSpeculation', 'heavyLoadRefinement']),
});

/** @param {any} options */
export function createPlanarWorld(options) {
  enter('new World');
  requireOptions(options, 'options');
  const units = Math.fround(number(options.unitsPerMeter ?? 1, 'unitsPerMeter'));
  if (!(units > 0 && units < Infinity))
    throw mustBe('unitsPerMeter', 'finite and greater than 0', options.unitsPerMeter);
  const taken = WORLD_OPTIONS.take(options, units, 'options');
  delete taken.unitsPerMeter;
  let world;
  try {
    world = new SolidWorld(taken);
    finish(c.cairn_js_make_planar(stateOf(world).id, units));
    return world;
  } catch (error) {
    world?.destroy();
    throw flattened(error, 'new World', units);
  }
}
