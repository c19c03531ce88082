// The settings of a soft body, on their way into and out of its definition.
import * as c from '../../../dist/engine.js';
import { optionTable, writeOptions } from '../bridge/options.js';
import { readSettings } from '../bridge/settings.js';
import { writeFlag, writeFloat, writeInteger, writeWideId } from '../bridge/values.js';
import { writeVec3 } from '../bridge/vectors.js';
import { readFilter, writeFilter } from '../records.js';
import { writeLayers } from '../shape-options.js';

/** @import { Field, OptionTable } from '../bridge/options.js' */
/** @import { Vec3, Vec3Like } from '../bridge/vectors.js' */
/** @import { LayerOptions } from '../layers.js' */
/** @import { Filter, FilterOptions } from '../records.js' */
/** @import { WorldState } from '../world-state.js' */

/**
 * A stiffness may be Infinity, and 0 switches its constraints off. Three defaults are for cloth, rope and closed bodies.
 * @typedef {object} SoftBodySettings
 * @property {number} mass kg in all; 1.
 * @property {number} subSteps Into which it splits each of the world's; 0, which chooses from the length of its edges.
 * @property {number} stretchStiffness N/m of each edge; Infinity, Infinity, 100.
 * @property {number} shearStiffness N/m of each diagonal of a rectangle; 2, unused, 100.
 * @property {number} bendStiffness N m, or for a rope N m^2; 0.0001, 0.0001, 0.01.
 * @property {number} volumeStiffness Pa: the bulk modulus of a closed body that has no pressure; Infinity.
 * @property {number} pressure Pa of gas in a closed body at its rest volume; 0.
 * @property {number} shapeHertz Of a spring that draws each particle to its place in the rest shape; 0, 0, 6.
 * @property {number} tetherSlack The share by which a particle may be farther from its nearest pins than at rest; 0.
 * @property {number} linearDamping 1/s, of all motion; 0.5, 0.5, 0.
 * @property {number} internalDamping 1/s, of all but rigid motion; 0, 0, 3.
 * @property {number} gravityScale 1
 * @property {Vec3} wind m/s, added to the world's.
 * @property {number} airDensity kg/m^3; 1.2, 1.2, 0. At 0 there is no drag, lift or wind.
 * @property {number} drag 1
 * @property {number} lift 1
 * @property {number} thickness m that each particle keeps from rigid shapes, and a rope's radius; 0.01.
 * @property {number} friction 0.6
 * @property {number} sleepThreshold m/s; 0.05.
 * @property {Filter} filter What it collides with.
 * @property {number | bigint} userId 0
 * @property {boolean} enableTethers They keep it from stretching, whatever its stiffness; true, true, false.
 * @property {boolean} enableSelfCollision false
 * @property {boolean} enableSleep true
 */

/**
 * Any of the settings, with the wind and the filter in any form.
 * @typedef {Partial<Omit<SoftBodySettings, 'wind' | 'filter'>> & LayerOptions
 *   & { wind?: Vec3Like, filter?: FilterOptions }} SoftBodyChanges
 */

/** @type {Record<string, Field>} */
const FIELDS = {
  mass: [c.SOFT_BODY_DEF.mass, writeFloat],
  subSteps: [c.SOFT_BODY_DEF.subSteps, writeInteger],
  stretchStiffness: [c.SOFT_BODY_DEF.stretchStiffness, writeFloat],
  shearStiffness: [c.SOFT_BODY_DEF.shearStiffness, writeFloat],
  bendStiffness: [c.SOFT_BODY_DEF.bendStiffness, writeFloat],
  volumeStiffness: [c.SOFT_BODY_DEF.volumeStiffness, writeFloat],
  pressure: [c.SOFT_BODY_DEF.pressure, writeFloat],
  shapeHertz: [c.SOFT_BODY_DEF.shapeHertz, writeFloat],
  tetherSlack: [c.SOFT_BODY_DEF.tetherSlack, writeFloat],
  linearDamping: [c.SOFT_BODY_DEF.linearDamping, writeFloat],
  internalDamping: [c.SOFT_BODY_DEF.internalDamping, writeFloat],
  gravityScale: [c.SOFT_BODY_DEF.gravityScale, writeFloat],
  wind: [c.SOFT_BODY_DEF.wind, writeVec3],
  airDensity: [c.SOFT_BODY_DEF.airDensity, writeFloat],
  drag: [c.SOFT_BODY_DEF.drag, writeFloat],
  lift: [c.SOFT_BODY_DEF.lift, writeFloat],
  thickness: [c.SOFT_BODY_DEF.thickness, writeFloat],
  friction: [c.SOFT_BODY_DEF.friction, writeFloat],
  sleepThreshold: [c.SOFT_BODY_DEF.sleepThreshold, writeFloat],
  filter: [c.SOFT_BODY_DEF.filter, writeFilter],
  userId: [c.SOFT_BODY_DEF.userData, writeWideId],
  enableTethers: [c.SOFT_BODY_DEF.enableTethers, writeFlag],
  enableSelfCollision: [c.SOFT_BODY_DEF.enableSelfCollision, writeFlag],
  enableSleep: [c.SOFT_BODY_DEF.enableSleep, writeFlag],
};

export const SETTING_FIELDS = { ...FIELDS, layer: null, collidesWith: null };

/**
 * @param {number} def
 * @returns {SoftBodySettings}
 */
export function readSoftSettings(def) {
  return readSettings(def, optionTable(FIELDS), [[writeFilter, readFilter]]);
}

/**
 * Writes options over a definition, and then has `use` hand it to the engine.
 * @template T
 * @param {WorldState} owner
 * @param {number} def
 * @param {OptionTable} table
 * @param {SoftBodyChanges} options
 * @param {() => T} use
 */
export function withSettings({ layers }, def, table, options, use) {
  writeOptions(def, table, options);
  return layers.attempt(() => {
    writeLayers(def + c.SOFT_BODY_DEF.filter, layers, options, options.filter);
    return use();
  });
}
