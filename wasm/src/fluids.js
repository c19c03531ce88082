// Water and wind.
import * as c from '../../dist/engine.js';
import { finish } from './bridge/call.js';
import { f32, scratch } from './bridge/memory.js';
import { optionTable, writeOptions } from './bridge/options.js';
import { readSettings } from './bridge/settings.js';
import { flag, writeBits, writeFloat } from './bridge/values.js';
import { readPosition, resultOf, writeAabb, writePosition, writeVec3 } from './bridge/vectors.js';
import { requireNoBits } from './layers.js';

/** @import { Vec3, Vec3Like } from './bridge/vectors.js' */
/** @import { WorldState } from './world-state.js' */

/**
 * @typedef {object} WaterOptions
 * @property {Vec3Like} [position] Any point of the surface; the origin.
 * @property {Vec3Like} [normal] Out of the water; +Y.
 * @property {{ lower: Vec3Like, upper: Vec3Like }} [bounds] It holds the bodies whose centres are in this; everywhere.
 * @property {Vec3Like} [current] m/s; zero.
 * @property {number} [density] kg/m^3; 1000.
 * @property {number} [drag] The coefficient of the force against the flow; 1.
 * @property {number} [lift] That of the force across the flow on a slanted shape; 1.
 * @property {number} [linearDamping] 1/s, on the momentum of the displaced water; 1.
 * @property {number} [angularDamping] Likewise; 1.
 * @property {number} [surfaceDamping] s. It damps bobbing and rocking; 0.1.
 * @property {number | bigint} [maskBits] The categories that it affects; all.
 * @property {import('./layers.js').LayerNames} [layers] In place of `maskBits`.
 */
/**
 * @typedef {object} WindOptions
 * @property {Vec3Like} [velocity] m/s; zero, which is still air.
 * @property {number} [density] kg/m^3; 1.2.
 * @property {number} [drag] The coefficient of the force against the flow; 1.
 * @property {number} [lift] That of the force across the flow on a slanted shape; 1.
 * @property {number | bigint} [maskBits] The categories that it affects; all.
 * @property {import('./layers.js').LayerNames} [layers] In place of `maskBits`.
 */
/**
 * What water and air share: a density (kg/m^3), two coefficients, and the categories that it affects.
 * @typedef {{ density: number, drag: number, lift: number, maskBits: bigint }} Fluid
 */
/**
 * Water as it is read back, with the fields of `WaterOptions`.
 * @typedef {Fluid & Record<'position' | 'normal' | 'current', Vec3> & { bounds: { lower: Vec3, upper: Vec3 } }
 *   & Record<'linearDamping' | 'angularDamping' | 'surfaceDamping', number>} Water
 */
/**
 * Air as it is read back, with the fields of `WindOptions`.
 * @typedef {Fluid & { velocity: Vec3 }} Wind
 */
/**
 * @typedef {object} Submersion
 * @property {number} volume m^3
 * @property {number} fraction Of the volume of the shapes that the water affects.
 * @property {Vec3} center Of the displaced water, or with none the centre of mass.
 */

const WATER_OPTIONS = optionTable({
  position: [c.WATER_DEF.position, writePosition],
  normal: [c.WATER_DEF.normal, writeVec3],
  bounds: [c.WATER_DEF.bounds, writeAabb],
  current: [c.WATER_DEF.current, writeVec3],
  density: [c.WATER_DEF.density, writeFloat],
  drag: [c.WATER_DEF.drag, writeFloat],
  lift: [c.WATER_DEF.lift, writeFloat],
  linearDamping: [c.WATER_DEF.linearDamping, writeFloat],
  angularDamping: [c.WATER_DEF.angularDamping, writeFloat],
  surfaceDamping: [c.WATER_DEF.surfaceDamping, writeFloat],
  maskBits: [c.WATER_DEF.maskBits, writeBits],
  layers: null,
});

const WIND_OPTIONS = optionTable({
  velocity: [c.WIND_DEF.velocity, writeVec3],
  density: [c.WIND_DEF.density, writeFloat],
  drag: [c.WIND_DEF.drag, writeFloat],
  lift: [c.WIND_DEF.lift, writeFloat],
  maskBits: [c.WIND_DEF.maskBits, writeBits],
  layers: null,
});

/**
 * @param {{ sizeof: number }} struct
 * @param {(def: number, size: number) => void} init
 */
function defaults({ sizeof }, init) {
  const def = scratch(sizeof);
  init(def, sizeof);
  return def;
}

/**
 * @param {WorldState} owner
 * @param {number} address
 * @param {WaterOptions | WindOptions} options
 */
function writeLayers(owner, address, { layers, maskBits }) {
  if (layers === undefined) return;
  requireNoBits(maskBits, 'maskBits', 'layers');
  writeBits(address, owner.layers.find(layers, 'layers'), 'layers');
}

/**
 * @param {WorldState} owner
 * @param {WaterOptions | null} options
 */
export function setWater(owner, options) {
  if (options === null) return void finish(c.cairn_world_remove_water(owner.id));
  const def = writeOptions(defaults(c.WATER_DEF, c.cairn_init_water_def), WATER_OPTIONS, options);
  writeLayers(owner, def + c.WATER_DEF.maskBits, options);
  finish(c.cairn_world_set_water(owner.id, def));
}

/**
 * @param {WorldState} owner
 * @param {WindOptions | null} options
 * @param {boolean} wake
 */
export function setWind(owner, options, wake) {
  if (options === null) return void finish(c.cairn_world_remove_wind(owner.id));
  const def = writeOptions(defaults(c.WIND_DEF, c.cairn_init_wind_def), WIND_OPTIONS, options);
  writeLayers(owner, def + c.WIND_DEF.maskBits, options);
  finish(c.cairn_world_set_wind(owner.id, def, flag(wake, 'wake')));
}

/**
 * @param {WorldState} owner
 * @returns {Water | null}
 */
export function getWater(owner) {
  const def = defaults(c.WATER_DEF, c.cairn_init_water_def);
  return finish(c.cairn_world_get_water(owner.id, def)) ? readSettings(def, WATER_OPTIONS) : null;
}

/**
 * @param {WorldState} owner
 * @returns {Wind | null}
 */
export function getWind(owner) {
  const def = defaults(c.WIND_DEF, c.cairn_init_wind_def);
  return finish(c.cairn_world_get_wind(owner.id, def)) ? readSettings(def, WIND_OPTIONS) : null;
}

/**
 * @param {number} body
 * @returns {Submersion}
 */
export function getSubmersion(body) {
  const result = resultOf(c.SUBMERSION, c.cairn_body_get_submersion, body);
  return {
    volume: f32[(result + c.SUBMERSION.volume) >> 2],
    fraction: f32[(result + c.SUBMERSION.fraction) >> 2],
    center: readPosition(result + c.SUBMERSION.center),
  };
}
