// Keeps Three.js objects where their bodies are.
//
// Every pose is read in one call and compared with the last, rather than trusting the list of bodies that a step moved.
// So teleports, restores and frames of many steps or none need no special care, and what rests is never written.
import { Matrix4, Sphere } from 'three';
import { Body } from '../body.js';
import { begin, mustBe, refusal } from '../bridge/call.js';
import { CairnError } from '../bridge/errors.js';
import { number } from '../bridge/values.js';
import { SoftBody } from '../soft/soft-body.js';
import { splitInstances } from './bodies.js';
import { areAlike, isEven, place, POSE_LENGTH, poseMatrix, release, requireObject, requireWorld } from './frames.js';
import { rescale, splitObject } from './frames.js';
import { SoftLink } from './soft.js';
import { labelOf } from './triangles.js';

/** @import { InstancedMesh, Mesh, Object3D } from 'three' */
/** @import { AdvanceOptions } from '../loop.js' */
/** @import { World } from '../world.js' */

/**
 * @typedef {object} Link
 * @property {Body} body
 * @property {Object3D} object
 * @property {number} instance Its index, or -1 for the object itself.
 * @property {Matrix4} stretch From the object's frame to the body's.
 * @property {number} slot Among the poses, or -1 while the body is not valid.
 * @property {Float64Array} pose As last written.
 * @property {number} version Of the space that it was written in.
 * @property {number} volume Of the space that the object's own scale suits.
 */

const DEFAULT_TIME_STEP = 1 / 60;
const MATRIX_LENGTH = 16;
const IDENTITY = new Matrix4();

const local = new Matrix4();
const sphere = new Sphere();

let lastVersion = 0;

/** The frame that objects are placed in: their parent's, or for instances their mesh's. */
class Space {
  matrix = new Matrix4();
  inverse = new Matrix4();
  isEven = true;
  /** Of its unit cube, negative in a mirror. NaN if it is not even. */
  volume = 1;
  version = ++lastVersion;
  /** The update in which it was last looked at. */
  seenAt = 0;

  /** @param {Matrix4} matrix */
  set(matrix) {
    if (this.matrix.equals(matrix)) return;
    this.inverse.copy(this.matrix.copy(matrix)).invert();
    this.isEven = isEven(matrix);
    this.volume = volumeOf(matrix);
    this.version = ++lastVersion;
  }
}

/** Keeps Three.js objects, instances and geometries where their bodies are. */
export class SceneSync {
  #world;
  /** @type {Map<Object3D, Link>} */
  #objects = new Map();
  /** @type {Map<Object3D, Link[]>} */
  #instances = new Map();
  /** @type {Map<Mesh, SoftLink>} */
  #soft = new Map();
  /** @type {WeakMap<Object3D, Space>} */
  #spaces = new WeakMap();
  #worldSpace = new Space();

  /** @type {Link[]} Those whose bodies are valid, by slot. */
  #live = [];
  /** @type {Body[]} */
  #bodies = [];
  /** @type {Body[]} Those that are not, which a restore may bring back. */
  #gone = [];
  #poses = new Float64Array();
  #areListsStale = false;
  #updateCount = 0;
  #writeCount = 0;

  /** @param {World} world */
  constructor(world) {
    begin('new SceneSync');
    requireWorld(world);
    this.#world = world;
  }

  /**
   * Has an object take a body's position and rotation in the world, and keep the size that it has there now.
   * @param {Body} body
   * @param {Object3D} object
   */
  add(body, object) {
    this.#requireOwn('add', body, 'body', Body);
    requireObject(object, 'object');
    object.updateWorldMatrix(true, false);
    this.#objects.set(object, createLink(body, object, -1, splitObject(object).stretch));
    this.#areListsStale = true;
  }

