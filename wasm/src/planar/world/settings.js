// The settings, callbacks and materials of a 2D world.
import { World as SolidWorld } from '../../world.js';
import { faceOn, gets, relay, sets } from '../facade.js';
import { AS_IS, LENGTH, plain, record, VECTOR } from '../measures.js';
import { SURFACE_FIELDS } from '../shape.js';
import { PAIR_CALLBACK } from '../world-options.js';
import { WorldBase } from './base.js';

/** @import * as solid from '../../api.js' */
/** @import { Flat } from '../facade.js' */
/** @import { Measure } from '../measures.js' */
/** @import { Surface } from '../shape.js' */
/** @import { CustomFilterCallback, PreSolveCallback } from '../world-options.js' */

const MATERIAL = record(
  { ...SURFACE_FIELDS, ...plain(['density', 'linearDamping', 'angularDamping']) },
  { density: 1 },
);

/** @type {Measure<never, { hertz: number, dampingRatio: number, speed: number }>} */
const TUNING = record({ hertz: AS_IS, dampingRatio: AS_IS, speed: LENGTH });

export class WorldSettings extends faceOn(
  SolidWorld,
  [
    'getLayerBits',
    'enableSleeping',
    'isSleepingEnabled',
    'enableContinuous',
    'isContinuousEnabled',
    'enableWarmStarting',
    'isWarmStartingEnabled',
    'enableKinematicStaticSoftness',
    'isKinematicStaticSoftnessEnabled',
    'enableKinematicSpeculation',
    'isKinematicSpeculationEnabled',
    'enableTravelSpeculation',
    'isTravelSpeculationEnabled',
    'setHeavyLoadRefinement',
    'getHeavyLoadRefinement',
    'setFrictionCallback',
    'getFrictionCallback',
    'setRestitutionCallback',
    'getRestitutionCallback',
    'setWorkerCount',
    'getWorkerCount',
    'setSimd',
    'getSimd',
    'setBroadPhase',
    'getBroadPhase',
  ],
  {
    /** Sets the acceleration of gravity. */
    setGravity: sets(VECTOR, 'gravity'),
    /** The acceleration of gravity. */
    getGravity: gets(VECTOR),
    /** Sets the approach speed below which nothing bounces. */
    setRestitutionThreshold: sets(LENGTH, 'speed'),
    /** The approach speed below which nothing bounces. */
    getRestitutionThreshold: gets(LENGTH),
    /** Sets the approach speed that makes a `hit` event. */
    setHitEventThreshold: sets(LENGTH, 'speed'),
    /** The approach speed that makes a `hit` event. */
    getHitEventThreshold: gets(LENGTH),
    /** Sets the speed that no body exceeds. */
    setMaximumLinearSpeed: sets(LENGTH, 'speed'),
    /** The speed that no body exceeds. */
    getMaximumLinearSpeed: gets(LENGTH),
    /** Sets the size of the spatial hash's cells. */
    setCellSize: sets(LENGTH, 'cellSize'),
    /** The size of the spatial hash's cells. */
    getCellSize: gets(LENGTH),
    /** The contact spring, and the fastest that it pushes an overlap apart. */
    getContactTuning: gets(TUNING),
    /** Sets the function that says whether two shapes may collide, or null. */
    setCustomFilterCallback: sets(/** @type {Measure<CustomFilterCallback | null>} */ (PAIR_CALLBACK), 'callback'),
    /** The function that says whether two shapes may collide, or null. */
    getCustomFilterCallback: gets(/** @type {Measure<CustomFilterCallback | null>} */ (PAIR_CALLBACK)),
    /** Sets the function that says whether a contact acts in this step, or null. */
    setPreSolveCallback: sets(/** @type {Measure<PreSolveCallback | null>} */ (PAIR_CALLBACK), 'callback'),
    /** The function that says whether a contact acts in this step, or null. */
    getPreSolveCallback: gets(/** @type {Measure<PreSolveCallback | null>} */ (PAIR_CALLBACK)),
  },
  WorldBase,
) {
  /**
   * Names a material in this world, in place of any of that name.
   * @type {(name: string, material: Surface & { density?: number, linearDamping?: number, angularDamping?: number }) => void}
   */
  registerMaterial(name, material) {
    relay(this, 'registerMaterial', { name: AS_IS, material: MATERIAL }, [name, material]);
  }

  /**
   * A registered material, or else a preset.
   * @type {(name: string) => Flat<solid.Material>}
   */
  getMaterial(name) {
    return relay(this, 'getMaterial', {}, [name], MATERIAL);
  }

  /**
   * Sets the contact spring, and the fastest that it pushes an overlap apart.
   * @type {(hertz: number, dampingRatio: number, speed: number) => void}
   */
  setContactTuning(hertz, dampingRatio, speed) {
    relay(this, 'setContactTuning', { hertz: AS_IS, dampingRatio: AS_IS, speed: LENGTH }, [hertz, dampingRatio, speed]);
  }
}
