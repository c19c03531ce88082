// Shapes: geometry on a body, with a material and a filter.
import * as c from '../../dist/engine.js';
import { finish } from './bridge/call.js';
import { scratch } from './bridge/memory.js';
import { optionTable, requireOptions, writeOptions } from './bridge/options.js';
import { choice, flag, narrowId, number, readName, text, wideId } from './bridge/values.js';
import { writeFlag, writeFloat, writeText, writeWideId } from './bridge/values.js';
import { readAabb, resultOf } from './bridge/vectors.js';
import { GEOMETRY_KINDS, PLACEMENT_OPTIONS, readGeometry, shapeTypeOf } from './geometry.js';
import { Handle, handle, ownerOf } from './handle.js';
import * as records from './records.js';

/** @import { Body } from './body.js' */
/** @import { Aabb, AabbOut } from './bridge/vectors.js' */
/** @import { GeometryOptions } from './geometry.js' */
/** @import { FilterOptions, MassData, SurfaceMaterial } from './records.js' */

/**
 * @typedef {object} ShapeSettings
 * @property {number} [density] kg/m^3; 1000.
 * @property {FilterOptions} [filter]
 * @property {boolean} [enableContactEvents] For the world's lists of events; false. Listeners need no flag.
 * @property {boolean} [enableHitEvents] Likewise; false.
 * @property {boolean} [updateBodyMass] False leaves the mass for a later applyMassFromShapes(); true.
 * @property {string | null} [name]
 * @property {number | bigint} [userId] An integer that is part of the world's state; 0.
 * @property {any} [userData]
 */
/** @typedef {GeometryOptions & Partial<SurfaceMaterial> & ShapeSettings} ShapeOptions */

const SHAPE_OPTIONS = optionTable({
  type: null,
  ...records.materialFields(c.SHAPE_DEF.baseMaterial),
  filter: [c.SHAPE_DEF.filter, records.writeFilter],
  density: [c.SHAPE_DEF.density, writeFloat],
  enableContactEvents: [c.SHAPE_DEF.enableContactEvents, writeFlag],
  enableHitEvents: [c.SHAPE_DEF.enableHitEvents, writeFlag],
  updateBodyMass: [c.SHAPE_DEF.updateBodyMass, writeFlag],
  name: [c.SHAPE_DEF.name, writeText],
  userId: [c.SHAPE_DEF.userData, writeWideId],
  userData: null,
});

/** Each kind of geometry has a table of its own, so that a sphere refuses `halfExtents`. */
const OPTIONS_BY_KIND = Object.fromEntries(
  Object.values(GEOMETRY_KINDS).map((kind) => {
    const table = new Map(SHAPE_OPTIONS);
    for (const name of [...kind.options, ...PLACEMENT_OPTIONS]) table.set(name, null);
    return [kind.code, table];
  }),
);

/**
 * @param {Body} body
 * @param {ShapeOptions} options
 * @returns {Shape}
 */
export function createShape(body, options) {
  const bodyId = handle(body, 'addShape');
  requireOptions(options, 'options');
  const kind = choice(GEOMETRY_KINDS, options.type, 'type');
  const def = scratch(c.SHAPE_DEF.sizeof);
  c.cairn_init_shape_def(def, c.SHAPE_DEF.sizeof);
  writeOptions(def, OPTIONS_BY_KIND[kind.code], options);

  const shapeId = scratch(c.SHAPE_ID.sizeof);
  finish(kind.createShape(shapeId, bodyId, def, options));
  const shape = ownerOf(body).shapes.add(shapeId);
  shape.userData = options.userData;
  return shape;
}

/** A shape, made by `body.addShape()`. */
export class Shape extends Handle {
  /** False once it is destroyed or a restore discards it, until a restore brings it back. */
  isValid() {
    return c.cairn_shape_is_valid(handle(this, 'isValid')) !== 0;
  }

  /** Removes the shape from its body, and wakes what it touched. */
  destroy(updateBodyMass = true) {
    const status = c.cairn_destroy_shape(handle(this, 'destroy'), flag(updateBodyMass, 'updateBodyMass'));
    if (status === c.CAIRN_OK) ownerOf(this).shapes.remove(this);
    finish();
  }

  /** @returns {Body} */
  getBody() {
    return ownerOf(this).bodies.find(resultOf(c.BODY_ID, c.cairn_shape_get_body, handle(this, 'getBody')));
  }

