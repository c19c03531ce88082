// What `body.addShape()` takes, and the making of the engine's shape from it.
import * as c from '../../dist/engine.js';
import { writeSpan } from './bridge/arrays.js';
import { begin, finish } from './bridge/call.js';
import { f32, scratch } from './bridge/memory.js';
import { optionTable, writeOptions } from './bridge/options.js';
import { Temporaries } from './bridge/temporaries.js';
import { writeBits, writeFlag, writeFloat, writeText, writeWideId } from './bridge/values.js';
import { GEOMETRY_KINDS } from './geometry.js';
import { handle, ownerOf } from './handle.js';
import { chooseKind, kindTable, writeGeometry } from './kinds/kind.js';
import { requireNoBits } from './layers.js';
import { copySurface, namedMaterial, readMaterial, surfaceFields, surfaceList } from './materials.js';
import { FILTER_FIELDS, writeFilter } from './records.js';

/** @import { Body } from './body.js' */
/** @import { Field } from './bridge/options.js' */
/** @import { GeometryOptions } from './geometry.js' */
/** @import { LayerOptions, Layers } from './layers.js' */
/** @import { Material, SurfaceOptions } from './materials.js' */
/** @import { FilterOptions } from './records.js' */
/** @import { Shape } from './shape.js' */

/**
 * @typedef {object} ShapeSettings
 * @property {string} [material] The name of a material, which supplies what is not given: the surface, the density,
 *   and the damping of a body that has none.
 * @property {readonly (SurfaceOptions | string)[]} [materials] Surfaces, or the names of materials, for the material
 *   indices of a mesh or a height field.
 * @property {number} [density] kg/m^3; 1000.
 * @property {FilterOptions} [filter] What it collides with.
 * @property {boolean} [isSensor] Detects overlaps and does not collide. It has mass unless its density is 0; false.
 * @property {boolean} [enableContactEvents] For the world's lists of events; false. Listeners need no flag.
 * @property {boolean} [enablePersistEvents] Likewise; false.
 * @property {boolean} [enableHitEvents] Likewise; false.
 * @property {boolean} [enableSensorEvents] Likewise, on both the sensor and the visitor; false.
 * @property {boolean} [enablePreSolveEvents] Asks the world's pre-solve callback about its contacts; false.
 * @property {boolean} [enableCustomFiltering] Asks the world's custom filter about its pairs; false.
 * @property {boolean} [updateBodyMass] False leaves the mass for a later applyMassFromShapes(); true.
 * @property {string | null} [name] Up to 1,024 bytes of UTF-8, which are saved and rolled back.
 * @property {number | bigint} [userId] An integer that is part of the world's state; 0.
 * @property {any} [userData] Any value, which is neither saved nor rolled back.
 */
/** @typedef {GeometryOptions & SurfaceOptions & LayerOptions & ShapeSettings} ShapeOptions */

/** @type {Record<string, Field | null>} */
export const SHAPE_FIELDS = {
  ...surfaceFields(c.SHAPE_DEF.baseMaterial),
  material: null,
  materials: null,
  density: [c.SHAPE_DEF.density, writeFloat],
  filter: [c.SHAPE_DEF.filter, writeFilter],
  layer: null,
  collidesWith: null,
  isSensor: [c.SHAPE_DEF.isSensor, writeFlag],
  enableContactEvents: [c.SHAPE_DEF.enableContactEvents, writeFlag],
  enablePersistEvents: [c.SHAPE_DEF.enablePersistEvents, writeFlag],
  enableHitEvents: [c.SHAPE_DEF.enableHitEvents, writeFlag],
  enableSensorEvents: [c.SHAPE_DEF.enableSensorEvents, writeFlag],
  enablePreSolveEvents: [c.SHAPE_DEF.enablePreSolveEvents, writeFlag],
  enableCustomFiltering: [c.SHAPE_DEF.enableCustomFiltering, writeFlag],
  updateBodyMass: [c.SHAPE_DEF.updateBodyMass, writeFlag],
  name: [c.SHAPE_DEF.name, writeText],
  userId: [c.SHAPE_DEF.userData, writeWideId],
  userData: null,
};

const SHAPE_TABLE = kindTable(GEOMETRY_KINDS, SHAPE_FIELDS);
const LAYERED_FILTER_OPTIONS = optionTable({ ...FILTER_FIELDS, layer: null, collidesWith: null });

