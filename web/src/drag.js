// Pulling a dynamic body with the pointer, by a motor joint to a kinematic anchor that has no shape.
//
// Taking hold changes nothing until the first pull, so that a click on a body is only a shot. The body, the anchor or
// the whole world may go at any time, which ends the pull.
import { Plane, Vector3 } from 'three';
import { SoftDrag } from './soft-drag.js';

/**
 * @typedef {import('cairn-physics').Body} Body
 * @typedef {import('three').Ray} Ray
 */

const SPRING = { linearHertz: 5, linearDampingRatio: 1 };
/** m/s^2: the hardest pull, for each kilogram of the body. */
const STRENGTH = 400;
/** m/s^2 at the body's radius of gyration: a friction that keeps a hanging body from swinging for ever. */
const STEADINESS = 3;
const ANCHOR_NAME = 'Playground pointer';
const UNTURNED = [0, 0, 0, 1];

export class Drag {
  #body;
  #localPoint;
  /** In which the pointer moves the anchor. */
  #plane;
  /** @type {{ anchor: Body, joint: import('cairn-physics').MotorJoint } | null} */
  #tether = null;

  /**
   * Takes hold of the first thing that a ray meets, if that is dynamic or soft.
   * @param {import('cairn-physics').World} world
   * @param {Ray} ray in the world
   * @param {import('three').Camera & { far: number }} camera
   */
  static grab(world, { origin, direction }, camera) {
    const hit = world.castRay(origin, direction.clone().multiplyScalar(camera.far));
    const facing = camera.getWorldDirection(new Vector3());
    if (hit?.body === null) return new SoftDrag(hit, facing, ANCHOR_NAME);
    if (hit?.body.getType() !== 'dynamic') return null;
    const point = new Vector3().copy(hit.point);
    const isPlanar = world.getDimension() === 2;
    return isPlanar ? new Drag(hit.body, point.setZ(0), facing.set(0, 0, 1)) : new Drag(hit.body, point, facing);
  }

  /**
   * Ends any pull that a world was saved in the middle of, since no pointer holds it now.
   * @param {import('cairn-physics').World} world
   */
  static releaseAll(world) {
    for (const body of world.getBodies()) if (body.getName() === ANCHOR_NAME) body.destroy();
  }

  /**
   * @param {Body} body
   * @param {Vector3} point on it, in the world
   * @param {Vector3} facing the way that the camera looks
   */
  constructor(body, point, facing) {
    this.#body = body;
    this.#localPoint = body.getLocalPoint(point);
    this.#plane = new Plane().setFromNormalAndCoplanarPoint(facing, point);
  }

  /** @param {Ray} ray in the world */
  pullTo(ray) {
    const target = ray.intersectPlane(this.#plane, new Vector3());
    if (!target || !this.#body.isValid()) return;
    if (this.#body.getWorld().getDimension() === 2) target.z = 0; // exactly
    const { anchor, joint } = (this.#tether ??= this.#tie());
    if (!joint.isValid()) return;
    anchor.setTransform(target, UNTURNED);
    joint.wakeBodies();
  }

  release() {
    if (this.#tether?.anchor.isValid()) this.#tether.anchor.destroy();
  }

  #tie() {
    const world = this.#body.getWorld();
    const { mass, inertia } = this.#body.getMassData();
    const meanInertia = (inertia[0] + inertia[4] + inertia[8]) / 3;
    const position = this.#body.getWorldPoint(this.#localPoint);
    const anchor = world.createBody({ type: 'kinematic', position, name: ANCHOR_NAME });
    const joint = world.createJoint({
      type: 'motor',
      bodyA: anchor,
      bodyB: this.#body,
      localFrameB: { position: this.#localPoint },
      ...SPRING,
      maxSpringForce: STRENGTH * mass,
      maxVelocityTorque: STEADINESS * Math.sqrt(mass * meanInertia),
    });
    return { anchor, joint };
  }
}
