// Lines and points, collected anew for each frame and drawn over the shapes.
import {
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LineBasicMaterial,
  LineSegments,
  Points,
  PointsMaterial,
} from 'three';

/** A position, a colour and a point's size. */
const VERTEX_SIZE = 7;
const FIRST_CAPACITY = 1024;
const OVERLAY = { vertexColors: true, depthTest: false, transparent: true, toneMapped: false };

const vertexColor = new Color();

export class Marks {
  #buffer = new InterleavedBuffer(new Float32Array(), VERTEX_SIZE);
  #count = 0;

  /** @param {LineSegments | Points} object */
  constructor(object) {
    this.object = object;
    object.frustumCulled = false;
    this.#reserve(FIRST_CAPACITY);
  }

  /** Every two vertices make a line. */
  static lines() {
    return new Marks(new LineSegments(new BufferGeometry(), new LineBasicMaterial({ ...OVERLAY, opacity: 0.8 })));
  }

  static points() {
    const material = new PointsMaterial({ ...OVERLAY, size: 1, sizeAttenuation: false });
    material.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader
        .replace('#include <common>', '$&\nattribute float pixels;')
        .replace('gl_PointSize = size;', 'gl_PointSize = size * pixels;');
    };
    return new Marks(new Points(new BufferGeometry(), material));
  }

  /** @param {number} capacity in vertices */
  #reserve(capacity) {
    const numbers = new Float32Array(VERTEX_SIZE * capacity);
    numbers.set(this.#buffer.array);
    this.#buffer = new InterleavedBuffer(numbers, VERTEX_SIZE).setUsage(DynamicDrawUsage);

    this.object.geometry.dispose();
    this.object.geometry = new BufferGeometry()
      .setAttribute('position', new InterleavedBufferAttribute(this.#buffer, 3, 0))
      .setAttribute('color', new InterleavedBufferAttribute(this.#buffer, 3, 3))
      .setAttribute('pixels', new InterleavedBufferAttribute(this.#buffer, 1, 6));
  }

  clear() {
    this.#count = 0;
  }

  /**
   * @param {import('three').Vector3} position
   * @param {number} color
   * @param {number} pixels across a point
   */
  add(position, color, pixels = 1) {
    if (this.#count === this.#buffer.count) this.#reserve(2 * this.#count);
    const { array } = this.#buffer;
    const offset = VERTEX_SIZE * this.#count++;
    position.toArray(array, offset);
    vertexColor.setHex(color).toArray(array, offset + 3);
    array[offset + 6] = pixels;
  }

  upload() {
    this.object.visible = this.#count > 0;
    this.object.geometry.setDrawRange(0, this.#count);
    this.#buffer.needsUpdate = true;
  }

  dispose() {
    this.object.geometry.dispose();
    /** @type {import('three').Material} */ (this.object.material).dispose();
  }
}
