// One run of a scene, and the shots fired into it.
import { World } from 'cairn-physics';
import { addBody, assortment, BodyQueue, BRIGHT_COLORS, sphere } from '../scenes/parts.js';
import { Random } from '../scenes/random.js';
import { runScript, SUB_STEPS } from '../scenes/scene.js';

const SHOT_SPEED = 60;
const SHOT_LIMIT = 100;
const SHOT_COLOR = 0xffffff;
/** kg/m^3 */
const SHOT_DENSITY = 8000;
const SHOT_RADIUS_PER_VIEW_RADIUS = 0.025;
/** m from the camera. */
const LONGEST_DROP = 1000;
const PROP_SPEED = 18;
/** m */
const PROP_SIZE = 0.22;
/** kg/m^3 */
const PROP_DENSITY = 150;
/** s. A prop falls short of what is farther, and is not flung at the sky. */
const LONGEST_LOB = 1.5;

export class Simulation {
  #shots = new BodyQueue(SHOT_LIMIT);
  #random = new Random(1);
  #propCount = 0;
  #stepScene;
  subSteps = SUB_STEPS;

  /**
   * @param {import('../scenes/scene.js').Scene} scene
   * @param {import('cairn-physics').WorldOptions} options
   */
  constructor(scene, options) {
    this.scene = scene;
    this.world = new World(options);
    try {
      this.world.setName(scene.name); // by which a file of it finds its view again
      const script = scene.build(this.world);
      this.hasScript = script !== undefined;
      this.#stepScene = runScript(script, this.world);
    } catch (error) {
      this.world.destroy();
      throw error;
    }
  }

  /** @param {import('../scenes/scene.js').Input | null} input */
  step(input) {
    this.#stepScene(input, this.subSteps);
  }

  /**
   * Fires a ball, or lobs a prop, at whatever a ray meets, aiming above it by as much as that will fall on the way.
   * @param {import('three').Ray} ray in the world
   * @param {number} range m
   */
  shoot({ origin, direction }, range) {
    if (this.world.getDimension() === 2) return this.#drop(origin, direction);
    const hit = this.world.castRay(origin, direction.clone().multiplyScalar(range));
    const speed = this.scene.throwsProps ? PROP_SPEED : SHOT_SPEED;
    const flightTime = hit
      ? Math.min((hit.fraction * range) / speed, this.scene.throwsProps ? LONGEST_LOB : Infinity)
      : 0;
    const linearVelocity = direction
      .clone()
      .multiplyScalar(speed)
      .addScaledVector(this.world.getGravity(), -flightTime / 2);
    const { shape, ...options } = this.scene.throwsProps ? this.#nextProp() : this.#ball();
    this.#shots.add(addBody(this.world, shape, { position: origin, linearVelocity, isBullet: true, ...options }));
  }

  #ball() {
    const shape = { ...sphere(SHOT_RADIUS_PER_VIEW_RADIUS * this.scene.view.radius), density: SHOT_DENSITY };
    return { shape, color: SHOT_COLOR };
  }

  #nextProp() {
    const count = this.#propCount++;
    const shapes = assortment(this.#random, PROP_SIZE);
    return {
      shape: { ...shapes[count % shapes.length], density: PROP_DENSITY, rollingResistance: 0.05 },
      color: BRIGHT_COLORS[count % BRIGHT_COLORS.length],
      angularVelocity: this.#random.vector(5),
    };
  }

  /**
   * In a 2D world, lets a ball fall from where a ray meets the plane.
   * @param {import('three').Vector3} origin
   * @param {import('three').Vector3} direction
   */
  #drop(origin, direction) {
    const distance = -origin.z / direction.z;
    if (!(distance > 0 && distance < LONGEST_DROP)) return;
    const position = origin.clone().addScaledVector(direction, distance).setZ(0);
    const ball = { ...sphere(SHOT_RADIUS_PER_VIEW_RADIUS * this.scene.view.radius), density: SHOT_DENSITY / 1000 };
    this.#shots.add(addBody(this.world, ball, { position, color: SHOT_COLOR }));
  }
}
