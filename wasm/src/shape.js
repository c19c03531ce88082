// Shapes: geometry on a body, with a material and a filter.
import * as c from '../../dist/engine.js';
import { finish } from './bridge/call.js';
import { flag, integer, narrowId, number, readList, readName, text, wideId } from './bridge/values.js';
import { readAabb, resultOf } from './bridge/vectors.js';
import { readContacts } from './events.js';
import { GEOMETRY_KINDS, readGeometry, shapeTypeOf, withGeometry } from './geometry.js';
import { readFractureMesh } from './fracture.js';
import { Handle, handle, ownerOf } from './handle.js';
import { kindTable } from './kinds/kind.js';
import { materialName, readSurfaceMaterial, surfaceMaterial } from './materials.js';
import * as records from './records.js';
import { setFilter } from './shape-options.js';

/** @import { Body } from './body.js' */
/** @import { Aabb, AabbOut } from './bridge/vectors.js' */
/** @import { ContactData } from './events.js' */
/** @import { GeometryOptions } from './geometry.js' */
/** @import { LayerOptions } from './layers.js' */
/** @import { SurfaceOptions } from './materials.js' */
/** @import { FilterOptions, MassData } from './records.js' */

const GEOMETRY_TABLE = kindTable(GEOMETRY_KINDS);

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

  /**
   * The body that it is on.
   * @returns {Body}
   */
  getBody() {
    return ownerOf(this).bodies.find(resultOf(c.BODY_ID, c.cairn_shape_get_body, handle(this, 'getBody')));
  }

  /**
   * The world that it is in.
   * @returns {import('./world.js').World}
   */
  getWorld() {
    finish(c.cairn_shape_get_type(handle(this, 'getWorld')));
    return ownerOf(this).world;
  }

  /** The kind of its geometry. */
  getType() {
    return shapeTypeOf(finish(c.cairn_shape_get_type(handle(this, 'getType'))));
  }

  /** The geometry in the body's frame, with its placement and scale worked in. */
  getGeometry() {
    return readGeometry(resultOf(c.GEOMETRY, c.cairn_shape_get_geometry, handle(this, 'getGeometry')));
  }

  /**
   * Gives the shape new geometry of any kind, updates its body's mass, and wakes what it touched.
   * @param {GeometryOptions} geometry
   */
  setGeometry(geometry) {
    const shape = handle(this, 'setGeometry');
    withGeometry(GEOMETRY_TABLE, geometry, (address) => finish(c.cairn_shape_set_geometry(shape, address)));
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

  /**
   * Sets its density (kg/m^3).
   * @param {number} density kg/m^3
   */
  setDensity(density, updateBodyMass = true) {
    const shape = handle(this, 'setDensity');
    finish(c.cairn_shape_set_density(shape, number(density, 'density'), flag(updateBodyMass, 'updateBodyMass')));
  }

  /** Its density (kg/m^3). */
  getDensity() {
    return finish(c.cairn_shape_get_density(handle(this, 'getDensity')));
  }

  /**
   * Sets its coefficient of friction.
   * @param {number} friction
   */
  setFriction(friction) {
    finish(c.cairn_shape_set_friction(handle(this, 'setFriction'), number(friction, 'friction')));
  }

  /** Its coefficient of friction. */
  getFriction() {
    return finish(c.cairn_shape_get_friction(handle(this, 'getFriction')));
  }

  /**
   * Sets its restitution, from 0 to 1.
   * @param {number} restitution 0 to 1
   */
  setRestitution(restitution) {
    finish(c.cairn_shape_set_restitution(handle(this, 'setRestitution'), number(restitution, 'restitution')));
  }

  /** Its restitution, from 0 to 1. */
  getRestitution() {
    return finish(c.cairn_shape_get_restitution(handle(this, 'getRestitution')));
  }

  /**
   * Sets its whole surface: friction, restitution and the rest.
   * @param {SurfaceOptions | string} material What is left out takes its default. A name gives only its surface.
   */
  setSurfaceMaterial(material) {
    const shape = handle(this, 'setSurfaceMaterial');
    finish(c.cairn_shape_set_surface_material(shape, surfaceMaterial(ownerOf(this).id, material)));
  }

  /** Its whole surface: friction, restitution and the rest. */
  getSurfaceMaterial() {
    const shape = handle(this, 'getSurfaceMaterial');
    return readSurfaceMaterial(resultOf(c.SURFACE_MATERIAL, c.cairn_shape_get_surface_material, shape));
  }

  /** The length of the `materials` that it was made with. */
  getMaterialCount() {
    return finish(c.cairn_shape_get_material_count(handle(this, 'getMaterialCount')));
  }

  /**
   * Replaces one of its `materials`.
   * @param {number} index
   * @param {SurfaceOptions | string} material
   */
  setMeshMaterial(index, material) {
    const shape = handle(this, 'setMeshMaterial');
    finish(
      c.cairn_shape_set_mesh_material(shape, integer(index, 'index'), surfaceMaterial(ownerOf(this).id, material)),
    );
  }

  /**
   * One of the surfaces that it was given as `materials`.
   * @param {number} index
   */
  getMeshMaterial(index) {
    const shape = handle(this, 'getMeshMaterial');
    return readSurfaceMaterial(
      resultOf(c.SURFACE_MATERIAL, c.cairn_shape_get_mesh_material, shape, integer(index, 'index')),
    );
  }

  /**
   * Gives the shape a named material's surface and density, and its body that material's damping.
   * @param {string} name
   */
  applyMaterial(name) {
    finish(c.cairn_shape_apply_material(handle(this, 'applyMaterial'), materialName(name, 'name')));
  }

  /**
   * Ends the contacts that the new filter forbids, and keeps the others.
   * @param {FilterOptions & LayerOptions} filter What is left out takes its default.
   */
  setFilter(filter) {
    setFilter(this, filter);
  }

  /** What it collides with. */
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

  /** Whether the listing of its touches' begins and ends is on. */
  areContactEventsEnabled() {
    return finish(c.cairn_shape_are_contact_events_enabled(handle(this, 'areContactEventsEnabled'))) !== 0;
  }

  /**
   * Turns the listing of its impacts on or off.
   * @param {boolean} enabled
   */
  enableHitEvents(enabled) {
    finish(c.cairn_shape_enable_hit_events(handle(this, 'enableHitEvents'), flag(enabled, 'enabled')));
  }

  /** Whether the listing of its impacts is on. */
  areHitEventsEnabled() {
    return finish(c.cairn_shape_are_hit_events_enabled(handle(this, 'areHitEventsEnabled'))) !== 0;
  }

  /**
   * Turns the listing of its touches in every step on or off.
   * @param {boolean} enabled
   */
  enablePersistEvents(enabled) {
    finish(c.cairn_shape_enable_persist_events(handle(this, 'enablePersistEvents'), flag(enabled, 'enabled')));
  }

  /** Whether the listing of its touches in every step is on. */
  arePersistEventsEnabled() {
    return finish(c.cairn_shape_are_persist_events_enabled(handle(this, 'arePersistEventsEnabled'))) !== 0;
  }

  /**
   * Turns the listing of its sensor events on or off.
   * @param {boolean} enabled
   */
  enableSensorEvents(enabled) {
    finish(c.cairn_shape_enable_sensor_events(handle(this, 'enableSensorEvents'), flag(enabled, 'enabled')));
  }

  /** Whether the listing of its sensor events is on. */
  areSensorEventsEnabled() {
    return finish(c.cairn_shape_are_sensor_events_enabled(handle(this, 'areSensorEventsEnabled'))) !== 0;
  }

  /**
   * Turns the asking of the pre-solve callback about its contacts on or off.
   * @param {boolean} enabled
   */
  enablePreSolveEvents(enabled) {
    finish(c.cairn_shape_enable_pre_solve_events(handle(this, 'enablePreSolveEvents'), flag(enabled, 'enabled')));
  }

  /** Whether the asking of the pre-solve callback about its contacts is on. */
  arePreSolveEventsEnabled() {
    return finish(c.cairn_shape_are_pre_solve_events_enabled(handle(this, 'arePreSolveEventsEnabled'))) !== 0;
  }

  /**
   * Applies to the pairs that are found from now on.
   * @param {boolean} enabled
   */
  enableCustomFiltering(enabled) {
    finish(c.cairn_shape_enable_custom_filtering(handle(this, 'enableCustomFiltering'), flag(enabled, 'enabled')));
  }

  /** Whether the asking of the custom filter about its pairs is on. */
  isCustomFilteringEnabled() {
    return finish(c.cairn_shape_is_custom_filtering_enabled(handle(this, 'isCustomFilteringEnabled'))) !== 0;
  }

  /** Whether it only detects overlaps, which is fixed when it is added. */
  isSensor() {
    return finish(c.cairn_shape_is_sensor(handle(this, 'isSensor'))) !== 0;
  }

  /** @returns {Shape[]} Those that overlapped this sensor at the end of the last step, and still exist. */
  getSensorOverlaps() {
    return readList(
      (visitors, capacity) => c.cairn_shape_get_sensor_overlaps(handle(this, 'getSensorOverlaps'), visitors, capacity),
      c.SHAPE_ID.sizeof,
      (address) => ownerOf(this).shapes.find(address),
    );
  }

  /** @returns {ContactData[]} The shape's contacts, in a fixed order. */
  getContactData() {
    return readContacts(this, c.cairn_shape_get_contact_data);
  }

  /** The triangles of a hull, face by face, with those marked that a break has cut. Other shapes have none. */
  getFractureMesh() {
    return readFractureMesh(this, c.cairn_shape_get_fracture_mesh);
  }

  /**
   * Sets its integer id, which is saved and rolled back.
   * @param {number | bigint} userId
   */
  setUserId(userId) {
    finish(c.cairn_shape_set_user_data(handle(this, 'setUserId'), wideId(userId, 'userId')));
  }

  /** A number, or a BigInt if it is past the safe integers. */
  getUserId() {
    return narrowId(finish(c.cairn_shape_get_user_data(handle(this, 'getUserId'))));
  }

  /**
   * Sets its name.
   * @param {string | null} name
   */
  setName(name) {
    finish(c.cairn_shape_set_name(handle(this, 'setName'), text(name, 'name')));
  }

  /** Its name. */
  getName() {
    return readName(c.cairn_shape_get_name, handle(this, 'getName'));
  }
}