  /**
   * Likewise for instances.
   * @param {readonly (Body | null)[]} bodies One for each instance, or null for one that is to be left alone.
   * @param {InstancedMesh} mesh
   */
  addInstances(bodies, mesh) {
    begin('addInstances');
    requireObject(mesh, 'mesh', 'InstancedMesh');
    if (!Array.isArray(bodies) || bodies.length > mesh.count) {
      throw mustBe('bodies', `an array of at most ${mesh.count}, the mesh's count`, bodies);
    }
    mesh.updateWorldMatrix(true, false);
    const frames = splitInstances(mesh);
    const links = bodies.flatMap((body, index) => {
      if (body === null) return [];
      this.#requireOwn('addInstances', body, `bodies[${index}]`, Body);
      return createLink(body, mesh, index, frames[index].stretch);
    });
    this.#instances.set(mesh, links);
    this.#areListsStale = true;
  }

  /**
   * Has a mesh's geometry take a soft body's positions and normals. An empty geometry is given its triangles too.
   * @param {SoftBody} softBody
   * @param {Mesh} mesh
   */
  addSoftBody(softBody, mesh) {
    this.#requireOwn('addSoftBody', softBody, 'softBody', SoftBody);
    if (!mesh?.geometry?.isBufferGeometry) throw mustBe('mesh', 'a Three.js Mesh, Line or Points', mesh);
    const rival = [...this.#soft].find(
      ([other, link]) => other !== mesh && other.geometry === mesh.geometry && link.isLive(),
    )?.[0];
    if (rival) throw refusal(`${labelOf(mesh)} shares its geometry with ${labelOf(rival)}; give it a clone`);
    this.#soft.set(mesh, new SoftLink(softBody, mesh));
  }

