// What surfaces are made of, and the materials that a world knows by name.
import * as c from '../../dist/engine.js';
import { requireArray, requireAtMost } from './bridge/arrays.js';
import { enter, finish, mustBe, within } from './bridge/call.js';
import { f32, i32, keepingScratch, readText, scratch, u32, u8 } from './bridge/memory.js';
import { optionTable, writeOptions } from './bridge/options.js';
import { choiceWriter, nameOf, readWideId, text, writeColor, writeFloat, writeWideId } from './bridge/values.js';
import { readVec3, writeVec3 } from './bridge/vectors.js';

/** @import { Span } from './bridge/arrays.js' */
/** @import { Field } from './bridge/options.js' */
/** @import { Temporaries } from './bridge/temporaries.js' */
/** @import { Vec3, Vec3Like } from './bridge/vectors.js' */

/**
 * How two surfaces' values become their contact's. The default is the geometric mean of frictions, and the maximum of
 * restitutions. It gives way to any other rule, and of two others the earlier in this list wins.
 * @typedef {'default' | 'average' | 'minimum' | 'maximum' | 'multiply'} CombineRule
 */

/**
 * @typedef {object} SurfaceOptions
 * @property {number} [friction] 0.6
 * @property {number} [restitution] 0 to 1; 0.
 * @property {number} [rollingResistance] The torque against rolling, over the radius and the normal force; 0.
 * @property {Vec3Like} [tangentVelocity] m/s, in the body's frame, at which the surface moves, as a conveyor's does.
 * @property {CombineRule} [frictionCombine] 'default'
 * @property {CombineRule} [restitutionCombine] 'default'
 * @property {number | bigint} [userMaterialId] Passed to mixing callbacks, and given back by events and queries; 0.
 * @property {number} [customColor] For debug drawing, as 0xRRGGBB; 0, which colours by the body's state.
 */
/** @typedef {Required<SurfaceOptions> & { tangentVelocity: Vec3 }} SurfaceMaterial */

/**
 * @typedef {object} BulkOptions
 * @property {number} [density] kg/m^3; 1000.
 * @property {number} [linearDamping] 1/s; 0.
 * @property {number} [angularDamping] 1/s; 0.
 */
/** @typedef {SurfaceOptions & BulkOptions} MaterialOptions */
/** @typedef {SurfaceMaterial & Required<BulkOptions>} Material All that a named material sets. */

const SURFACE = c.SURFACE_MATERIAL;

/** @type {Record<CombineRule, number>} */
const COMBINE_RULES = {
  default: c.CAIRN_COMBINE_DEFAULT,
  average: c.CAIRN_COMBINE_AVERAGE,
  minimum: c.CAIRN_COMBINE_MINIMUM,
  maximum: c.CAIRN_COMBINE_MAXIMUM,
  multiply: c.CAIRN_COMBINE_MULTIPLY,
};

/**
 * The options for a surface that lies `offset` bytes into a struct.
 * @param {number} offset
 * @returns {Record<string, Field>}
 */
export function surfaceFields(offset) {
  return {
    friction: [offset + SURFACE.friction, writeFloat],
    restitution: [offset + SURFACE.restitution, writeFloat],
    rollingResistance: [offset + SURFACE.rollingResistance, writeFloat],
    tangentVelocity: [offset + SURFACE.tangentVelocity, writeVec3],
    frictionCombine: [offset + SURFACE.frictionCombine, choiceWriter(COMBINE_RULES)],
    restitutionCombine: [offset + SURFACE.restitutionCombine, choiceWriter(COMBINE_RULES)],
    userMaterialId: [offset + SURFACE.userMaterialId, writeWideId],
    customColor: [offset + SURFACE.customColor, writeColor],
  };
}

const SURFACE_OPTIONS = optionTable(surfaceFields(0));

