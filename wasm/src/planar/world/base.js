// A 2D world's life, its names and its units: the first of the classes that make up the 2D `World`.
import * as c from '../../../../dist/engine.js';
import { begin, finish } from '../../bridge/call.js';
import { World as SolidWorld } from '../../world.js';
import { stateOf } from '../../world/base.js';
import { faceOn, innerOf, scaleOf } from '../facade.js';

/** @import { Facade } from '../facade.js' */

/**
 * Begins a call on a 2D world, and gives its C id.
 * @param {Facade} world
 * @param {string} call
 */
export function planarId(world, call) {
  begin(call);
  return stateOf(innerOf(world)).id;
}

/**
 * Begins a call that needs only the units of a world, and refuses one that has been destroyed.
 * @param {Facade} world
 * @param {string} call
 */
export function unitsOf(world, call) {
  return finish(c.cairn_world_get_units_per_meter(planarId(world, call)));
}

/**
 * Has a world's objects take up its units, which a load or a restore may have changed.
 * @param {Facade} world
 */
export function readUnits(world) {
  scaleOf(world).units = finish(c.cairn_world_get_units_per_meter(stateOf(innerOf(world)).id));
}

export class WorldBase extends faceOn(SolidWorld, [
  'isValid',
  'destroy',
  'getDimension',
  'setUserId',
  'getUserId',
  'setName',
  'getName',
  'setUserData',
  'getUserData',
]) {
  /** As it was created with. */
  getUnitsPerMeter() {
    return unitsOf(this, 'getUnitsPerMeter');
  }
}
