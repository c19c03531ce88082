// 2D worlds. A method that is not described here is as the main entry point's, in the world's own units.
import * as c from '../../../dist/engine.js';
import { requireArray } from '../bridge/arrays.js';
import { begin, enter, finish, mustBe } from '../bridge/call.js';
import { asRefusalOf } from '../bridge/errors.js';
import { requireOptions } from '../bridge/options.js';
import { optionalFunction } from '../bridge/values.js';
import { requireRoom } from '../bridge/vectors.js';
import { World as SolidWorld } from '../world.js';
import { stateOf } from '../world/base.js';
import { Body, BODY_OPTIONS } from './body.js';
import { drawWorld } from './draw.js';
import { existingFacade, faceOn, gets, innerOf, listen, OBJECT, OBJECTS, relay, RESULT, RESULTS } from './facade.js';
import { scaleOf, sets } from './facade.js';
import { closestPoints, timeOfImpact } from './geometry.js';
import { createJoint } from './joint-options.js';
import './joints.js';
import { AABB, ANGLE, AS_IS, LENGTH, plain, record, VECTOR } from './measures.js';
import { SURFACE_FIELDS } from './shape.js';
import { askWithShape, CAST, OVERLAP, RAY } from './queries.js';
import { castRays } from './ray-batch.js';
import { moveSprite, Sprites } from './sprites.js';
import { createPlanarWorld, LOAD_OPTIONS, PAIR_CALLBACK } from './world-options.js';

/** @import { BodyOptions } from './body.js' */
/** @import { DrawOptions } from './draw.js' */
/** @import { Flat, Row } from './facade.js' */
/** @import { GeometryOptions, Points, Sweep } from './geometry.js' */
/** @import { JointOptions } from './joint-options.js' */
/** @import { AnyJoint, JointClasses } from './joints.js' */
/** @import { Measure, PoseLike, Vec2Like } from './measures.js' */
/** @import { RayHits } from './ray-batch.js' */
/** @import { Shape, Surface } from './shape.js' */
/** @import { Sprite, SpriteOptions } from './sprites.js' */
/** @import { CustomFilterCallback, PreSolveCallback, WorldOptions } from './world-options.js' */
/** @import * as solid from '../api.js' */

const MATERIAL = record(
  { ...SURFACE_FIELDS, ...plain(['density', 'linearDamping', 'angularDamping']) },
  { density: 1 },
);

/** @type {Measure<never, { hertz: number, dampingRatio: number, speed: number }>} */
const TUNING = record({ hertz: AS_IS, dampingRatio: AS_IS, speed: LENGTH });

/**
 * `impulsePerLength` is in kg/s: the impulse for each unit of the width that a shape shows to the blast.
 * @typedef {Omit<solid.ExplosionOptions, 'position' | 'impulsePerArea'> & { position?: Vec2Like,
 *   impulsePerLength?: number }} ExplosionOptions
 */
const EXPLOSION = record({
  position: VECTOR,
  radius: LENGTH,
  falloff: LENGTH,
  impulsePerLength: ['impulsePerArea', AS_IS],
  ...plain(['maskBits', 'layers']),
});

const POSE_LENGTH = 3;

/** @template Event @typedef {Row<() => Flat<Event>[]>} EventList */

/** @type {Row<any>} */
const listsEvents = (call) =>
  /** @this {World} */
  function () {
    return relay(this, call, {}, [], RESULTS);
  };

