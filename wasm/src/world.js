// Worlds. This class is the public face of the modules beside it, and holds only the plain settings itself.
import * as c from '../../dist/engine.js';
import { createBody } from './body.js';
import { begin, enter, finish, refusal } from './bridge/call.js';
import { i32, scratch } from './bridge/memory.js';
import { choice, flag, hexDigits, integer, nameOf, narrowId, number } from './bridge/values.js';
import { readName, text, wideId } from './bridge/values.js';
import { readVec3, resultOf, vec3 } from './bridge/vectors.js';
import { forgetCallbacks, getCallback, setCallback } from './callbacks.js';
import { createCharacter } from './character.js';
import { createConcaveBody } from './decomposition.js';
import { drawWorld } from './draw.js';
import { BEGIN_EVENTS, BODY_EVENTS, END_EVENTS, HIT_EVENTS, readEvents, readMovedBodies } from './events.js';
import { JOINT_EVENTS, PERSIST_EVENTS, SENSOR_BEGIN_EVENTS, SENSOR_END_EVENTS } from './events.js';
import { explode } from './explosion.js';
import { getWater, getWind, setWater, setWind } from './fluids.js';
import { DEBRIS_EVENTS, FRACTURE_EVENTS, getDebrisLimit, setDebrisLimit } from './fracture.js';
import { HANDLE } from './handle.js';
import { createJoint } from './joints/create.js';
import { namedMaterial, readMaterial, registerMaterial } from './materials.js';
import { castMover, collideMover } from './mover.js';
import { advance, lastAdvance } from './loop.js';
import { readMatrices, readPoses } from './poses.js';
import { castRay, castRayAll, castRayAny, closestPoint, overlapAabb, overlapPoint } from './query.js';
import { createRagdoll } from './ragdoll/create.js';
import { createCloth, createRope, createSoftBody } from './soft/create.js';
import { castRays } from './ray-batch.js';
import { drainRecording, recordingDigest, startRecording, stopRecording } from './recording.js';
import { readNumbers, report } from './records.js';
import { loadInto, runningOptions, saveWorld } from './save.js';
import { castShape, castShapeAll, overlapShape } from './shape-query.js';
import { SnapshotRing } from './snapshot-ring.js';
import { restoreSnapshot, takeSnapshot } from './snapshot.js';
import { grantWorkers } from './start/runtime.js';
import { SIMD_KINDS } from './system.js';
import { createVehicle } from './vehicle/create.js';
import { BorrowedWorld, BROAD_PHASES, createWorld } from './world-options.js';
import { WorldState } from './world-state.js';

/** @import { Body, BodyOptions } from './body.js' */
/** @import { Points } from './bridge/arrays.js' */
/** @import { AabbLike, Numbers, Vec3, Vec3Like, Vec3Out } from './bridge/vectors.js' */
/** @import { CustomFilterCallback, MixCallback, PreSolveCallback } from './callbacks.js' */
/** @import { ConcaveBodyOptions, ConcaveMesh, Decomposition } from './decomposition.js' */
/** @import { DrawOptions } from './draw.js' */
/** @import { ContactBeginEvent, ContactEndEvent, ContactPersistEvent, HitEvent } from './events.js' */
/** @import { JointEvent, MoveEvent, SensorEvent } from './events.js' */
/** @import { ExplosionOptions } from './explosion.js' */
/** @import { RagdollOptions } from './ragdoll/create.js' */
/** @import { Character, CharacterOptions } from './character.js' */
/** @import { Ragdoll } from './ragdoll/ragdoll.js' */
/** @import { VehicleOptions } from './vehicle/create.js' */
/** @import { Vehicle } from './vehicle/vehicle.js' */
/** @import { ClothOptions, RopeOptions, SoftBodyOptions } from './soft/create.js' */
/** @import { SoftBody } from './soft/soft-body.js' */
/** @import { HandleTable } from './handle-table.js' */
/** @import { Handle } from './handle.js' */
/** @import { AnyJoint, JointOptions, JointType } from './joints/create.js' */
/** @import { ForcedEvents, WorldEvents } from './listeners.js' */
/** @import { Material, MaterialOptions } from './materials.js' */
/** @import { CollisionPlane, Mover } from './mover.js' */
/** @import { ClosestPoint, Pose, QueryOptions, RayHit, SoftBodyHit } from './query.js' */
/** @import { RayHits } from './ray-batch.js' */
/** @import { LoadOptions, LoadReport, RunningOptions, SaveOptions } from './save.js' */
/** @import { QueryGeometry } from './shape-query.js' */
/** @import { Shape } from './shape.js' */
/** @import { Snapshot } from './snapshot.js' */
/** @import { Simd } from './system.js' */
/** @import { BroadPhase, WorldOptions } from './world-options.js' */

