// The picture of a world: its shapes, a model's own meshes, and a camera that may follow something.
import { DebugRenderer } from 'cairn-physics/three';
import { Vector3 } from 'three';
import { element } from './dom.js';
import { Stage } from './stage.js';
import { Switches } from './switches.js';

/**
 * @typedef {import('../scenes/scene.js').Scene} Scene
 * @typedef {import('cairn-physics').World} World
 * @typedef {import('./model/appearance.js').Appearance} Appearance
 */

/** m. A camera that is farther off is for an overview, and goes through walls. */
const LONGEST_BOOM = 16;
/** It holds the camera's near plane. */
const CAMERA_BALL = /** @type {const} */ ({ type: 'sphere', radius: 0.25 });

export class View {
  switches = new Switches();
  #painter;
  /** @type {Appearance | undefined} */
  #appearance;

  /** @param {() => void} onChange called when it must be drawn again */
  constructor(onChange) {
    this.stage = new Stage(element('view', HTMLCanvasElement), onChange);
    const labels = { container: element('labels', HTMLElement), camera: this.stage.camera };
    this.#painter = new DebugRenderer(this.stage.scene, labels);
    this.worldHooks = this.#painter.worldHooks;
  }

  get hasModel() {
    return this.#appearance !== undefined;
  }

  /**
   * @param {Scene} scene
   * @param {Appearance} [appearance] which is disposed of when another scene comes
   */
  present({ view, origin = [0, 0, 0], switches = [] }, appearance) {
    this.#appearance?.dispose();
    this.#appearance = appearance;
    if (appearance) this.stage.scene.add(appearance.root);
    this.#painter.origin.fromArray(origin);
    this.stage.frame(view);
    this.switches.lend(switches);
  }

  /**
   * In the world.
   * @param {import('./stage.js').CanvasPoint} point
   */
  rayThrough(point) {
    const ray = this.stage.rayThrough(point);
    ray.origin.add(this.#painter.origin);
    return ray;
  }

  /**
   * In a model, the camera stays on the subject's side of the walls.
   * @param {World} world
   * @param {import('../scenes/scene.js').Subject} subject
   * @param {number} seconds for which the camera swings towards its heading
   */
  follow(world, { position, heading }, seconds) {
    this.stage.moveTo(new Vector3().copy(position).sub(this.#painter.origin));
    if (heading && seconds > 0) this.stage.swingTowards(heading, seconds);
    if (!this.hasModel) return;

    const { boom } = this.stage;
    const hits = boom.length() < LONGEST_BOOM ? world.castShapeAll(CAMERA_BALL, { position }, boom) : [];
    const walls = hits.filter(({ body, fraction }) => fraction > 0 && body?.getType() === 'static');
    this.stage.shortenBoom(Math.min(1, ...walls.map(({ fraction }) => fraction)));
  }

  /**
   * @param {World} world
   * @param {Scene} scene
   */
  draw(world, { jointScale }) {
    const { shadows, model, ...switches } = this.switches.all;
    const shown = model && !switches.colorByState ? this.#appearance : undefined;
    if (this.#appearance) this.#appearance.root.visible = shown !== undefined;
    shown?.follow(world);
    this.#painter.paint(world, { ...switches, jointScale, include: shown && ((shape) => !shown.covers(shape)) });
    this.stage.enableShadows(shadows);
    this.stage.render();
  }
}
