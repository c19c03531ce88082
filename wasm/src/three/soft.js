// Cloth and soft bodies from meshes, and back to their geometry. Vertices keep their numbers both ways.
import { BufferAttribute, DynamicDrawUsage, Matrix3, Matrix4, Vector3 } from 'three';
import { begin, enter, refusal } from '../bridge/call.js';
import { requireOptions } from '../bridge/options.js';
import { refusePose } from './bodies.js';
import { refresh, requireObject, requireWorld, splitObject } from './frames.js';
import { flip, labelOf } from './triangles.js';

/** @import { BufferGeometry, Mesh } from 'three' */
/** @import { SoftBody } from '../soft/soft-body.js' */
/** @import { World } from '../world.js' */

/** @typedef {Omit<Parameters<World['createSoftBody']>[0], 'vertices' | 'indices' | 'origin' | 'rotation'>} SoftOptions */

const point = new Vector3();
const origin = new Vector3();
const linear = new Matrix3();

/**
 * @param {World} world
 * @param {Mesh} mesh
 * @param {SoftOptions} options
 */
function describeSoftBody(world, mesh, options) {
  requireWorld(world);
  requireObject(mesh, 'mesh', 'Mesh');
  requireOptions(options, 'options');
  refusePose(options);
  const { index, attributes } = mesh.geometry;
  if (!attributes.position) throw refusal(`${labelOf(mesh)} has no triangles`);
  refresh(mesh);
  const { position, rotation, stretch } = splitObject(mesh);
  const vertices = new Float32Array(3 * attributes.position.count);
  for (let i = 0; i < attributes.position.count; i++) {
    point
      .fromBufferAttribute(attributes.position, i)
      .applyMatrix4(stretch)
      .toArray(vertices, 3 * i);
  }
  const indices = Array.from({ length: (index ?? attributes.position).count }, (_, i) => (index ? index.getX(i) : i));
  if (stretch.determinant() < 0) flip(indices);
  return { ...options, vertices, indices, origin: position, rotation };
}

/**
 * Cloth that is at rest as a mesh now stands in the world.
 * @param {World} world
 * @param {Mesh} mesh
 * @param {SoftOptions} [options]
 * @returns {SoftBody}
 */
export function createClothFromMesh(world, mesh, options = {}) {
  enter('createClothFromMesh');
  const description = describeSoftBody(world, mesh, options);
  return world.createCloth(description);
}

/**
 * Likewise a closed soft body.
 * @param {World} world
 * @param {Mesh} mesh
 * @param {SoftOptions} [options]
 * @returns {SoftBody}
 */
export function createSoftBodyFromMesh(world, mesh, options = {}) {
  enter('createSoftBodyFromMesh');
  const description = describeSoftBody(world, mesh, options);
  return world.createSoftBody(description);
}

/**
 * An attribute that is missing, interleaved or quantised is replaced, since the vertices may now go anywhere.
 * @param {BufferGeometry} geometry
 * @param {string} name
 * @param {number} count
 */
function plainAttribute(geometry, name, count) {
  const old = geometry.getAttribute(name);
  if (old && 'isBufferAttribute' in old && old.array instanceof Float32Array && old.array.length === 3 * count)
    return old;
  const attribute = new BufferAttribute(new Float32Array(3 * count), 3).setUsage(DynamicDrawUsage);
  geometry.setAttribute(name, attribute);
  return attribute;
}

/** A soft body, and the mesh that shows it. */
export class SoftLink {
  #softBody;
  #mesh;
  #position;
  #normal;
  /** From the mesh's origin, along the world's axes: as just read, and as last written. */
  #read;
  #written;
  #velocities;
  #matrix = new Matrix4();

  /**
   * @param {SoftBody} softBody
   * @param {Mesh} mesh
   */
  constructor(softBody, mesh) {
    const { geometry } = mesh;
    const { vertexCount, triangleCount } = softBody.getInfo();
    const count = geometry.getAttribute('position')?.count;
    begin('addSoftBody');
    if (count !== undefined && count !== vertexCount) {
      throw refusal(`${labelOf(mesh)} has ${count} vertices, and the soft body ${vertexCount}`);
    }
    if (count === undefined && triangleCount > 0) geometry.setIndex(new BufferAttribute(softBody.getIndices(), 1));
    this.#softBody = softBody;
    this.#mesh = mesh;
    this.#position = plainAttribute(geometry, 'position', vertexCount);
    this.#normal = plainAttribute(geometry, 'normal', vertexCount);
    this.#read = new Float32Array(3 * vertexCount);
    this.#written = new Float32Array(3 * vertexCount).fill(NaN);
    this.#velocities = new Float32Array(3 * vertexCount);
  }

  isLive() {
    return this.#softBody.isValid();
  }

  /**
   * @param {number} lag Seconds to go back along the velocities.
   * @returns {boolean} Whether anything had moved.
   */
  write(lag) {
    if (!this.isLive()) return false;
    const { matrixWorld, geometry } = this.#mesh;
    this.#mesh.updateWorldMatrix(true, false);
    const read = this.#softBody.getPositions(this.#read, origin.setFromMatrixPosition(matrixWorld));
    if (lag !== 0 && this.#softBody.isAwake()) {
      const velocities = this.#softBody.getVelocities(this.#velocities);
      for (let i = 0; i < read.length; i++) read[i] -= lag * velocities[i];
    }
    if (this.#matrix.equals(matrixWorld) && read.every((value, i) => value === this.#written[i])) return false;

    this.#matrix.copy(matrixWorld);
    this.#written.set(read);
    this.#position.set(read).applyMatrix3(linear.setFromMatrix4(matrixWorld).invert());
    this.#softBody.getNormals(/** @type {Float32Array} */ (this.#normal.array));
    this.#normal.applyNormalMatrix(linear.setFromMatrix4(matrixWorld).transpose());
    this.#position.needsUpdate = this.#normal.needsUpdate = true;
    geometry.boundingBox = geometry.boundingSphere = null;
    return true;
  }
}
