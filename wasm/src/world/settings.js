// The methods of `World` that set how it simulates, as WorldOptions describes them, and its water, air and materials.
import * as c from '../../../dist/engine.js';
import { finish } from '../bridge/call.js';
import { flag, integer, number } from '../bridge/values.js';
import { readVec3, resultOf, vec3 } from '../bridge/vectors.js';
import { getCallback, setCallback } from '../callbacks.js';
import { getWater, getWind, setWater, setWind } from '../fluids.js';
import { getDebrisLimit, setDebrisLimit } from '../fracture.js';
import { namedMaterial, readMaterial, registerMaterial } from '../materials.js';
import { readNumbers } from '../records.js';
import { liveState, WorldBase, worldId, worldState } from './base.js';

/** @import { Vec3, Vec3Like, Vec3Out } from '../bridge/vectors.js' */
/** @import { CustomFilterCallback, MixCallback, PreSolveCallback } from '../callbacks.js' */
/** @import { Material, MaterialOptions } from '../materials.js' */

export class WorldSettings extends WorldBase {
  /**
   * Sets the acceleration (m/s^2) of gravity.
   * @param {Vec3Like} gravity m/s^2. Changing it wakes nothing.
   */
  setGravity(gravity) {
    finish(c.cairn_world_set_gravity(worldId(this, 'setGravity'), vec3(gravity, 'gravity')));
  }

  /**
   * The acceleration (m/s^2) of gravity.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getGravity(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_world_get_gravity, worldId(this, 'getGravity')), out);
  }

  /**
   * Turning sleep off wakes every body.
   * @param {boolean} enabled
   */
  enableSleeping(enabled) {
    finish(c.cairn_world_enable_sleeping(worldId(this, 'enableSleeping'), flag(enabled, 'enabled')));
  }

  /** Whether the sleep of resting islands is on. */
  isSleepingEnabled() {
    return finish(c.cairn_world_is_sleeping_enabled(worldId(this, 'isSleepingEnabled'))) !== 0;
  }

  /**
   * Turns the sweeping of fast bodies on or off.
   * @param {boolean} enabled
   */
  enableContinuous(enabled) {
    finish(c.cairn_world_enable_continuous(worldId(this, 'enableContinuous'), flag(enabled, 'enabled')));
  }

  /** Whether the sweeping of fast bodies is on. */
  isContinuousEnabled() {
    return finish(c.cairn_world_is_continuous_enabled(worldId(this, 'isContinuousEnabled'))) !== 0;
  }

  /**
   * Turns the reuse of the last step's impulses on or off.
   * @param {boolean} enabled
   */
  enableWarmStarting(enabled) {
    finish(c.cairn_world_enable_warm_starting(worldId(this, 'enableWarmStarting'), flag(enabled, 'enabled')));
  }

  /** Whether the reuse of the last step's impulses is on. */
  isWarmStartingEnabled() {
    return finish(c.cairn_world_is_warm_starting_enabled(worldId(this, 'isWarmStartingEnabled'))) !== 0;
  }

  /**
   * Turns the stiffening of contacts with kinematic bodies on or off.
   * @param {boolean} enabled
   */
  enableKinematicStaticSoftness(enabled) {
    finish(
      c.cairn_world_enable_kinematic_static_softness(
        worldId(this, 'enableKinematicStaticSoftness'),
        flag(enabled, 'enabled'),
      ),
    );
  }

  /** Whether the stiffening of contacts with kinematic bodies is on. */
  isKinematicStaticSoftnessEnabled() {
    return (
      finish(c.cairn_world_is_kinematic_static_softness_enabled(worldId(this, 'isKinematicStaticSoftnessEnabled'))) !==
      0
    );
  }

  /**
   * Turns the reach of kinematic bodies' contacts over their travel on or off.
   * @param {boolean} enabled
   */
  enableKinematicSpeculation(enabled) {
    finish(
      c.cairn_world_enable_kinematic_speculation(worldId(this, 'enableKinematicSpeculation'), flag(enabled, 'enabled')),
    );
  }

