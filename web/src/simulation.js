// One run of a scene, and the shots fired into it.
import { World } from 'cairn-physics';
import { addBody, BodyQueue, sphere } from '../scenes/parts.js';
import { runScript } from '../scenes/scene.js';

const SHOT_SPEED = 60;
const SHOT_LIMIT = 100;
const SHOT_COLOR = 0xffffff;
/** kg/m^3 */
const SHOT_DENSITY = 8000;
const SHOT_RADIUS_PER_VIEW_RADIUS = 0.025;
/** m from the camera. */
const LONGEST_DROP = 1000;

export class Simulation {
  #shots = new BodyQueue(SHOT_LIMIT);
  #stepScene;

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
    this.#stepScene(input);
  }

  /**
   * Fires a ball at whatever a ray meets, aiming above it by as much as the ball will fall on the way.
   * @param {import('three').Ray} ray in the world
   * @param {number} range m
   */
  shoot({ origin, direction }, range) {
    if (this.world.getDimension() === 2) return this.#drop(origin, direction);
    const hit = this.world.castRay(origin, direction.clone().multiplyScalar(range));
    const flightTime = hit ? (hit.fraction * range) / SHOT_SPEED : 0;
    const linearVelocity = direction.clone().multiplyScalar(SHOT_SPEED);
    linearVelocity.y -= (this.world.getGravity().y * flightTime) / 2;

    const ball = { ...sphere(SHOT_RADIUS_PER_VIEW_RADIUS * this.scene.view.radius), density: SHOT_DENSITY };
    this.#shots.add(addBody(this.world, ball, { position: origin, linearVelocity, isBullet: true, color: SHOT_COLOR }));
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