const MATERIAL_OPTIONS = optionTable({
  ...surfaceFields(c.MATERIAL.surface),
  density: [c.MATERIAL.density, writeFloat],
  linearDamping: [c.MATERIAL.linearDamping, writeFloat],
  angularDamping: [c.MATERIAL.angularDamping, writeFloat],
});

/**
 * Puts a surface in scratch space.
 * @param {number} world
 * @param {SurfaceOptions | string} value Its options, or the name of a material.
 */
export function surfaceMaterial(world, value) {
  if (typeof value === 'string') return namedMaterial(world, value, 'material') + c.MATERIAL.surface;
  const address = scratch(SURFACE.sizeof);
  c.cairn_default_surface_material(address);
  return writeOptions(address, SURFACE_OPTIONS, value, 'material');
}

/**
 * @param {number} target
 * @param {number} source
 */
export function copySurface(target, source) {
  u8.copyWithin(target, source, source + SURFACE.sizeof);
}

/**
 * @param {Temporaries} temporaries
 * @param {number} world
 * @param {readonly (SurfaceOptions | string)[]} values
 * @returns {Span}
 */
export function surfaceList(temporaries, world, values) {
  requireArray(values, 'materials');
  const count = values.length;
  requireAtMost(count, c.CAIRN_MAX_MATERIALS, 'a shape', 'materials');
  const address = temporaries.block(count * SURFACE.sizeof);
  keepingScratch(() => {
    for (let i = 0; i < count; i++) {
      within(`materials[${i}]`, () => copySurface(address + i * SURFACE.sizeof, surfaceMaterial(world, values[i])));
    }
  });
  return { address, count };
}

/**
 * @param {number} address
 * @returns {SurfaceMaterial}
 */
export function readSurfaceMaterial(address) {
  return {
    friction: f32[(address + SURFACE.friction) >> 2],
    restitution: f32[(address + SURFACE.restitution) >> 2],
    rollingResistance: f32[(address + SURFACE.rollingResistance) >> 2],
    tangentVelocity: readVec3(address + SURFACE.tangentVelocity),
    frictionCombine: nameOf(COMBINE_RULES, i32[(address + SURFACE.frictionCombine) >> 2]),
    restitutionCombine: nameOf(COMBINE_RULES, i32[(address + SURFACE.restitutionCombine) >> 2]),
    userMaterialId: readWideId(address + SURFACE.userMaterialId),
    customColor: u32[(address + SURFACE.customColor) >> 2],
  };
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function materialName(value, name) {
  if (typeof value !== 'string') throw mustBe(name, "a material's name", value);
  return text(value, name);
}

/**
 * Puts a registered material, or else a preset, in scratch space.
 * @param {number} world
 * @param {string} value
 * @param {string} name
 */
export function namedMaterial(world, value, name) {
  const address = scratch(c.MATERIAL.sizeof);
  finish(c.cairn_world_get_material(world, materialName(value, name), address));
  return address;
}

/**
 * @param {number} address
 * @returns {Material}
 */
export function readMaterial(address) {
  return {
    ...readSurfaceMaterial(address + c.MATERIAL.surface),
    density: f32[(address + c.MATERIAL.density) >> 2],
    linearDamping: f32[(address + c.MATERIAL.linearDamping) >> 2],
    angularDamping: f32[(address + c.MATERIAL.angularDamping) >> 2],
  };
}

/**
 * @param {number} world
 * @param {string} name
 * @param {MaterialOptions} options
 */
export function registerMaterial(world, name, options) {
  const material = scratch(c.MATERIAL.sizeof);
  c.cairn_default_material(material);
  writeOptions(material, MATERIAL_OPTIONS, options, 'material');
  finish(c.cairn_world_register_material(world, materialName(name, 'name'), material));
}

/** The names of the materials that every world knows. */
export function getMaterialPresetNames() {
  enter('getMaterialPresetNames');
  /** @type {string[]} */
  const names = [];
  for (;;) {
    const address = c.cairn_get_material_preset_name(names.length);
    if (address === 0) return names;
    names.push(readText(address));
  }
}