  /** Whether the reach of kinematic bodies' contacts over their travel is on. */
  isKinematicSpeculationEnabled() {
    return finish(c.cairn_world_is_kinematic_speculation_enabled(worldId(this, 'isKinematicSpeculationEnabled'))) !== 0;
  }

  /**
   * Turns the reach of all moving bodies' contacts over their travel on or off.
   * @param {boolean} enabled
   */
  enableTravelSpeculation(enabled) {
    finish(c.cairn_world_enable_travel_speculation(worldId(this, 'enableTravelSpeculation'), flag(enabled, 'enabled')));
  }

  /** Whether the reach of all moving bodies' contacts over their travel is on. */
  isTravelSpeculationEnabled() {
    return finish(c.cairn_world_is_travel_speculation_enabled(worldId(this, 'isTravelSpeculationEnabled'))) !== 0;
  }

  /**
   * Sets the approach speed (m/s) below which nothing bounces.
   * @param {number} speed m/s
   */
  setRestitutionThreshold(speed) {
    finish(c.cairn_world_set_restitution_threshold(worldId(this, 'setRestitutionThreshold'), number(speed, 'speed')));
  }

  /** The approach speed (m/s) below which nothing bounces. */
  getRestitutionThreshold() {
    return finish(c.cairn_world_get_restitution_threshold(worldId(this, 'getRestitutionThreshold')));
  }

  /**
   * Sets the approach speed (m/s) that makes a `hit` event.
   * @param {number} speed m/s
   */
  setHitEventThreshold(speed) {
    finish(c.cairn_world_set_hit_event_threshold(worldId(this, 'setHitEventThreshold'), number(speed, 'speed')));
  }

  /** The approach speed (m/s) that makes a `hit` event. */
  getHitEventThreshold() {
    return finish(c.cairn_world_get_hit_event_threshold(worldId(this, 'getHitEventThreshold')));
  }

  /**
   * Sets the speed (m/s) that no body exceeds.
   * @param {number} speed m/s
   */
  setMaximumLinearSpeed(speed) {
    finish(c.cairn_world_set_maximum_linear_speed(worldId(this, 'setMaximumLinearSpeed'), number(speed, 'speed')));
  }

  /** The speed (m/s) that no body exceeds. */
  getMaximumLinearSpeed() {
    return finish(c.cairn_world_get_maximum_linear_speed(worldId(this, 'getMaximumLinearSpeed')));
  }

  /**
   * Sets into how many a heavy load may split each sub-step.
   * @param {number} refinement
   */
  setHeavyLoadRefinement(refinement) {
    const world = worldId(this, 'setHeavyLoadRefinement');
    finish(c.cairn_world_set_heavy_load_refinement(world, integer(refinement, 'refinement')));
  }

  /** Into how many a heavy load may split each sub-step. */
  getHeavyLoadRefinement() {
    return finish(c.cairn_world_get_heavy_load_refinement(worldId(this, 'getHeavyLoadRefinement')));
  }

  /**
   * Sets the contact spring, and the fastest that it pushes an overlap apart.
   * @param {number} hertz
   * @param {number} dampingRatio
   * @param {number} speed m/s
   */
  setContactTuning(hertz, dampingRatio, speed) {
    finish(
      c.cairn_world_set_contact_tuning(
        worldId(this, 'setContactTuning'),
        number(hertz, 'hertz'),
        number(dampingRatio, 'dampingRatio'),
        number(speed, 'speed'),
      ),
    );
  }

  /** The contact spring, and the fastest that it pushes an overlap apart. */
  getContactTuning() {
    const address = resultOf(c.CONTACT_TUNING, c.cairn_world_get_contact_tuning, worldId(this, 'getContactTuning'));
    return readNumbers(address, c.CONTACT_TUNING, c.CONTACT_TUNING_TYPES);
  }

  /**
   * Sets the function that mixes two shapes' frictions, or null.
   * @param {MixCallback | null} callback Null restores the surfaces' own rules.
   */
  setFrictionCallback(callback) {
    setCallback(worldState(this, 'setFrictionCallback'), 'frictionCallback', callback);
  }