const DEFAULT_SUB_STEPS = 4;

/** @type {(world: World) => WorldState} For the other entry points, which add to a world from outside. */
export let stateOf;

/** A simulation. It is the one thing that must be freed, by destroy(). */
export class World {
  /** @type {WorldState} */
  #state;
  /** @type {BorrowedWorld | null} Set for a player's world, and keeps the player alive. */
  #loan = null;

  /** @type {any} Yours to use. It is never saved, and a restore leaves it alone. */
  userData = undefined;

  static {
    stateOf = (world) => world.#state;
  }

  /** @param {WorldOptions} [options] */
  constructor(options = {}) {
    enter('new World');
    if (options instanceof BorrowedWorld) {
      this.#loan = options;
      this.#state = new WorldState(this, options.id);
      this.#state.drawableHooks = options.drawableHooks;
      this.#state.layers.areReplayed = true;
      return;
    }
    const { id, drawableHooks, callbacks } = createWorld(options);
    this.#state = new WorldState(this, id);
    this.#state.drawableHooks = drawableHooks;
    for (const [name, callback] of callbacks) setCallback(this.#state, name, callback);
    this.userData = options.userData;
  }

  /**
   * A new world from the bytes of `world.save()`, made on any target. They need not be trusted.
   * @param {Uint8Array} bytes
   * @param {LoadOptions & RunningOptions} [options] The save has the settings, so these say only how the world runs.
   */
  static load(bytes, options = {}) {
    const running = runningOptions(options);
    const world = new World(running);
    try {
      loadInto(world.#state, 'World.load', bytes, { sharedGeometry: options.sharedGeometry });
    } catch (error) {
      world.destroy();
      throw error;
    }
    return world;
  }

  isValid() {
    return c.cairn_world_is_valid(this.#state.id) !== 0;
  }

  /** Destroys the world and all that is in it. */
  destroy() {
    const world = this.#begin('destroy');
    if (this.#loan) throw refusal('this world belongs to a player; dispose of the player instead');
    if (c.cairn_destroy_world(world) === c.CAIRN_OK) {
      this.#state.release();
      forgetCallbacks(world);
    }
    finish();
  }

  /**
   * Advances the world, and then runs the listeners. If a callback or a listener throws, the step and the other
   * listeners still run, and then the first exception comes out of this call.
   * @param {number} dt Seconds; 1/60 suits most games. Zero updates contacts and moves nothing.
   */
  step(dt, subSteps = DEFAULT_SUB_STEPS) {
    const world = this.#begin('step');
    number(dt, 'dt');
    integer(subSteps, 'subSteps');
    this.#state.listeners.prepareStep();
    this.#state.endStep(c.cairn_world_step(world, dt, subSteps));
    finish();
  }

  /**
   * Takes as many fixed steps as are due, each with its listeners, and returns the fraction of a step that is left over.
   * If a hook or a listener throws, the steps still run, and then the first exception comes out of this call.
   * @param {number} elapsed Seconds since the last call.
   * @param {import('./loop.js').AdvanceOptions} [options]
   */
  advance(elapsed, options = {}) {
    return advance(this.#state, elapsed, options);
  }

  getLastAdvance() {
    return lastAdvance(this.#begin('getLastAdvance'));
  }

  /** 16 hex digits from every body's id, pose, velocities and sleep state and every joint's turns, the same on every target. */
  hash() {
    return hexDigits(finish(c.cairn_world_hash(this.#begin('hash'))));
  }

  /** 3, or 2 if it has loaded a save of a 2D world, as one that has never had a body may. */
  getDimension() {
    return finish(c.cairn_world_get_dimension(this.#begin('getDimension')));
  }

  // What is in it.

  /**
   * @param {BodyOptions} [options]
   * @returns {Body}
   */
  createBody(options = {}) {
    return createBody(this.#state, options);
  }

  /**
   * A dynamic body whose one shape is a compound of a mesh's hulls, with the mass of the mesh.
   * @param {ConcaveMesh | Decomposition} source A mesh, or what decompose() made of one.
   * @param {ConcaveBodyOptions} [options]
   * @returns {Body}
   */
  createConcaveBody(source, options = {}) {
    return createConcaveBody(this.#state, source, options);
  }

  /**
   * @param {number} id
   * @returns {Body | null}
   */
  getBody(id) {
    return this.#findById('getBody', id, c.cairn_world_get_body, this.#state.bodies);
  }

  /**
   * @param {number} id
   * @returns {Shape | null}
   */
  getShape(id) {
    return this.#findById('getShape', id, c.cairn_world_get_shape, this.#state.shapes);
  }

  /** @returns {Body[]} In the same order on every machine. */
  getBodies() {
    this.#begin('getBodies');
    return this.#state.bodies.all();
  }

  /**
   * Joins two bodies, and wakes them.
   * @template {JointType} Type
   * @param {{ type: Type } & JointOptions<Type>} options
   * @returns {Extract<AnyJoint, { type: Type }>}
   */
  createJoint(options) {
    return /** @type {any} */ (createJoint(this.#state, /** @type {JointOptions} */ (options)));
  }

  /**
   * @param {number} id
   * @returns {AnyJoint | null}
   */
  getJoint(id) {
    return this.#findById('getJoint', id, c.cairn_world_get_joint, this.#state.joints);
  }

  /** @returns {AnyJoint[]} In the same order on every machine. */
  getJoints() {
    this.#begin('getJoints');
    return this.#state.joints.all();
  }

  /**
   * Makes a character, whose ground the next step finds.
   * @param {CharacterOptions} [options]
   * @returns {Character}
   */
  createCharacter(options = {}) {
    return createCharacter(this.#state, options);
  }

  /**
   * @param {number} id
   * @returns {Character | null}
   */
  getCharacter(id) {
    return this.#findById('getCharacter', id, c.cairn_world_get_character, this.#state.characters);
  }

  /** @returns {Character[]} In the same order on every machine. */
  getCharacters() {
    this.#begin('getCharacters');
    return this.#state.characters.all();
  }

  /**
   * Makes a vehicle from a preset, facing +Z.
   * @param {VehicleOptions} [options]
   * @returns {Vehicle}
   */
  createVehicle(options = {}) {
    return createVehicle(this.#state, options);
  }

  /**
   * @param {number} id
   * @returns {Vehicle | null}
   */
  getVehicle(id) {
    return this.#findById('getVehicle', id, c.cairn_world_get_vehicle, this.#state.vehicles);
  }

  /** @returns {Vehicle[]} In the same order on every machine. */
  getVehicles() {
    this.#begin('getVehicles');
    return this.#state.vehicles.all();
  }

  /**
   * Makes a human figure, at rest.
   * @param {RagdollOptions} [options]
   * @returns {Ragdoll}
   */
  createRagdoll(options = {}) {
    return createRagdoll(this.#state, options);
  }

  /**
   * @param {number} id
   * @returns {Ragdoll | null}
   */
  getRagdoll(id) {
    return this.#findById('getRagdoll', id, c.cairn_world_get_human, this.#state.ragdolls);
  }

  /** @returns {Ragdoll[]} In the same order on every machine. */
  getRagdolls() {
    this.#begin('getRagdolls');
    return this.#state.ragdolls.all();
  }

  /**
   * Makes cloth, from a grid or any triangle mesh.
   * @param {ClothOptions} [options]
   * @returns {SoftBody}
   */
  createCloth(options = {}) {
    return createCloth(this.#state, options);
  }

  /**
   * @param {RopeOptions} options
   * @returns {SoftBody}
   */
  createRope(options) {
    return createRope(this.#state, options);
  }

  /**
   * Makes a body that keeps its volume or holds a pressure, from a closed mesh.
   * @param {SoftBodyOptions} options
   * @returns {SoftBody}
   */
  createSoftBody(options) {
    return createSoftBody(this.#state, options);
  }

  /**
   * @param {number} id
   * @returns {SoftBody | null}
   */
  getSoftBody(id) {
    return this.#findById('getSoftBody', id, c.cairn_world_get_soft_body, this.#state.softBodies);
  }

  /** @returns {SoftBody[]} Cloth and ropes too, in the same order on every machine. */
  getSoftBodies() {
    this.#begin('getSoftBodies');
    return this.#state.softBodies.all();
  }

  /**
   * Writes seven numbers a body: the position, and then the rotation as x, y, z, w.
   * @template {Numbers} [T=Float64Array]
   * @param {readonly Body[]} bodies
   * @param {T} [out]
   * @returns {T}
   */
  readPoses(bodies, out) {
    return readPoses(this.#state, bodies, false, out);
  }

  /**
   * Writes a column-major 4x4 matrix for each body, as instanced drawing takes them.
   * @template {Numbers} [T=Float32Array]
   * @param {readonly Body[]} bodies
   * @param {T} [out]
   * @returns {T}
   */
  readMatrices(bodies, out) {
    return readMatrices(this.#state, bodies, false, out);
  }

  /**
   * readPoses(), as of the fraction that advance() last returned.
   * @template {Numbers} [T=Float64Array]
   * @param {readonly Body[]} bodies
   * @param {T} [out]
   * @returns {T}
   */
  readInterpolatedPoses(bodies, out) {
    return readPoses(this.#state, bodies, true, out);
  }

  /**
   * readMatrices(), as of the fraction that advance() last returned.
   * @template {Numbers} [T=Float32Array]
   * @param {readonly Body[]} bodies
   * @param {T} [out]
   * @returns {T}
   */
  readInterpolatedMatrices(bodies, out) {
    return readMatrices(this.#state, bodies, true, out);
  }

  /**
   * The bodies that were awake in the last step and still exist.
   * @param {Body[]} [out]
   * @returns {Body[]}
   */
  getMovedBodies(out = []) {
    this.#begin('getMovedBodies');
    return readMovedBodies(this.#state, out);
  }

  /**
   * Wakes the dynamic bodies in range, and pushes each of their solid shapes away from the blast.
   * @param {ExplosionOptions} options
   */
  explode(options) {
    explode(this.#state, options);
  }

  /** @param {number} limit Each step removes the oldest pieces beyond this many; Infinity by default. */
  setDebrisLimit(limit) {
    setDebrisLimit(this.#begin('setDebrisLimit'), limit);
  }

  getDebrisLimit() {
    return getDebrisLimit(this.#begin('getDebrisLimit'));
  }

  getDebrisCount() {
    return finish(c.cairn_world_get_debris_count(this.#begin('getDebrisCount')));
  }

  /**
   * Gives the world water, in place of any that it had; null removes it. A change wakes the bodies in it.
   * @param {import('./fluids.js').WaterOptions | null} [options]
   */
  setWater(options = {}) {
    this.#begin('setWater');
    setWater(this.#state, options);
  }

  getWater() {
    this.#begin('getWater');
    return getWater(this.#state);
  }

  /**
   * Gives the world air, in place of any that it had; null removes it.
   * @param {import('./fluids.js').WindOptions | null} [options]
   * @param {boolean} [wake] Whether a change wakes the bodies that it affects. Removing the air always does.
   */
  setWind(options = {}, wake = true) {
    this.#begin('setWind');
    setWind(this.#state, options, wake);
  }

  getWind() {
    this.#begin('getWind');
    return getWind(this.#state);
  }

  /**
   * Describes the world to a renderer's callbacks.
   * @param {DrawOptions} options
   */
  draw(options) {
    drawWorld(this.#state, options);
  }

  // Queries. They see every change at once. Overlaps see sensors, and the others pass over them.

  /**
   * The first surface that a ray enters between `origin` and `origin + translation`. A ray does not hit a shape that it
   * starts inside.
   * @param {Vec3Like} origin
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {RayHit | SoftBodyHit | null}
   */
  castRay(origin, translation, options) {
    return castRay(this.#state, origin, translation, options);
  }

  /**
   * Whether the ray hits anything, which is quicker to learn than what it hits first.
   * @param {Vec3Like} origin
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {boolean}
   */
  castRayAny(origin, translation, options) {
    return castRayAny(this.#state, origin, translation, options);
  }

  /**
   * @param {Vec3Like} origin
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {(RayHit | SoftBodyHit)[]} One for each shape that the ray hits, nearest first.
   */
  castRayAll(origin, translation, options) {
    return castRayAll(this.#state, origin, translation, options);
  }

  /**
   * castRay() for many rays at once, with no object for each hit.
   * @param {Points} origins
   * @param {Points} translations
   * @param {QueryOptions} [options]
   * @param {RayHits} [reuse] An earlier result for as many rays, to write over.
   * @returns {RayHits}
   */
  castRays(origins, translations, options, reuse) {
    return castRays(this.#state, origins, translations, options, reuse);
  }

  /**
   * The first surface that geometry touches as it moves without turning. A shape that it overlaps from the start is hit
   * at the fraction 0, with a zero normal.
   * @param {QueryGeometry} geometry
   * @param {Pose} pose
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {RayHit | null}
   */
  castShape(geometry, pose, translation, options) {
    return castShape(this.#state, geometry, pose, translation, options);
  }

  /**
   * @param {QueryGeometry} geometry
   * @param {Pose} pose
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {RayHit[]} One for each shape that it touches, nearest first.
   */
  castShapeAll(geometry, pose, translation, options) {
    return castShapeAll(this.#state, geometry, pose, translation, options);
  }

  /**
   * @param {Vec3Like} point
   * @param {QueryOptions} [options]
   * @returns {Shape[]} Those that hold the point.
   */
  overlapPoint(point, options) {
    return overlapPoint(this.#state, point, options);
  }

  /**
   * @param {AabbLike} box
   * @param {QueryOptions} [options]
   * @returns {Shape[]} Those whose bounds meet the box.
   */
  overlapAabb(box, options) {
    return overlapAabb(this.#state, box, options);
  }

  /**
   * @param {QueryGeometry} geometry
   * @param {Pose} pose
   * @param {QueryOptions} [options]
   * @returns {Shape[]} Those that the geometry overlaps.
   */
  overlapShape(geometry, pose, options) {
    return overlapShape(this.#state, geometry, pose, options);
  }

  /**
   * The nearest point of any shape.
   * @param {Vec3Like} point
   * @param {number} [maxDistance] m; 1,000 km at most, and by default.
   * @param {QueryOptions} [options]
   * @returns {ClosestPoint | null}
   */
  closestPoint(point, maxDistance = Infinity, options) {
    return closestPoint(this.#state, point, maxDistance, options);
  }

  /**
   * @param {Vec3Like} origin
   * @param {Mover} mover
   * @param {QueryOptions} [options]
   * @returns {CollisionPlane[]} Of the surfaces that a capsule touches or is within 2 cm of, deepest first.
   */
  collideMover(origin, mover, options) {
    return collideMover(this.#state, origin, mover, options);
  }

  /**
   * @param {Vec3Like} origin
   * @param {Mover} mover
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {number} The fraction of the translation that a capsule can travel, sliding on what it rests on.
   */
  castMover(origin, mover, translation, options) {
    return castMover(this.#state, origin, mover, translation, options);
  }

  // Materials and layers.

  /**
   * Names a material in this world, in place of any of that name. Shapes already made keep theirs.
   * @param {string} name
   * @param {MaterialOptions} material What is left out takes its default.
   */
  registerMaterial(name, material) {
    registerMaterial(this.#begin('registerMaterial'), name, material);
  }

  /**
   * @param {string} name Of a registered material, or else of a preset.
   * @returns {Material}
   */
  getMaterial(name) {
    return readMaterial(namedMaterial(this.#begin('getMaterial'), name, 'name'));
  }

  /**
   * The filter bits of some layers. Each new name gets the next free bit.
   * @param {string[]} names
   * @returns {bigint}
   */
  getLayerBits(...names) {
    finish(c.cairn_world_get_worker_count(this.#begin('getLayerBits'))); // refuses a destroyed world
    const { layers } = this.#state;
    return layers.attempt(() => layers.claim(names, 'names'));
  }

  // Events. The lists are those of the last step, and last until the next step or restore.

  /**
   * Listens to the events of every body. Listeners run after each step, and may change the world.
   * @template {keyof WorldEvents} Name
   * @param {Name} name
   * @param {(event: WorldEvents[Name]) => void} listener
   * @returns {() => void} Unsubscribes.
   */
  on(name, listener) {
    return this.#state.listeners.add(null, name, listener);
  }

  /** @returns {ContactBeginEvent[]} For the shapes with `enableContactEvents`, or for all if forced. */
  getContactBeginEvents() {
    this.#begin('getContactBeginEvents');
    return readEvents(this.#state, BEGIN_EVENTS);
  }

  /** @returns {ContactPersistEvent[]} For the shapes with `enablePersistEvents`, or for all if forced. */
  getContactPersistEvents() {
    this.#begin('getContactPersistEvents');
    return readEvents(this.#state, PERSIST_EVENTS);
  }

  /** @returns {ContactEndEvent[]} One for every begin, in time. */
  getContactEndEvents() {
    this.#begin('getContactEndEvents');
    return readEvents(this.#state, END_EVENTS);
  }

  /** @returns {HitEvent[]} For the shapes with `enableHitEvents`, or for all if forced. */
  getContactHitEvents() {
    this.#begin('getContactHitEvents');
    return readEvents(this.#state, HIT_EVENTS);
  }

  /** @returns {SensorEvent[]} For the pairs of shapes that both have `enableSensorEvents`, or for all if forced. */
  getSensorBeginEvents() {
    this.#begin('getSensorBeginEvents');
    return readEvents(this.#state, SENSOR_BEGIN_EVENTS);
  }

  /** @returns {SensorEvent[]} One for every begin, in time. */
  getSensorEndEvents() {
    this.#begin('getSensorEndEvents');
    return readEvents(this.#state, SENSOR_END_EVENTS);
  }

  /** @returns {MoveEvent[]} One for every body that was awake. */
  getBodyEvents() {
    this.#begin('getBodyEvents');
    return readEvents(this.#state, BODY_EVENTS);
  }

  /** @returns {JointEvent[]} One for every awake joint that passed a threshold. */
  getJointEvents() {
    this.#begin('getJointEvents');
    return readEvents(this.#state, JOINT_EVENTS);
  }

  /** One for every body that broke, in the step or since. */
  getFractureEvents() {
    this.#begin('getFractureEvents');
    return readEvents(this.#state, FRACTURE_EVENTS).filter((event) => event !== null);
  }

  /** One for every piece of debris that was removed. */
  getDebrisEvents() {
    this.#begin('getDebrisEvents');
    return readEvents(this.#state, DEBRIS_EVENTS);
  }

  /**
   * Lists these kinds of event for every shape, whatever its flags. Listeners force the kinds that they need as well.
   * @param {Partial<ForcedEvents>} kinds
   */
  setForcedEvents(kinds) {
    this.#begin('setForcedEvents');
    this.#state.listeners.force(kinds);
  }

  /** @returns {ForcedEvents} The kinds forced by setForcedEvents() or by listeners. */
  getForcedEvents() {
    this.#begin('getForcedEvents');
    return this.#state.listeners.forced();
  }

  // Rollback and recording.

  /**
   * Copies the world's state.
   * @param {Snapshot} [reuse] A snapshot to write over, which is faster: only what differs is copied.
   * @returns {Snapshot}
   */
  snapshot(reuse) {
    return takeSnapshot(this.#state, reuse);
  }

  /**
   * Puts the world back as it was. An object destroyed since comes back as itself, with its listeners and user data,
   * and one created since becomes invalid. No events are sent.
   * @param {Snapshot} snapshot
   */
  restore(snapshot) {
    restoreSnapshot(this.#state, snapshot);
  }

  /**
   * A ring for the last few frames, which is what rollback networking keeps.
   * @param {number} capacity In frames.
   * @returns {SnapshotRing}
   */
  createSnapshotRing(capacity) {
    return new SnapshotRing(this.#state, capacity);
  }

  /**
   * The world as portable bytes, for a file or the network. Listeners, callbacks and `userData` are not in them.
   * @param {SaveOptions} [options]
   * @returns {Uint8Array}
   */
  save(options = {}) {
    return saveWorld(this.#state, options);
  }

  /**
   * Replaces all that is in the world, and its settings, with a save. Its objects become invalid: find the new ones by
   * id. The world's own listeners, its callbacks and its snapshots stay. A refusal leaves it as it was.
   * @param {Uint8Array} bytes
   * @param {LoadOptions} [options]
   * @returns {LoadReport}
   */
  load(bytes, options = {}) {
    return loadInto(this.#state, 'load', bytes, options);
  }

  /** @returns {LoadReport | null} What the latest load found, or null if there has been none. */
  getLoadReport() {
    finish(c.cairn_world_get_worker_count(this.#begin('getLoadReport'))); // refuses a destroyed world
    return this.#state.loadReport;
  }

  /** The bytes copied by the latest snapshot or restore. */
  getCopiedByteCount() {
    return finish(c.cairn_world_get_copied_byte_count(this.#begin('getCopiedByteCount')));
  }

  /** Records the world as it is now, and then every change, query, step and restore. */
  startRecording() {
    startRecording(this.#state);
  }

  /**
   * Takes the bytes recorded since the last call. Appended to a file after each step, they outlast a crash.
   * @returns {Uint8Array}
   */
  drainRecording() {
    return drainRecording(this.#state);
  }

  /** @returns {Uint8Array} Bytes that a Player replays on any target, less those that have been drained. */
  stopRecording() {
    return stopRecording(this.#state);
  }

  /** @returns {string} 16 hex digits from the events and query answers of the latest recording, running or stopped. */
  getRecordingDigest() {
    return recordingDigest(this.#state);
  }

  // Settings, as WorldOptions describes them.

  /** @param {Vec3Like} gravity m/s^2. Changing it wakes nothing. */
  setGravity(gravity) {
    finish(c.cairn_world_set_gravity(this.#begin('setGravity'), vec3(gravity, 'gravity')));
  }

  /**
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getGravity(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_world_get_gravity, this.#begin('getGravity')), out);
  }

  /**
   * Turning sleep off wakes every body.
   * @param {boolean} enabled
   */
  enableSleeping(enabled) {
    finish(c.cairn_world_enable_sleeping(this.#begin('enableSleeping'), flag(enabled, 'enabled')));
  }

  isSleepingEnabled() {
    return finish(c.cairn_world_is_sleeping_enabled(this.#begin('isSleepingEnabled'))) !== 0;
  }

  /** @param {boolean} enabled */
  enableContinuous(enabled) {
    finish(c.cairn_world_enable_continuous(this.#begin('enableContinuous'), flag(enabled, 'enabled')));
  }

  isContinuousEnabled() {
    return finish(c.cairn_world_is_continuous_enabled(this.#begin('isContinuousEnabled'))) !== 0;
  }

  /** @param {boolean} enabled */
  enableWarmStarting(enabled) {
    finish(c.cairn_world_enable_warm_starting(this.#begin('enableWarmStarting'), flag(enabled, 'enabled')));
  }

  isWarmStartingEnabled() {
    return finish(c.cairn_world_is_warm_starting_enabled(this.#begin('isWarmStartingEnabled'))) !== 0;
  }

  /** @param {boolean} enabled */
  enableKinematicStaticSoftness(enabled) {
    finish(
      c.cairn_world_enable_kinematic_static_softness(
        this.#begin('enableKinematicStaticSoftness'),
        flag(enabled, 'enabled'),
      ),
    );
  }

  isKinematicStaticSoftnessEnabled() {
    return (
      finish(c.cairn_world_is_kinematic_static_softness_enabled(this.#begin('isKinematicStaticSoftnessEnabled'))) !== 0
    );
  }

  /** @param {boolean} enabled */
  enableKinematicSpeculation(enabled) {
    finish(
      c.cairn_world_enable_kinematic_speculation(this.#begin('enableKinematicSpeculation'), flag(enabled, 'enabled')),
    );
  }

  isKinematicSpeculationEnabled() {
    return finish(c.cairn_world_is_kinematic_speculation_enabled(this.#begin('isKinematicSpeculationEnabled'))) !== 0;
  }

  /** @param {boolean} enabled */
  enableTravelSpeculation(enabled) {
    finish(c.cairn_world_enable_travel_speculation(this.#begin('enableTravelSpeculation'), flag(enabled, 'enabled')));
  }

  isTravelSpeculationEnabled() {
    return finish(c.cairn_world_is_travel_speculation_enabled(this.#begin('isTravelSpeculationEnabled'))) !== 0;
  }

  /** @param {number} speed m/s */
  setRestitutionThreshold(speed) {
    finish(c.cairn_world_set_restitution_threshold(this.#begin('setRestitutionThreshold'), number(speed, 'speed')));
  }

  getRestitutionThreshold() {
    return finish(c.cairn_world_get_restitution_threshold(this.#begin('getRestitutionThreshold')));
  }

  /** @param {number} speed m/s */
  setHitEventThreshold(speed) {
    finish(c.cairn_world_set_hit_event_threshold(this.#begin('setHitEventThreshold'), number(speed, 'speed')));
  }

  getHitEventThreshold() {
    return finish(c.cairn_world_get_hit_event_threshold(this.#begin('getHitEventThreshold')));
  }

  /** @param {number} speed m/s */
  setMaximumLinearSpeed(speed) {
    finish(c.cairn_world_set_maximum_linear_speed(this.#begin('setMaximumLinearSpeed'), number(speed, 'speed')));
  }

  getMaximumLinearSpeed() {
    return finish(c.cairn_world_get_maximum_linear_speed(this.#begin('getMaximumLinearSpeed')));
  }

  /** @param {number} refinement */
  setHeavyLoadRefinement(refinement) {
    const world = this.#begin('setHeavyLoadRefinement');
    finish(c.cairn_world_set_heavy_load_refinement(world, integer(refinement, 'refinement')));
  }

  getHeavyLoadRefinement() {
    return finish(c.cairn_world_get_heavy_load_refinement(this.#begin('getHeavyLoadRefinement')));
  }

  /**
   * @param {number} hertz
   * @param {number} dampingRatio
   * @param {number} speed m/s
   */
  setContactTuning(hertz, dampingRatio, speed) {
    finish(
      c.cairn_world_set_contact_tuning(
        this.#begin('setContactTuning'),
        number(hertz, 'hertz'),
        number(dampingRatio, 'dampingRatio'),
        number(speed, 'speed'),
      ),
    );
  }

  getContactTuning() {
    const address = resultOf(c.CONTACT_TUNING, c.cairn_world_get_contact_tuning, this.#begin('getContactTuning'));
    return readNumbers(address, c.CONTACT_TUNING, c.CONTACT_TUNING_TYPES);
  }

  /** @param {MixCallback | null} callback Null restores the surfaces' own rules. */
  setFrictionCallback(callback) {
    this.#begin('setFrictionCallback');
    setCallback(this.#state, 'frictionCallback', callback);
  }

  /** @returns {MixCallback | null} */
  getFrictionCallback() {
    return getCallback(this.#begin('getFrictionCallback'), 'frictionCallback');
  }

  /** @param {MixCallback | null} callback Null restores the surfaces' own rules. */
  setRestitutionCallback(callback) {
    this.#begin('setRestitutionCallback');
    setCallback(this.#state, 'restitutionCallback', callback);
  }

  /** @returns {MixCallback | null} */
  getRestitutionCallback() {
    return getCallback(this.#begin('getRestitutionCallback'), 'restitutionCallback');
  }

  /** @param {CustomFilterCallback | null} callback For the shapes with `enableCustomFiltering`. */
  setCustomFilterCallback(callback) {
    this.#begin('setCustomFilterCallback');
    setCallback(this.#state, 'customFilterCallback', callback);
  }

  /** @returns {CustomFilterCallback | null} */
  getCustomFilterCallback() {
    return getCallback(this.#begin('getCustomFilterCallback'), 'customFilterCallback');
  }

  /** @param {PreSolveCallback | null} callback For the shapes with `enablePreSolveEvents`. */
  setPreSolveCallback(callback) {
    this.#begin('setPreSolveCallback');
    setCallback(this.#state, 'preSolveCallback', callback);
  }

  /** @returns {PreSolveCallback | null} */
  getPreSolveCallback() {
    return getCallback(this.#begin('getPreSolveCallback'), 'preSolveCallback');
  }

  /** @param {number | bigint} userId */
  setUserId(userId) {
    finish(c.cairn_world_set_user_data(this.#begin('setUserId'), wideId(userId, 'userId')));
  }

  /** A number, or a BigInt if it is past the safe integers. */
  getUserId() {
    return narrowId(finish(c.cairn_world_get_user_data(this.#begin('getUserId'))));
  }

  /** @param {string | null} name */
  setName(name) {
    finish(c.cairn_world_set_name(this.#begin('setName'), text(name, 'name')));
  }

  getName() {
    return readName(c.cairn_world_get_name, this.#begin('getName'));
  }

  /** @param {any} value */
  setUserData(value) {
    this.userData = value;
  }

  getUserData() {
    return this.userData;
  }

  // How it runs. None of this changes a result.

  /** @param {number} count At most what init() was asked for. Where fewer started, the world gets those. */
  setWorkerCount(count) {
    const world = this.#begin('setWorkerCount');
    finish(c.cairn_world_set_worker_count(world, grantWorkers(count, 'count')));
  }

  getWorkerCount() {
    return finish(c.cairn_world_get_worker_count(this.#begin('getWorkerCount')));
  }

  /** @param {Simd} simd */
  setSimd(simd) {
    finish(c.cairn_world_set_simd(this.#begin('setSimd'), choice(SIMD_KINDS, simd, 'simd')));
  }

  /** @returns {Simd} The instruction set in use, never 'auto'. */
  getSimd() {
    return nameOf(SIMD_KINDS, finish(c.cairn_world_get_simd(this.#begin('getSimd'))));
  }

  /** @param {BroadPhase} broadPhase */
  setBroadPhase(broadPhase) {
    finish(c.cairn_world_set_broad_phase(this.#begin('setBroadPhase'), choice(BROAD_PHASES, broadPhase, 'broadPhase')));
  }

  /** @returns {BroadPhase} */
  getBroadPhase() {
    return nameOf(BROAD_PHASES, finish(c.cairn_world_get_broad_phase(this.#begin('getBroadPhase'))));
  }

  /** @param {number} cellSize m, of the spatial hash. */
  setCellSize(cellSize) {
    finish(c.cairn_world_set_cell_size(this.#begin('setCellSize'), number(cellSize, 'cellSize')));
  }

  getCellSize() {
    return finish(c.cairn_world_get_cell_size(this.#begin('getCellSize')));
  }

  /** Counts of bodies, joints, pairs, contacts, islands and steps. */
  getCounters() {
    const address = report(c.COUNTERS, c.cairn_world_read_counters, this.#begin('getCounters'));
    return readNumbers(address, c.COUNTERS, c.COUNTERS_TYPES);
  }

  /** Milliseconds spent in each stage of the last step. */
  getProfile() {
    const address = report(c.PROFILE, c.cairn_world_read_profile, this.#begin('getProfile'));
    return readNumbers(address, c.PROFILE, c.PROFILE_TYPES);
  }

  /** Bytes held, by part. */
  getMemoryStats() {
    const address = report(c.MEMORY_STATS, c.cairn_world_read_memory_stats, this.#begin('getMemoryStats'));
    return readNumbers(address, c.MEMORY_STATS, c.MEMORY_STATS_TYPES);
  }

  /** Sends the size of each of the world's tables to the log callback. */
  dumpMemoryStats() {
    finish(c.cairn_world_dump_memory_stats(this.#begin('dumpMemoryStats')));
  }

  /** Checks the world's internal invariants, slowly. A broken one is a fault in the engine, and stops it. */
  validate() {
    finish(c.cairn_world_validate(this.#begin('validate')));
  }

  /** @param {string} call */
  #begin(call) {
    begin(call);
    return this.#state.id;
  }

  /**
   * @template {Handle} T
   * @param {string} call
   * @param {number} id
   * @param {(result: number, world: number, key: bigint) => void} lookUp
   * @param {HandleTable<T>} table
   */
  #findById(call, id, lookUp, table) {
    const world = this.#begin(call);
    const address = scratch(HANDLE.sizeof);
    finish(lookUp(address, world, wideId(id, 'id')));
    return i32[(address + HANDLE.world) >> 2] === 0 ? null : table.find(address);
  }
}
