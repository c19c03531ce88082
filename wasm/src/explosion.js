// Explosions.
import * as c from '../../dist/engine.js';
import { begin, finish } from './bridge/call.js';
import { scratch } from './bridge/memory.js';
import { optionTable, writeOptions } from './bridge/options.js';
import { writeBits, writeFloat } from './bridge/values.js';
import { writePosition } from './bridge/vectors.js';
import { requireNoBits } from './layers.js';

/**
 * @typedef {object} ExplosionOptions
 * @property {import('./bridge/vectors.js').Vec3Like} [position] The origin by default.
 * @property {number} [radius] m, within which a surface gets the whole impulse; 0.
 * @property {number} [falloff] m beyond the radius over which it fades to nothing; 0.
 * @property {number} [impulsePerArea] N s/m^2, of the area that a shape shows to the blast. Negative pulls inward; 0.
 * @property {number | bigint} [maskBits] The categories that it affects; all.
 * @property {import('./layers.js').LayerNames} [layers] In place of `maskBits`.
 */

const EXPLOSION_OPTIONS = optionTable({
  position: [c.EXPLOSION_DEF.position, writePosition],
  radius: [c.EXPLOSION_DEF.radius, writeFloat],
  falloff: [c.EXPLOSION_DEF.falloff, writeFloat],
  impulsePerArea: [c.EXPLOSION_DEF.impulsePerArea, writeFloat],
  maskBits: [c.EXPLOSION_DEF.maskBits, writeBits],
  layers: null,
});

/**
 * @param {import('./world-state.js').WorldState} owner
 * @param {ExplosionOptions} options
 */
export function explode(owner, options) {
  begin('explode');
  const def = scratch(c.EXPLOSION_DEF.sizeof);
  c.cairn_init_explosion_def(def, c.EXPLOSION_DEF.sizeof);
  writeOptions(def, EXPLOSION_OPTIONS, options);
  if (options.layers !== undefined) {
    requireNoBits(options.maskBits, 'maskBits', 'layers');
    writeBits(def + c.EXPLOSION_DEF.maskBits, owner.layers.find(options.layers, 'layers'), 'layers');
  }
  finish(c.cairn_world_explode(owner.id, def));
}