  /**
   * The function that mixes two shapes' frictions, or null.
   * @returns {MixCallback | null}
   */
  getFrictionCallback() {
    return getCallback(worldId(this, 'getFrictionCallback'), 'frictionCallback');
  }

  /**
   * Sets the function that mixes two shapes' restitutions, or null.
   * @param {MixCallback | null} callback Null restores the surfaces' own rules.
   */
  setRestitutionCallback(callback) {
    setCallback(worldState(this, 'setRestitutionCallback'), 'restitutionCallback', callback);
  }

  /**
   * The function that mixes two shapes' restitutions, or null.
   * @returns {MixCallback | null}
   */
  getRestitutionCallback() {
    return getCallback(worldId(this, 'getRestitutionCallback'), 'restitutionCallback');
  }

  /**
   * Sets the function that says whether two shapes may collide, or null.
   * @param {CustomFilterCallback | null} callback For the shapes with `enableCustomFiltering`.
   */
  setCustomFilterCallback(callback) {
    setCallback(worldState(this, 'setCustomFilterCallback'), 'customFilterCallback', callback);
  }

  /**
   * The function that says whether two shapes may collide, or null.
   * @returns {CustomFilterCallback | null}
   */
  getCustomFilterCallback() {
    return getCallback(worldId(this, 'getCustomFilterCallback'), 'customFilterCallback');
  }

  /**
   * Sets the function that says whether a contact acts in this step, or null.
   * @param {PreSolveCallback | null} callback For the shapes with `enablePreSolveEvents`.
   */
  setPreSolveCallback(callback) {
    setCallback(worldState(this, 'setPreSolveCallback'), 'preSolveCallback', callback);
  }

  /**
   * The function that says whether a contact acts in this step, or null.
   * @returns {PreSolveCallback | null}
   */
  getPreSolveCallback() {
    return getCallback(worldId(this, 'getPreSolveCallback'), 'preSolveCallback');
  }

  // Debris, water and air.

  /**
   * Sets the most debris that a step leaves.
   * @param {number} limit Each step removes the oldest pieces beyond this many; Infinity by default.
   */
  setDebrisLimit(limit) {
    setDebrisLimit(worldId(this, 'setDebrisLimit'), limit);
  }

  /** The most debris that a step leaves. */
  getDebrisLimit() {
    return getDebrisLimit(worldId(this, 'getDebrisLimit'));
  }

  /**
   * Gives the world water, in place of any that it had; null removes it. A change wakes the bodies in it.
   * @param {import('../fluids.js').WaterOptions | null} [options]
   */
  setWater(options = {}) {
    setWater(worldState(this, 'setWater'), options);
  }

  /** Its water, or null. */
  getWater() {
    return getWater(worldState(this, 'getWater'));
  }

  /**
   * Gives the world air, in place of any that it had; null removes it.
   * @param {import('../fluids.js').WindOptions | null} [options]
   * @param {boolean} [wake] Whether a change wakes the bodies that it affects. Removing the air always does.
   */
  setWind(options = {}, wake = true) {
    setWind(worldState(this, 'setWind'), options, wake);
  }

  /** Its air, or null. */
  getWind() {
    return getWind(worldState(this, 'getWind'));
  }

  // Materials and layers.

  /**
   * Names a material in this world, in place of any of that name. Shapes already made keep theirs.
   * @param {string} name
   * @param {MaterialOptions} material What is left out takes its default.
   */
  registerMaterial(name, material) {
    registerMaterial(worldId(this, 'registerMaterial'), name, material);
  }

  /**
   * A registered material, or else a preset.
   * @param {string} name Of a registered material, or else of a preset.
   * @returns {Material}
   */
  getMaterial(name) {
    return readMaterial(namedMaterial(worldId(this, 'getMaterial'), name, 'name'));
  }

  /**
   * The filter bits of some layers. Each new name gets the next free bit.
   * @param {string[]} names
   * @returns {bigint}
   */
  getLayerBits(...names) {
    const { layers } = liveState(this, 'getLayerBits');
    return layers.attempt(() => layers.claim(names, 'names'));
  }
}
