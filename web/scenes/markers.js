// Bodies that only show something, such as where a ray ended. Their mask is empty, so no contact, sensor or query
// meets them.
import { addBody, cylinder, sphere } from './parts.js';

/**
 * @typedef {import('cairn-physics').World} World
 * @typedef {import('cairn-physics').ShapeOptions} ShapeOptions
 * @typedef {import('cairn-physics').Vec3} Vec3
 */

const UNTURNED = [0, 0, 0, 1];
const BEAM_RADIUS = 0.03;

/**
 * The point `start + scale * direction`.
 * @param {Vec3} start
 * @param {Vec3} direction
 * @param {number} [scale]
 */
export function along(start, direction, scale = 1) {
  return { x: start.x + scale * direction.x, y: start.y + scale * direction.y, z: start.z + scale * direction.z };
}

export class Marker {
  /**
   * @param {World} world
   * @param {ShapeOptions} shape the playground draws a sensor as glass
   * @param {number} color
   */
  constructor(world, shape, color) {
    this.body = addBody(world, { ...shape, filter: { maskBits: 0 } }, { type: 'kinematic', isEnabled: false, color });
    this.shape = this.body.getShapes()[0];
  }

  /**
   * @param {import('cairn-physics').Vec3Like | undefined} position none hides the marker
   * @param {import('cairn-physics').QuatLike} [rotation]
   */
  showAt(position, rotation = UNTURNED) {
    if (position) this.body.setTransform(position, rotation);
    if (position && !this.body.isEnabled()) this.body.enable();
    if (!position && this.body.isEnabled()) this.body.disable();
  }
}

/** A small ball. */
export class Dot extends Marker {
  /**
   * @param {World} world
   * @param {number} color
   */
  constructor(world, color, radius = 0.11) {
    super(world, sphere(radius), color);
  }
}

/** A thin rod between two points. */
export class Beam extends Marker {
  /**
   * @param {World} world
   * @param {number} color
   */
  constructor(world, color) {
    super(world, cylinder(BEAM_RADIUS, 1), color);
  }

  /**
   * @param {Vec3} from
   * @param {Vec3 | undefined} to none hides the beam
   */
  span(from, to = from) {
    const { x, y, z } = along(to, from, -1);
    const length = Math.sqrt(x * x + y * y + z * z);
    if (length < BEAM_RADIUS) return this.showAt(undefined);

    // The shortest turn from Y to the rod. Its ends are alike, so the upper one is taken, and the turn is never a half.
    const sign = y < 0 ? -1 : 1;
    const turn = [sign * z, 0, -sign * x, length + sign * y];
    const norm = Math.sqrt(2 * length * turn[3]);
    const rotation = turn.map((component) => component / norm);
    this.shape.setGeometry({ type: 'cylinder', radius: BEAM_RADIUS, halfHeight: length / 2 });
    this.showAt(along(from, { x, y, z }, 0.5), rotation);
  }
}