/** A 2D simulation. It is the one thing that must be freed, by destroy(). */
export class World extends faceOn(
  SolidWorld,
  [
    'isValid',
    'destroy',
    'hash',
    'getDimension',
    'getLastAdvance',
    'getLayerBits',
    'setForcedEvents',
    'getForcedEvents',
    'snapshot',
    'save',
    'getLoadReport',
    'getCopiedByteCount',
    'startRecording',
    'drainRecording',
    'stopRecording',
    'getRecordingDigest',
    'enableSleeping',
    'isSleepingEnabled',
    'enableContinuous',
    'isContinuousEnabled',
    'enableWarmStarting',
    'isWarmStartingEnabled',
    'enableKinematicStaticSoftness',
    'isKinematicStaticSoftnessEnabled',
    'enableKinematicSpeculation',
    'isKinematicSpeculationEnabled',
    'enableTravelSpeculation',
    'isTravelSpeculationEnabled',
    'setHeavyLoadRefinement',
    'getHeavyLoadRefinement',
    'setFrictionCallback',
    'getFrictionCallback',
    'setRestitutionCallback',
    'getRestitutionCallback',
    'setUserId',
    'getUserId',
    'setName',
    'getName',
    'setUserData',
    'getUserData',
    'setWorkerCount',
    'getWorkerCount',
    'setSimd',
    'getSimd',
    'setBroadPhase',
    'getBroadPhase',
    'getCounters',
    'getProfile',
    'getMemoryStats',
    'dumpMemoryStats',
    'validate',
  ],
  {
    /** Sets the acceleration of gravity. */
    setGravity: sets(VECTOR, 'gravity'),
    /** The acceleration of gravity. */
    getGravity: gets(VECTOR),
    /** Sets the approach speed below which nothing bounces. */
    setRestitutionThreshold: sets(LENGTH, 'speed'),
    /** The approach speed below which nothing bounces. */
    getRestitutionThreshold: gets(LENGTH),
    /** Sets the approach speed that makes a `hit` event. */
    setHitEventThreshold: sets(LENGTH, 'speed'),
    /** The approach speed that makes a `hit` event. */
    getHitEventThreshold: gets(LENGTH),
    /** Sets the speed that no body exceeds. */
    setMaximumLinearSpeed: sets(LENGTH, 'speed'),
    /** The speed that no body exceeds. */
    getMaximumLinearSpeed: gets(LENGTH),
    /** Sets the size of the spatial hash's cells. */
    setCellSize: sets(LENGTH, 'cellSize'),
    /** The size of the spatial hash's cells. */
    getCellSize: gets(LENGTH),
    /** The contact spring, and the fastest that it pushes an overlap apart. */
    getContactTuning: gets(TUNING),
    /** Sets the function that says whether two shapes may collide, or null. */
    setCustomFilterCallback: sets(/** @type {Measure<CustomFilterCallback | null>} */ (PAIR_CALLBACK), 'callback'),
    /** The function that says whether two shapes may collide, or null. */
    getCustomFilterCallback: gets(/** @type {Measure<CustomFilterCallback | null>} */ (PAIR_CALLBACK)),
    /** Sets the function that says whether a contact acts in this step, or null. */
    setPreSolveCallback: sets(/** @type {Measure<PreSolveCallback | null>} */ (PAIR_CALLBACK), 'callback'),
    /** The function that says whether a contact acts in this step, or null. */
    getPreSolveCallback: gets(/** @type {Measure<PreSolveCallback | null>} */ (PAIR_CALLBACK)),
    /** The touches that began in the last step. */
    getContactBeginEvents: /** @type {EventList<solid.ContactBeginEvent>} */ (listsEvents),
    /** The touches that went on through the last step. */
    getContactPersistEvents: /** @type {EventList<solid.ContactPersistEvent>} */ (listsEvents),
    /** The touches that ended in the last step. */
    getContactEndEvents: /** @type {EventList<solid.ContactEndEvent>} */ (listsEvents),
    /** The impacts of the last step. */
    getContactHitEvents: /** @type {EventList<solid.HitEvent>} */ (listsEvents),
    /** The shapes that entered a sensor in the last step. */
    getSensorBeginEvents: /** @type {EventList<solid.SensorEvent>} */ (listsEvents),
    /** The shapes that left a sensor in the last step. */
    getSensorEndEvents: /** @type {EventList<solid.SensorEvent>} */ (listsEvents),
    /** The pose of each body that was awake in the last step. */
    getBodyEvents: /** @type {EventList<solid.MoveEvent>} */ (listsEvents),
    /** The bodies that the last step had to halt. */
    getRunawayEvents: /** @type {EventList<solid.RunawayEvent>} */ (listsEvents),
    /** The joints that passed a threshold in the last step. */
    getJointEvents: /** @type {EventList<solid.JointEvent>} */ (listsEvents),
  },
) {
  /** @type {Sprites | null} */
  #sprites = null;
  #poses = new Float64Array();

  /** @param {WorldOptions} [options] */
  constructor(options = {}) {
    super(options instanceof SolidWorld ? options : createPlanarWorld(options), { units: 1 });
    this.#readUnits();
  }

  /**
   * The 2D face of a world of the main entry point that has loaded a 2D save, as one may to draw it in 3D.
   * @param {SolidWorld} world
   * @returns {World}
   */
  static from(world) {
    enter('World.from');
    if (!(world instanceof SolidWorld)) throw mustBe('world', "a world of 'cairn-physics'", world);
    finish(c.cairn_world_get_units_per_meter(stateOf(world).id)); // refuses a 3D world
    /** @type {World} */
    const face = existingFacade(world) ?? new World(/** @type {any} */ (world));
    face.#readUnits();
    return face;
  }

  /**
   * A new world from the bytes of a save.
   * @param {Uint8Array} bytes of a 2D world, whose units the new one takes
   * @param {Pick<WorldOptions, 'workers' | 'simd' | 'broadPhase' | 'cellSize' | 'userData' | `${'friction' | 'restitution' | 'customFilter' | 'preSolve'}Callback`>} [options]
   */
  static load(bytes, options = {}) {
    enter('World.load');
    LOAD_OPTIONS.take(options, 1, 'options');
    const { cellSize, ...running } = options;
    let world;
    try {
      world = new World(running);
      world.load(bytes);
      if (cellSize !== undefined) world.setCellSize(cellSize);
    } catch (error) {
      world?.destroy();
      throw asRefusalOf(error, 'World.load');
    }
    return world;
  }

  #readUnits() {
    scaleOf(this).units = finish(c.cairn_world_get_units_per_meter(stateOf(innerOf(this)).id));
  }

  /** @param {string} call */
  #begin(call) {
    begin(call);
    return stateOf(innerOf(this)).id;
  }

  /** As it was created with. */
  getUnitsPerMeter() {
    return finish(c.cairn_world_get_units_per_meter(this.#begin('getUnitsPerMeter')));
  }

  /**
   * Also moves the simulated sprites, once the listeners have run.
   * @param {number} dt
   * @param {number} [subSteps]
   */
  step(dt, subSteps) {
    try {
      innerOf(this).step(dt, subSteps);
    } finally {
      this.#moveSprites();
    }
  }

  /**
   * @param {number} elapsed seconds since the last call
   * @param {solid.AdvanceOptions} [options]
   * @returns {number} the fraction of a step that is left over
   */
  advance(elapsed, options = {}) {
    begin('advance');
    requireOptions(options, 'options');
    optionalFunction(options.afterStep, 'afterStep');
    const afterStep = (/** @type {number} */ timeStep) => {
      this.#moveSprites();
      options.afterStep?.(timeStep);
    };
    return innerOf(this).advance(elapsed, { ...options, afterStep });
  }

  #moveSprites() {
    if (this.#sprites && this.isValid()) this.getMovedBodies().forEach(moveSprite);
  }

  // What is in it.

  /**
   * Makes a body with no shapes. It is static unless `type` says otherwise.
   * @param {BodyOptions} [options]
   * @returns {Body}
   */
  createBody(options = {}) {
    return relay(this, 'createBody', { options: BODY_OPTIONS }, [options], OBJECT);
  }

  /**
   * Joins two bodies, and wakes them.
   * @template {keyof JointClasses} Type
   * @param {{ type: Type } & JointOptions<Type>} options
   * @returns {JointClasses[Type]}
   */
  createJoint(options) {
    return createJoint(this, options);
  }

  /**
   * Makes a dynamic body of a sprite's size and pose. Each step and each restore then writes its `x`, `y` and `angle`.
   * @param {Sprite} sprite
   * @param {SpriteOptions} [options]
   * @returns {Body}
   */
  simulateSprite(sprite, options = {}) {
    return (this.#sprites ??= new Sprites()).attach(this, sprite, options);
  }

  /**
   * Destroys a sprite's body, and leaves the sprite where it is. False if it had none. A restore can undo this.
   * @param {Sprite} sprite
   */
  detachSprite(sprite) {
    return this.#sprites?.detach(sprite) ?? false;
  }

  /**
   * The body with this id, or null.
   * @type {(id: number) => Body | null}
   */
  getBody(id) {
    return relay(this, 'getBody', {}, [id], OBJECT);
  }

  /**
   * The shape with this id, or null.
   * @type {(id: number) => Shape | null}
   */
  getShape(id) {
    return relay(this, 'getShape', {}, [id], OBJECT);
  }

  /**
   * The joint with this id, or null.
   * @type {(id: number) => AnyJoint | null}
   */
  getJoint(id) {
    return relay(this, 'getJoint', {}, [id], OBJECT);
  }

  /**
   * All its bodies.
   * @returns {Body[]}
   */
  getBodies() {
    return relay(this, 'getBodies', {}, [], OBJECTS);
  }

  /**
   * All its joints.
   * @returns {AnyJoint[]}
   */
  getJoints() {
    return relay(this, 'getJoints', {}, [], OBJECTS);
  }

  /**
   * The bodies that were awake in the last step.
   * @param {Body[]} [out]
   * @returns {Body[]}
   */
  getMovedBodies(out = []) {
    const moved = relay(this, 'getMovedBodies', {}, [out]);
    for (let i = 0; i < moved.length; i++) moved[i] = OBJECT.give(moved[i], 1);
    return moved;
  }

  /**
   * Wakes the dynamic bodies in range, and pushes each of their solid shapes away from the blast.
   * @param {ExplosionOptions} options
   */
  explode(options) {
    relay(this, 'explode', { options: EXPLOSION }, [options]);
  }

  /**
   * Writes x, y and the angle for each body.
   * @template {number[] | Float32Array | Float64Array} [Out=Float64Array]
   * @param {Body[]} bodies
   * @param {Out} [out]
   * @returns {Out}
   */
  readPoses(bodies, out) {
    return this.#readPoses('readPoses', bodies, out);
  }

  /**
   * The same, as of the fraction that advance() last returned.
   * @template {number[] | Float32Array | Float64Array} [Out=Float64Array]
   * @param {Body[]} bodies
   * @param {Out} [out]
   * @returns {Out}
   */
  readInterpolatedPoses(bodies, out) {
    return this.#readPoses('readInterpolatedPoses', bodies, out);
  }

  /** @type {(call: string, bodies: Body[], out?: number[] | Float32Array | Float64Array) => any} */
  #readPoses(call, bodies, out) {
    begin(call);
    requireArray(bodies, 'bodies', 'an array of bodies');
    const target = out ?? new Float64Array(POSE_LENGTH * bodies.length);
    requireRoom(target, POSE_LENGTH * bodies.length);
    const stride = c.CAIRN_JS_POSE_LENGTH;
    if (this.#poses.length < stride * bodies.length) this.#poses = new Float64Array(stride * bodies.length);
    const poses = innerOf(this)[call](
      bodies.map((body) => (body instanceof Body ? innerOf(body) : body)),
      this.#poses,
    );
    const { units } = scaleOf(this);
    for (let i = 0; i < bodies.length; i++) {
      target[POSE_LENGTH * i] = poses[stride * i] * units;
      target[POSE_LENGTH * i + 1] = poses[stride * i + 1] * units;
      target[POSE_LENGTH * i + 2] = ANGLE.give({ z: poses[stride * i + 5], w: poses[stride * i + 6] }, 1);
    }
    return target;
  }

  /**
   * Describes the world to a renderer's callbacks.
   * @param {DrawOptions} options
   */
  draw(options) {
    drawWorld(this, options);
  }

  /**
   * Listens for an event, and returns a function that unsubscribes.
   * @template {keyof solid.WorldEvents} Name
   * @param {Name} name
   * @param {(event: Flat<solid.WorldEvents[Name]>) => void} listener
   */
  on(name, listener) {
    return listen(this, name, listener);
  }

  // Queries.

  /**
   * The first surface that a ray enters between `origin` and `origin + translation`, or null.
   * @type {(origin: Vec2Like, translation: Vec2Like, options?: solid.QueryOptions) => Flat<solid.RayHit> | null}
   */
  castRay(origin, translation, options) {
    return relay(this, 'castRay', RAY, [origin, translation, options], RESULT);
  }

  /**
   * Whether a ray hits anything, which is quicker to learn than what it hits first.
   * @type {(origin: Vec2Like, translation: Vec2Like, options?: solid.QueryOptions) => boolean}
   */
  castRayAny(origin, translation, options) {
    return relay(this, 'castRayAny', RAY, [origin, translation, options]);
  }

  /**
   * Each shape that a ray hits, nearest first.
   * @type {(origin: Vec2Like, translation: Vec2Like, options?: solid.QueryOptions) => Flat<solid.RayHit>[]}
   */
  castRayAll(origin, translation, options) {
    return relay(this, 'castRayAll', RAY, [origin, translation, options], RESULTS);
  }

  /**
   * castRay() for many rays at once, with no object for each hit.
   * @type {(origins: Points, translations: Points, options?: solid.QueryOptions, reuse?: RayHits) => RayHits}
   */
  castRays(origins, translations, options, reuse) {
    return castRays(this, origins, translations, options, reuse);
  }

  /**
   * The first surface that geometry touches as it moves without turning, or null.
   * @type {(geometry: GeometryOptions, pose: PoseLike, translation: Vec2Like, options?: solid.QueryOptions) => Flat<solid.RayHit> | null}
   */
  castShape(geometry, pose, translation, options) {
    return askWithShape(this, 'castShape', CAST, [geometry, pose, translation, options], RESULT);
  }

  /**
   * Each shape that moving geometry touches, nearest first.
   * @type {(geometry: GeometryOptions, pose: PoseLike, translation: Vec2Like, options?: solid.QueryOptions) => Flat<solid.RayHit>[]}
   */
  castShapeAll(geometry, pose, translation, options) {
    return askWithShape(this, 'castShapeAll', CAST, [geometry, pose, translation, options], RESULTS);
  }

  /**
   * The shapes that overlap some geometry.
   * @type {(geometry: GeometryOptions, pose: PoseLike, options?: solid.QueryOptions) => Shape[]}
   */
  overlapShape(geometry, pose, options) {
    return askWithShape(this, 'overlapShape', OVERLAP, [geometry, pose, options], OBJECTS);
  }

  /**
   * The shapes that hold a point.
   * @type {(point: Vec2Like, options?: solid.QueryOptions) => Shape[]}
   */
  overlapPoint(point, options) {
    return relay(this, 'overlapPoint', { point: VECTOR }, [point, options], OBJECTS);
  }

  /**
   * The shapes whose bounds meet a box.
   * @type {(box: { lower: Vec2Like, upper: Vec2Like }, options?: solid.QueryOptions) => Shape[]}
   */
  overlapAabb(box, options) {
    return relay(this, 'overlapAabb', { box: AABB }, [box, options], OBJECTS);
  }

  /**
   * The nearest point of any shape within a distance, or null.
   * @type {(point: Vec2Like, maxDistance?: number, options?: solid.QueryOptions) => Flat<solid.ClosestPoint> | null}
   */
  closestPoint(point, maxDistance = Infinity, options = undefined) {
    return relay(this, 'closestPoint', { point: VECTOR, maxDistance: LENGTH }, [point, maxDistance, options], RESULT);
  }

  /**
   * Between two pieces of convex geometry, which need not be in the world. The distance is 0 in overlap.
   * @param {GeometryOptions} a
   * @param {PoseLike} poseA
   * @param {GeometryOptions} b
   * @param {PoseLike} poseB
   */
  closestPoints(a, poseA, b, poseB) {
    return closestPoints(this.#begin('closestPoints'), a, poseA, b, poseB);
  }

  /**
   * The fraction of their sweeps at which two moving and turning pieces of convex geometry first meet, or null.
   * @param {GeometryOptions} a
   * @param {Sweep} sweepA
   * @param {GeometryOptions} b
   * @param {Sweep} sweepB
   */
  timeOfImpact(a, sweepA, b, sweepB) {
    return timeOfImpact(this.#begin('timeOfImpact'), a, sweepA, b, sweepB);
  }

  // Materials and settings.

  /**
   * Names a material in this world, in place of any of that name.
   * @type {(name: string, material: Surface & { density?: number, linearDamping?: number, angularDamping?: number }) => void}
   */
  registerMaterial(name, material) {
    relay(this, 'registerMaterial', { name: AS_IS, material: MATERIAL }, [name, material]);
  }

  /**
   * A registered material, or else a preset.
   * @type {(name: string) => Flat<solid.Material>}
   */
  getMaterial(name) {
    return relay(this, 'getMaterial', {}, [name], MATERIAL);
  }

  /**
   * Sets the contact spring, and the fastest that it pushes an overlap apart.
   * @type {(hertz: number, dampingRatio: number, speed: number) => void}
   */
  setContactTuning(hertz, dampingRatio, speed) {
    relay(this, 'setContactTuning', { hertz: AS_IS, dampingRatio: AS_IS, speed: LENGTH }, [hertz, dampingRatio, speed]);
  }

  // Rollback and saves.

  /**
   * Puts the world back as it was when the snapshot was taken.
   * @param {solid.Snapshot} snapshot
   */
  restore(snapshot) {
    innerOf(this).restore(snapshot);
    this.#catchUp();
  }

  /**
   * Makes a ring that keeps snapshots of the last few frames.
   * @param {number} capacity
   * @returns {solid.SnapshotRing}
   */
  createSnapshotRing(capacity) {
    /** @type {solid.SnapshotRing} */
    const ring = innerOf(this).createSnapshotRing(capacity);
    const restore = ring.restore.bind(ring);
    ring.restore = (frame) => {
      restore(frame);
      this.#catchUp();
    };
    return ring;
  }

  /**
   * Takes the save's units too. Refuses a save of a 3D world.
   * @param {Uint8Array} bytes
   * @returns {solid.LoadReport}
   */
  load(bytes) {
    const report = innerOf(this).load(bytes);
    this.#catchUp();
    return report;
  }

  #catchUp() {
    this.#readUnits();
    this.#sprites?.recover(this.getBodies());
  }
}
