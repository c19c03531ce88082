// The JavaScript side of one world, which the world and its objects share and users never see.
import * as c from '../../dist/engine.js';
import { Body } from './body.js';
import { finish } from './bridge/call.js';
import { Character } from './character.js';
import { removeBrokenJoints } from './events.js';
import { followDestruction } from './fracture.js';
import { HandleTable } from './handle-table.js';
import { jointObject } from './joints/create.js';
import { Layers } from './layers.js';
import { Listeners } from './listeners.js';
import { Ragdoll } from './ragdoll/ragdoll.js';
import { Shape } from './shape.js';
import { Vehicle } from './vehicle/vehicle.js';
import { SoftBody } from './soft/soft-body.js';

/** @import { DrawableHooks } from './draw.js' */
/** @import { SavedTable } from './handle-table.js' */
/** @import { LoadReport } from './save.js' */
/** @import { AnyJoint } from './joints/create.js' */
/** @import { World } from './world.js' */

export class WorldState {
  /** @type {HandleTable<any>[]} One for each kind of object. */
  #tables = [];
  /** @type {HandleTable<Body>} */
  bodies = this.#addTable(
    (table, address) => new Body(table, address),
    c.cairn_body_is_valid,
    c.cairn_world_get_bodies,
  );
  /** @type {HandleTable<Shape>} */
  shapes = this.#addTable((table, address) => new Shape(table, address), c.cairn_shape_is_valid);
  /** @type {HandleTable<AnyJoint>} */
  joints = this.#addTable(jointObject, c.cairn_joint_is_valid, c.cairn_world_get_joints);
  /** @type {HandleTable<Character>} */
  characters = this.#addTable(
    (table, address) => new Character(table, address),
    c.cairn_character_is_valid,
    c.cairn_world_get_characters,
  );
  /** @type {HandleTable<Ragdoll>} */
  ragdolls = this.#addTable(
    (table, address) => new Ragdoll(table, address),
    c.cairn_human_is_valid,
    c.cairn_world_get_humans,
  );
  /** @type {HandleTable<Vehicle>} */
  vehicles = this.#addTable(
    (table, address) => new Vehicle(table, address),
    c.cairn_vehicle_is_valid,
    c.cairn_world_get_vehicles,
  );
  /** @type {HandleTable<SoftBody>} */
  softBodies = this.#addTable(
    (table, address) => new SoftBody(table, address),
    c.cairn_soft_body_is_valid,
    c.cairn_world_get_soft_bodies,
  );

  /** @type {Listeners} */
  listeners = new Listeners(this);
  /** @type {DrawableHooks | null} */
  drawableHooks = null;
  /** The address of the latest recording, or 0. */
  recording = 0;
  /** @type {LoadReport | null} Of the latest load. */
  loadReport = null;

  /**
   * @param {World} world
   * @param {number} id
   */
  constructor(world, id) {
    this.world = world;
    this.id = id;
    this.layers = new Layers(id);
  }

  /**
   * Makes the table of a kind of object, which thereby has rollback, and gets its objects after a load.
   * @param {(table: HandleTable<any>, address: number) => any} make
   * @param {(address: number) => number} isValid
   * @param {(world: number, handles: number, capacity: number) => number} [list]
   */
  #addTable(make, isValid, list) {
    const table = new HandleTable(this, make, isValid, list);
    this.#tables.push(table);
    return table;
  }

  /** Refuses a destroyed world, in a call that would not otherwise reach the engine. */
  requireLive() {
    finish(c.cairn_world_get_worker_count(this.id));
  }

  /** @param {number} status The step's. One that was cut short may still have changed touches and bodies. */
  endStep(status) {
    const wasCutShort = status === c.CAIRN_ERROR_LIMIT_EXCEEDED || status === c.CAIRN_ERROR_OUT_OF_MEMORY;
    if (status === c.CAIRN_OK) {
      followDestruction(this);
      this.#tables.forEach((table) => table.endStep());
      removeBrokenJoints(this);
    }
    if (status === c.CAIRN_OK || wasCutShort) this.listeners.deliver();
  }

  /** @param {SavedTable<any>[]} [saved] An earlier result, to write over. */
  save(saved = []) {
    for (let i = 0; i < this.#tables.length; i++) saved[i] = this.#tables[i].save(saved[i]);
    return saved;
  }

  /** @param {SavedTable<any>[]} saved */
  restore(saved) {
    for (let i = 0; i < this.#tables.length; i++) this.#tables[i].restore(saved[i]);
    this.listeners.cancelDeliveries();
  }

  /** Follows a load, after which every object is new. */
  startAfresh() {
    for (const table of this.#tables) table.clear();
    this.listeners.cancelDeliveries();
    this.layers.reload();
    this.#makeEveryObject();
  }

  /**
   * An object made only when first asked for would be missing from the snapshots taken until then, and restoring one
   * would lose its listeners and user data. Nor can a joint's kind be learnt once it has broken.
   */
  #makeEveryObject() {
    for (const body of this.world.getBodies()) body.getShapes();
    for (const table of this.#tables) table.all();
  }

  /** Follows the world's destruction. */
  release() {
    for (const table of this.#tables) table.clear();
    this.listeners.cancelDeliveries();
    c.cairn_destroy_recording(this.recording);
    this.recording = 0;
  }
}
