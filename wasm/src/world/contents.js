// The methods of `World` that make, find and list the objects in it.
import * as c from '../../../dist/engine.js';
import { createBody } from '../body/options.js';
import { finish } from '../bridge/call.js';
import { createCharacter } from '../character.js';
import { createConcaveBody } from '../decomposition.js';
import { createJoint } from '../joints/create.js';
import { createRagdoll } from '../ragdoll/create.js';
import { createCloth, createRope, createSoftBody } from '../soft/create.js';
import { createVehicle } from '../vehicle/create.js';
import { stateOf, worldId, worldState } from './base.js';
import { WorldRunning } from './running.js';

/** @import { Body } from '../body.js' */
/** @import { BodyOptions } from '../body/options.js' */
/** @import { Character, CharacterOptions } from '../character.js' */
/** @import { ConcaveBodyOptions, ConcaveMesh, Decomposition } from '../decomposition.js' */
/** @import { AnyJoint, JointOptions, JointType } from '../joints/create.js' */
/** @import { RagdollOptions } from '../ragdoll/create.js' */
/** @import { Ragdoll } from '../ragdoll/ragdoll.js' */
/** @import { Shape } from '../shape.js' */
/** @import { ClothOptions, RopeOptions, SoftBodyOptions } from '../soft/create.js' */
/** @import { SoftBody } from '../soft/soft-body.js' */
/** @import { VehicleOptions } from '../vehicle/create.js' */
/** @import { Vehicle } from '../vehicle/vehicle.js' */

export class WorldContents extends WorldRunning {
  /**
   * Makes a body with no shapes. It is static unless `type` says otherwise.
   * @param {BodyOptions} [options]
   * @returns {Body}
   */
  createBody(options = {}) {
    return createBody(stateOf(this), options);
  }

  /**
   * A dynamic body whose one shape is a compound of a mesh's hulls, with the mass of the mesh.
   * @param {ConcaveMesh | Decomposition} source A mesh, or what decompose() made of one.
   * @param {ConcaveBodyOptions} [options]
   * @returns {Body}
   */
  createConcaveBody(source, options = {}) {
    return createConcaveBody(stateOf(this), source, options);
  }

  /**
   * The body with this id, or null.
   * @param {number} id
   * @returns {Body | null}
   */
  getBody(id) {
    return worldState(this, 'getBody').bodies.findById(id, c.cairn_world_get_body);
  }

  /**
   * The shape with this id, or null.
   * @param {number} id
   * @returns {Shape | null}
   */
  getShape(id) {
    return worldState(this, 'getShape').shapes.findById(id, c.cairn_world_get_shape);
  }

  /** @returns {Body[]} In the same order on every machine. */
  getBodies() {
    return worldState(this, 'getBodies').bodies.all();
  }

  /**
   * Joins two bodies, and wakes them.
   * @template {JointType} Type
   * @param {{ type: Type } & JointOptions<Type>} options
   * @returns {Extract<AnyJoint, { type: Type }>}
   */
  createJoint(options) {
    return /** @type {any} */ (createJoint(stateOf(this), /** @type {JointOptions} */ (options)));
  }

  /**
   * The joint with this id, or null.
   * @param {number} id
   * @returns {AnyJoint | null}
   */
  getJoint(id) {
    return worldState(this, 'getJoint').joints.findById(id, c.cairn_world_get_joint);
  }

  /** @returns {AnyJoint[]} In the same order on every machine. */
  getJoints() {
    return worldState(this, 'getJoints').joints.all();
  }

  /**
   * Makes a character, whose ground the next step finds.
   * @param {CharacterOptions} [options]
   * @returns {Character}
   */
  createCharacter(options = {}) {
    return createCharacter(stateOf(this), options);
  }

  /**
   * The character with this id, or null.
   * @param {number} id
   * @returns {Character | null}
   */
  getCharacter(id) {
    return worldState(this, 'getCharacter').characters.findById(id, c.cairn_world_get_character);
  }

  /** @returns {Character[]} In the same order on every machine. */
  getCharacters() {
    return worldState(this, 'getCharacters').characters.all();
  }

  /**
   * Makes a vehicle from a preset, facing +Z.
   * @param {VehicleOptions} [options]
   * @returns {Vehicle}
   */
  createVehicle(options = {}) {
    return createVehicle(stateOf(this), options);
  }

  /**
   * The vehicle with this id, or null.
   * @param {number} id
   * @returns {Vehicle | null}
   */
  getVehicle(id) {
    return worldState(this, 'getVehicle').vehicles.findById(id, c.cairn_world_get_vehicle);
  }

  /** @returns {Vehicle[]} In the same order on every machine. */
  getVehicles() {
    return worldState(this, 'getVehicles').vehicles.all();
  }

  /**
   * Makes a human figure, at rest.
   * @param {RagdollOptions} [options]
   * @returns {Ragdoll}
   */
  createRagdoll(options = {}) {
    return createRagdoll(stateOf(this), options);
  }

  /**
   * The ragdoll with this id, or null.
   * @param {number} id
   * @returns {Ragdoll | null}
   */
  getRagdoll(id) {
    return worldState(this, 'getRagdoll').ragdolls.findById(id, c.cairn_world_get_human);
  }

  /** @returns {Ragdoll[]} In the same order on every machine. */
  getRagdolls() {
    return worldState(this, 'getRagdolls').ragdolls.all();
  }

  /**
   * Makes cloth, from a grid or any triangle mesh.
   * @param {ClothOptions} [options]
   * @returns {SoftBody}
   */
  createCloth(options = {}) {
    return createCloth(stateOf(this), options);
  }

  /**
   * Makes a rope through some points, which are its rest shape.
   * @param {RopeOptions} options
   * @returns {SoftBody}
   */
  createRope(options) {
    return createRope(stateOf(this), options);
  }

  /**
   * Makes a body that keeps its volume or holds a pressure, from a closed mesh.
   * @param {SoftBodyOptions} options
   * @returns {SoftBody}
   */
  createSoftBody(options) {
    return createSoftBody(stateOf(this), options);
  }

  /**
   * The cloth, rope or soft body with this id, or null.
   * @param {number} id
   * @returns {SoftBody | null}
   */
  getSoftBody(id) {
    return worldState(this, 'getSoftBody').softBodies.findById(id, c.cairn_world_get_soft_body);
  }

  /** @returns {SoftBody[]} Cloth and ropes too, in the same order on every machine. */
  getSoftBodies() {
    return worldState(this, 'getSoftBodies').softBodies.all();
  }

  /** How many bodies are debris now. */
  getDebrisCount() {
    return finish(c.cairn_world_get_debris_count(worldId(this, 'getDebrisCount')));
  }
}
