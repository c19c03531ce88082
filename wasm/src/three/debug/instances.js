// Shapes, drawn with one call for each distinct mesh.
import { Color, DynamicDrawUsage, InstancedMesh, Matrix4 } from 'three';
import { createShapeMaterial } from './material.js';
import { describePieces } from './pieces.js';

/**
 * The pieces of one shape. `placement` takes the batch's mesh to the body's frame, and a `color` of 0 is the shape's.
 * @typedef {{ batch: Batch, placement: Matrix4, color: number }[]} Drawable
 */

const FIRST_CAPACITY = 16;
const GLASS_OPACITY = 0.35;

const instanceMatrix = new Matrix4();
const instanceColor = new Color();

/** All the instances of one mesh. */
class Batch {
  userCount = 0;

  /**
   * @param {string} key
   * @param {import('three').BufferGeometry} geometry
   * @param {import('three').Material} material
   */
  constructor(key, geometry, material) {
    this.key = key;
    this.mesh = Batch.#createMesh(geometry, material, FIRST_CAPACITY);
  }

  /**
   * @param {import('three').BufferGeometry} geometry
   * @param {import('three').Material} material
   * @param {number} capacity
   */
  static #createMesh(geometry, material, capacity) {
    const mesh = new InstancedMesh(geometry, material, capacity);
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.setColorAt(0, instanceColor); // makes the buffer of colours
    const isSolid = !material.transparent;
    return Object.assign(mesh, { count: 0, castShadow: isSolid, receiveShadow: isSolid, frustumCulled: false });
  }

  /** Doubles the capacity, keeping this frame's instances. */
  #grow() {
    const old = this.mesh;
    this.mesh = Batch.#createMesh(old.geometry, old.material, 2 * old.count);
    this.mesh.instanceMatrix.array.set(old.instanceMatrix.array);
    if (old.instanceColor) this.mesh.instanceColor?.array.set(old.instanceColor.array);
    this.mesh.count = old.count;
    old.parent?.add(this.mesh).remove(old);
    old.dispose();
  }

  /**
   * @param {Matrix4} matrix
   * @param {Color} color
   */
  add(matrix, color) {
    if (this.mesh.count === this.mesh.instanceMatrix.count) this.#grow();
    this.mesh.setMatrixAt(this.mesh.count, matrix);
    this.mesh.setColorAt(this.mesh.count, color);
    this.mesh.count++;
  }

  dispose() {
    this.mesh.removeFromParent();
    this.mesh.geometry.dispose();
    this.mesh.dispose();
  }
}

export class Instances {
  /** @type {Map<string, Batch>} */
  #batches = new Map();
  #materials = {
    solid: createShapeMaterial(),
    glass: createShapeMaterial({ transparent: true, opacity: GLASS_OPACITY, depthWrite: false }),
  };
  #parent;

  /** @param {import('three').Object3D} parent */
  constructor(parent) {
    this.#parent = parent;
  }

  /**
   * A sensor is drawn as glass.
   * @param {import('../../api.js').Shape} shape
   * @param {import('../../api.js').DebugGeometry} geometry
   * @returns {Drawable}
   */
  createDrawable(shape, geometry) {
    return this.createFromPieces(describePieces(shape, geometry), shape.isSensor() ? 'glass' : 'solid');
  }

  /**
   * @param {import('./pieces.js').Piece[]} pieces
   * @param {'solid' | 'glass'} finish
   * @returns {Drawable}
   */
  createFromPieces(pieces, finish) {
    return pieces.map(({ key: meshKey, createGeometry, placement, color }) => {
      const key = `${finish} ${meshKey}`;
      let batch = this.#batches.get(key);
      if (!batch) {
        batch = new Batch(key, createGeometry(), this.#materials[finish]);
        this.#batches.set(key, batch);
        this.#parent.add(batch.mesh);
      }
      batch.userCount++;
      return { batch, placement, color };
    });
  }

  /** @param {Drawable} drawable */
  destroyDrawable(drawable) {
    for (const { batch } of drawable) {
      batch.userCount--;
      if (batch.userCount > 0) continue;
      batch.dispose();
      this.#batches.delete(batch.key);
    }
  }

  clear() {
    for (const { mesh } of this.#batches.values()) mesh.count = 0;
  }

  /**
   * @param {Drawable} drawable
   * @param {Matrix4} bodyMatrix
   * @param {number} shapeColor
   * @param {boolean} [isPlain] Whether even the pieces that have a colour of their own take the shape's.
   */
  add(drawable, bodyMatrix, shapeColor, isPlain = false) {
    for (const { batch, placement, color } of drawable) {
      instanceColor.setHex(isPlain ? shapeColor : color || shapeColor);
      batch.add(instanceMatrix.multiplyMatrices(bodyMatrix, placement), instanceColor);
    }
  }

  upload() {
    for (const { mesh } of this.#batches.values()) {
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }

  dispose() {
    for (const each of [...this.#batches.values(), ...Object.values(this.#materials)]) each.dispose();
    this.#batches.clear();
  }
}
