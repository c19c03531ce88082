// Vehicles' wheels. They are no shapes, so they are drawn from their poses, as a game would draw its own.
import { describeMesh } from './meshes.js';

const TYRE_COLOR = 0x2b2f3a;
const SPOKE_COLOR = 0xe8ecf2;
const CENTER = { x: 0, y: 0, z: 0 };
const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };
const ONTO_AXLE = { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 };

/**
 * A tyre, and a cross through it that shows its spin.
 * @param {import('../../api.js').Wheel} wheel
 */
function describeWheel({ radius, width }) {
  const halfHeight = width / 2;
  const tyre = describeMesh({ type: 'cylinder', radius, halfHeight, center: CENTER, rotation: ONTO_AXLE });
  const spokes = [0.65, 0.12].map((length) => {
    const halfExtents = { x: halfHeight + 0.01, y: length * radius, z: (0.77 - length) * radius };
    return describeMesh({ type: 'box', halfExtents, center: CENTER, rotation: UNTURNED });
  });
  return [{ ...tyre, color: TYRE_COLOR }, ...spokes.map((spoke) => ({ ...spoke, color: SPOKE_COLOR }))];
}

export class Wheels {
  /** @type {Map<string, import('./instances.js').Drawable>} By size. */
  #drawables = new Map();
  /** @type {Set<string>} */
  #sizesInUse = new Set();
  #instances;

  /** @param {import('./instances.js').Instances} instances */
  constructor(instances) {
    this.#instances = instances;
  }

  /** @param {import('../../api.js').Wheel} wheel */
  #drawableOf(wheel) {
    const size = `${wheel.radius} ${wheel.width}`;
    this.#sizesInUse.add(size);
    const drawable = this.#drawables.get(size) ?? this.#instances.createFromPieces(describeWheel(wheel), 'solid');
    this.#drawables.set(size, drawable);
    return drawable;
  }

  /**
   * @param {import('../../api.js').World} world
   * @param {(transform: import('../../api.js').Transform) => import('three').Matrix4} toMatrix
   */
  paint(world, toMatrix) {
    this.#sizesInUse.clear();
    for (const vehicle of world.getVehicles()) {
      const count = vehicle.chassis.isEnabled() ? vehicle.getWheelCount() : 0;
      for (let i = 0; i < count; i++) {
        this.#instances.add(this.#drawableOf(vehicle.getWheel(i)), toMatrix(vehicle.getWheelTransform(i)), 0);
      }
    }
    for (const [size, drawable] of this.#drawables) {
      if (this.#sizesInUse.has(size)) continue;
      this.#instances.destroyDrawable(drawable);
      this.#drawables.delete(size);
    }
  }
}
