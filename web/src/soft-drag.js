// Pulling a soft body with the pointer, by pinning one vertex to a kinematic anchor that chases it.
import { Plane, Vector3 } from 'three';
import { TIME_STEP } from '../scenes/scene.js';

/** m/s */
const TOP_SPEED = 8;

export class SoftDrag {
  #softBody;
  #vertex;
  #plane;
  #anchorName;
  /** @type {import('cairn-physics').Body | null} */
  #anchor = null;
  #target = new Vector3();

  /**
   * @param {import('cairn-physics').SoftBodyHit} hit
   * @param {Vector3} facing the way that the camera looks
   * @param {string} anchorName
   */
  constructor({ softBody, vertexIndex, point }, facing, anchorName) {
    this.#softBody = softBody;
    this.#vertex = vertexIndex;
    this.#plane = new Plane().setFromNormalAndCoplanarPoint(facing, new Vector3().copy(point));
    this.#anchorName = anchorName;
  }

  /** @param {import('three').Ray} ray in the world */
  pullTo(ray) {
    if (!ray.intersectPlane(this.#plane, this.#target) || this.#anchor || !this.#softBody.isValid()) return;
    if (this.#softBody.getPin(this.#vertex)) return; // which letting go would undo
    const position = this.#softBody.getPositions(/** @type {number[]} */ ([])).splice(3 * this.#vertex, 3);
    this.#anchor = this.#softBody.getWorld().createBody({ type: 'kinematic', position, name: this.#anchorName });
    this.#softBody.pinToBody(this.#vertex, this.#anchor, [0, 0, 0]);
  }

  /** Before each step. */
  advance() {
    if (!this.#anchor?.isValid()) return;
    const gap = this.#target.clone().sub(this.#anchor.getPosition());
    this.#anchor.setLinearVelocity(gap.multiplyScalar(0.3 / TIME_STEP).clampLength(0, TOP_SPEED));
  }

  release() {
    if (this.#anchor?.isValid()) this.#anchor.destroy();
  }
}