  /**
   * Leaves an object alone from now on.
   * @param {Object3D} object
   * @returns {boolean} Whether it had been added.
   */
  remove(object) {
    begin('remove');
    requireObject(object, 'object');
    release(object);
    this.#areListsStale = true;
    return (
      [this.#objects, this.#instances, this.#soft].filter((links) => links.delete(/** @type {Mesh} */ (object)))
        .length > 0
    );
  }

  /**
   * world.advance() and then update().
   * @param {number} elapsed Seconds.
   * @param {AdvanceOptions} [options]
   */
  advance(elapsed, options) {
    const fraction = this.#world.advance(elapsed, options);
    return this.#world.isValid() ? this.update((1 - fraction) * (options?.timeStep ?? DEFAULT_TIME_STEP)) : 0;
  }

  /**
   * Writes the interpolated pose of all that has moved, or whose parent has.
   * @param {number} [lag] Seconds by which interpolated poses trail the world. Soft bodies are drawn that far back.
   * @returns {number} How many objects, instances and geometries were written.
   */
  update(lag = 0) {
    begin('update');
    if (!Number.isFinite(number(lag, 'lag'))) throw mustBe('lag', 'finite', lag);
    this.#updateCount++;
    this.#writeCount = 0;
    this.#readPoses();
    for (const link of this.#live) this.#write(link);
    for (const link of this.#soft.values()) if (link.write(lag)) this.#writeCount++;
    return this.#writeCount;
  }

  /**
   * @param {string} call
   * @param {unknown} value
   * @param {string} name
   * @param {typeof Body | typeof SoftBody} Class
   */
  #requireOwn(call, value, name, Class) {
    const isOwn = value instanceof Class && value.isValid() && value.getWorld() === this.#world;
    begin(call);
    if (!(value instanceof Class)) throw mustBe(name, Class === Body ? 'a body' : 'a soft body', value);
    if (!isOwn) throw refusal(`${name} was destroyed, or belongs to another world`, 'stale-handle');
  }

  #readPoses() {
    if (this.#areListsStale || this.#gone.some((body) => body.isValid())) this.#makeLists();
    try {
      this.#world.readInterpolatedPoses(this.#bodies, this.#poses);
    } catch (error) {
      if (!(error instanceof CairnError) || error.code !== 'stale-handle') throw error;
      this.#makeLists();
      this.#world.readInterpolatedPoses(this.#bodies, this.#poses);
    }
  }

  #makeLists() {
    this.#live = [];
    this.#gone = [];
    for (const link of [...this.#objects.values(), ...[...this.#instances.values()].flat()]) {
      link.slot = link.body.isValid() ? this.#live.push(link) - 1 : -1;
      if (link.slot < 0) this.#gone.push(link.body);
    }
    this.#bodies = this.#live.map(({ body }) => body);
    this.#poses = new Float64Array(POSE_LENGTH * this.#live.length);
    this.#areListsStale = false;
  }

  /** @param {Link} link */
  #write(link) {
    const { object, instance, pose, slot } = link;
    const space = this.#spaceOf(instance < 0 ? object.parent : object);
    let hasMoved = link.version !== space.version;
    for (let i = 0; i < POSE_LENGTH; i++) {
      const value = this.#poses[POSE_LENGTH * slot + i];
      hasMoved ||= value !== pose[i];
      pose[i] = value;
    }
    if (!hasMoved) return;

    link.version = space.version;
    this.#writeCount++;
    poseMatrix(pose, 0, local).multiply(link.stretch).premultiply(space.inverse);
    if (instance >= 0) return placeInstance(/** @type {InstancedMesh} */ (object), instance, local);
    // Only when the parent's has changed, so that a game may animate the object's own scale.
    if (space.isEven && !areAlike(space.volume, link.volume)) {
      rescale(object, local);
      link.volume = space.volume;
    }
    place(object, local, space.isEven);
  }

  /**
   * An ancestor that follows a body of its own is written first.
   * @param {Object3D | null} object
   * @returns {Space}
   */
  #spaceOf(object) {
    if (!object) return this.#worldSpace;
    let space = this.#spaces.get(object);
    if (!space) this.#spaces.set(object, (space = new Space()));
    if (space.seenAt === this.#updateCount) return space;

    space.seenAt = this.#updateCount;
    const link = this.#objects.get(object);
    if (link && link.slot >= 0) this.#write(link);
    const above = object.parent ? this.#spaceOf(object.parent).matrix : IDENTITY;
    if (object.matrixAutoUpdate) object.updateMatrix();
    space.set(object.matrixWorldAutoUpdate ? local.multiplyMatrices(above, object.matrix) : object.matrixWorld);
    return space;
  }
}

/** @type {(body: Body, object: Object3D, instance: number, stretch: Matrix4) => Link} */
function createLink(body, object, instance, stretch) {
  const volume = volumeOf(object.parent?.matrixWorld ?? IDENTITY);
  return { body, object, instance, stretch, slot: -1, pose: new Float64Array(POSE_LENGTH), version: 0, volume };
}

/** @param {Matrix4} matrix */
function volumeOf(matrix) {
  return isEven(matrix) ? matrix.determinant() : NaN;
}

/**
 * Also widens the range that is to be uploaded, and the bounds by which the mesh is culled and picked.
 * @param {InstancedMesh} mesh
 * @param {number} index
 * @param {Matrix4} matrix
 */
function placeInstance(mesh, index, matrix) {
  const { instanceMatrix, geometry } = mesh;
  mesh.setMatrixAt(index, matrix);
  instanceMatrix.needsUpdate = true;

  const start = MATRIX_LENGTH * index;
  if (instanceMatrix.updateRanges.length === 0) instanceMatrix.addUpdateRange(start, MATRIX_LENGTH);
  const range = instanceMatrix.updateRanges[0];
  const end = Math.max(range.start + range.count, start + MATRIX_LENGTH);
  range.start = Math.min(range.start, start);
  range.count = end - range.start;

  mesh.boundingBox = null;
  if (geometry.boundingSphere) mesh.boundingSphere?.union(sphere.copy(geometry.boundingSphere).applyMatrix4(matrix));
  else mesh.boundingSphere = null;
}