  getType() {
    return shapeTypeOf(finish(c.cairn_shape_get_type(handle(this, 'getType'))));
  }

  /** The geometry in the body's frame, with its placement and scale worked in. */
  getGeometry() {
    return readGeometry(resultOf(c.GEOMETRY, c.cairn_shape_get_geometry, handle(this, 'getGeometry')));
  }

  /**
   * The tight bounds in the world.
   * @template {AabbOut} [T=Aabb]
   * @param {T} [out]
   */
  getAabb(out) {
    return readAabb(resultOf(c.AABB, c.cairn_shape_get_aabb, handle(this, 'getAabb')), out);
  }

  /**
   * The shape's own share of its body's mass.
   * @param {MassData} [out]
   */
  computeMassData(out) {
    const shape = handle(this, 'computeMassData');
    return records.readMassData(resultOf(c.MASS_DATA, c.cairn_shape_compute_mass_data, shape), out);
  }

  /** @param {number} density kg/m^3 */
  setDensity(density, updateBodyMass = true) {
    const shape = handle(this, 'setDensity');
    finish(c.cairn_shape_set_density(shape, number(density, 'density'), flag(updateBodyMass, 'updateBodyMass')));
  }

  getDensity() {
    return finish(c.cairn_shape_get_density(handle(this, 'getDensity')));
  }

  /** @param {number} friction */
  setFriction(friction) {
    finish(c.cairn_shape_set_friction(handle(this, 'setFriction'), number(friction, 'friction')));
  }

  getFriction() {
    return finish(c.cairn_shape_get_friction(handle(this, 'getFriction')));
  }

  /** @param {number} restitution 0 to 1 */
  setRestitution(restitution) {
    finish(c.cairn_shape_set_restitution(handle(this, 'setRestitution'), number(restitution, 'restitution')));
  }

  getRestitution() {
    return finish(c.cairn_shape_get_restitution(handle(this, 'getRestitution')));
  }

  /** @param {Partial<SurfaceMaterial>} material What is left out takes its default. */
  setSurfaceMaterial(material) {
    finish(c.cairn_shape_set_surface_material(handle(this, 'setSurfaceMaterial'), records.surfaceMaterial(material)));
  }

  getSurfaceMaterial() {
    const shape = handle(this, 'getSurfaceMaterial');
    return records.readSurfaceMaterial(resultOf(c.SURFACE_MATERIAL, c.cairn_shape_get_surface_material, shape));
  }

  /**
   * Ends the contacts that the new filter forbids, and keeps the others.
   * @param {FilterOptions} filter What is left out takes its default.
   */
  setFilter(filter) {
    finish(c.cairn_shape_set_filter(handle(this, 'setFilter'), records.filter(filter)));
  }

  getFilter() {
    return records.readFilter(resultOf(c.FILTER, c.cairn_shape_get_filter, handle(this, 'getFilter')));
  }

  /**
   * Puts the touches that begin from now on in the world's lists of events. Listeners need no flag.
   * @param {boolean} enabled
   */
  enableContactEvents(enabled) {
    finish(c.cairn_shape_enable_contact_events(handle(this, 'enableContactEvents'), flag(enabled, 'enabled')));
  }

  areContactEventsEnabled() {
    return finish(c.cairn_shape_are_contact_events_enabled(handle(this, 'areContactEventsEnabled'))) !== 0;
  }

  /** @param {boolean} enabled */
  enableHitEvents(enabled) {
    finish(c.cairn_shape_enable_hit_events(handle(this, 'enableHitEvents'), flag(enabled, 'enabled')));
  }

  areHitEventsEnabled() {
    return finish(c.cairn_shape_are_hit_events_enabled(handle(this, 'areHitEventsEnabled'))) !== 0;
  }

  /** @param {number | bigint} userId */
  setUserId(userId) {
    finish(c.cairn_shape_set_user_data(handle(this, 'setUserId'), wideId(userId, 'userId')));
  }

  /** A number, or a BigInt if it is past the safe integers. */
  getUserId() {
    return narrowId(finish(c.cairn_shape_get_user_data(handle(this, 'getUserId'))));
  }

  /** @param {string | null} name */
  setName(name) {
    finish(c.cairn_shape_set_name(handle(this, 'setName'), text(name, 'name')));
  }

  getName() {
    return readName(c.cairn_shape_get_name, handle(this, 'getName'));
  }
}