/**
 * Levels make thousands of shapes before the JIT is warm, so this does without the closures of `layers.attempt()` and
 * `withTemporaries()`, each of which it would compile with all the rest inlined.
 * @param {Body} body
 * @param {ShapeOptions} options
 * @returns {Shape}
 */
export function createShape(body, options) {
  begin('addShape');
  const owner = ownerOf(body);
  const layerCount = owner.layers.count();
  const temporaries = new Temporaries();
  try {
    const { kind, table } = chooseKind(SHAPE_TABLE, options, 'options');
    const { address: def, material } = writeShapeDef(owner, table, options, temporaries);
    const geometry = writeGeometry(scratch(c.GEOMETRY.sizeof), kind, options, temporaries);

    const shapeId = scratch(c.SHAPE_ID.sizeof);
    finish(c.cairn_create_shape(shapeId, handle(body, 'addShape'), def, geometry));
    const shape = owner.shapes.add(shapeId);
    shape.userData = options.userData;
    if (material) supplyDamping(body, material);
    return shape;
  } catch (error) {
    owner.layers.keepFirst(layerCount);
    throw error;
  } finally {
    temporaries.release();
  }
}

/**
 * Puts a shape's definition in scratch space, and gives the material that it names, if any.
 * @param {import('./world-state.js').WorldState} owner
 * @param {import('./bridge/options.js').OptionTable} table
 * @param {SurfaceOptions & LayerOptions & ShapeSettings} options
 * @param {Temporaries} temporaries
 */
export function writeShapeDef(owner, table, options, temporaries) {
  const def = scratch(c.SHAPE_DEF.sizeof);
  c.cairn_init_shape_def(def, c.SHAPE_DEF.sizeof);
  const material = options.material === undefined ? null : writeNamedMaterial(def, owner.id, options.material);
  writeOptions(def, table, options);
  writeLayers(def + c.SHAPE_DEF.filter, owner.layers, options, options.filter);
  if (options.materials !== undefined) {
    const surfaces = surfaceList(temporaries, owner.id, options.materials);
    writeSpan(def + c.SHAPE_DEF.materials, def + c.SHAPE_DEF.materialCount, surfaces);
  }
  return { address: def, material };
}

/**
 * @param {number} def
 * @param {number} world
 * @param {string} name
 */
function writeNamedMaterial(def, world, name) {
  const address = namedMaterial(world, name, 'material');
  const material = readMaterial(address);
  copySurface(def + c.SHAPE_DEF.baseMaterial, address + c.MATERIAL.surface);
  f32[(def + c.SHAPE_DEF.density) >> 2] = material.density;
  return material;
}

/**
 * @param {Body} body
 * @param {Material} material
 */
export function supplyDamping(body, { linearDamping, angularDamping }) {
  if (linearDamping > 0 && body.getLinearDamping() === 0) body.setLinearDamping(linearDamping);
  if (angularDamping > 0 && body.getAngularDamping() === 0) body.setAngularDamping(angularDamping);
}

/**
 * @param {number} filter
 * @param {Layers} layers
 * @param {LayerOptions} names
 * @param {FilterOptions} [bits] What was given beside the names.
 */
export function writeLayers(filter, layers, { layer, collidesWith }, bits) {
  if (layer !== undefined) {
    requireNoBits(bits?.categoryBits, 'categoryBits', 'layer');
    writeBits(filter + c.FILTER.categoryBits, layers.claim(layer, 'layer'), 'layer');
  }
  if (collidesWith !== undefined) {
    requireNoBits(bits?.maskBits, 'maskBits', 'collidesWith');
    writeBits(filter + c.FILTER.maskBits, layers.claim(collidesWith, 'collidesWith'), 'collidesWith');
  }
}

/**
 * @param {Shape} shape
 * @param {FilterOptions & LayerOptions} options
 */
export function setFilter(shape, options) {
  const shapeId = handle(shape, 'setFilter');
  const { layers } = ownerOf(shape);
  const filter = scratch(c.FILTER.sizeof);
  c.cairn_default_filter(filter);
  writeOptions(filter, LAYERED_FILTER_OPTIONS, options, 'filter');
  layers.attempt(() => {
    writeLayers(filter, layers, options, options);
    finish(c.cairn_shape_set_filter(shapeId, filter));
  });
}
