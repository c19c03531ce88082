// What the playground can do, whichever control asks for it.
import { element, showText } from './dom.js';
import { Drag } from './drag.js';
import { Painter } from './painter.js';
import { showReadout } from './readout.js';
import { Simulation } from './simulation.js';
import { Stage } from './stage.js';

/** @typedef {import('../scenes/scene.js').Scene} Scene */

export class Playground {
  /** @type {Record<string, boolean>} */
  #switches = {};
  /** @type {Set<HTMLInputElement>} */
  #lentSwitches = new Set();
  #paused = false;
  #isStale = true;
  #stage = new Stage(element('view', HTMLCanvasElement), () => this.#invalidate());
  #painter = new Painter(this.#stage, element('labels', HTMLElement));
  #simulation;
  /** @type {Drag | null} */
  #drag = null;

  /**
   * @param {Scene} scene
   * @param {number} workers
   */
  constructor(scene, workers) {
    this.#simulation = new Simulation(scene, { workers, ...this.#painter.worldHooks });
    this.#present();
  }

  #invalidate() {
    this.#isStale = true;
  }

  #present() {
    const { view, origin = [0, 0, 0], description, switches = [] } = this.#simulation.scene;
    this.#painter.origin.fromArray(origin);
    this.#stage.frame(view);
    showText('description', description);
    this.#lendSwitches(switches);
  }

  /**
   * Turns on the switches that a scene asks for, and turns off those that were on only for the scene before.
   * @param {string[]} names
   */
  #lendSwitches(names) {
    for (const input of element('switches', HTMLElement).querySelectorAll('input')) {
      const isOnAnyway = input.checked && !this.#lentSwitches.has(input);
      const isWanted = names.includes(input.name);
      if (isOnAnyway || (!isWanted && !this.#lentSwitches.delete(input))) continue;
      if (isWanted) this.#lentSwitches.add(input);
      input.checked = isWanted;
      this.setSwitch(input.name, isWanted);
    }
  }

  /** Starts a scene from its first step, leaving the camera where it is. */
  reset(scene = this.#simulation.scene) {
    const { world } = this.#simulation;
    this.#simulation = new Simulation(scene, { workers: world.getWorkerCount(), ...this.#painter.worldHooks });
    world.destroy();
    this.#invalidate();
  }

  /** @param {Scene} scene */
  open(scene) {
    this.reset(scene);
    this.#present();
  }

  /** @param {boolean} flag */
  pause(flag = !this.#paused) {
    this.#paused = flag;
    showText('pause', flag ? 'Play' : 'Pause');
  }

  stepOnce() {
    this.pause(true);
    this.#simulation.step();
    this.#invalidate();
  }

  /** @param {PointerEvent} pointer */
  #rayThrough(pointer) {
    const ray = this.#stage.rayThrough(pointer);
    ray.origin.add(this.#painter.origin);
    return ray;
  }

  /** @param {PointerEvent} pointer */
  shoot(pointer) {
    this.#simulation.shoot(this.#rayThrough(pointer), this.#stage.camera.far);
    this.#invalidate();
  }

  /**
   * Takes hold of the dynamic body under the pointer, and returns whether there is one.
   * @param {PointerEvent} pointer
   */
  grab(pointer) {
    this.#drag = Drag.grab(this.#simulation.world, this.#rayThrough(pointer), this.#stage.camera);
    this.#stage.enableOrbiting(!this.#drag);
    return this.#drag !== null;
  }

  /** @param {PointerEvent} pointer */
  pull(pointer) {
    this.#drag?.pullTo(this.#rayThrough(pointer));
    this.#invalidate();
  }

  letGo() {
    if (!this.#drag) return;
    this.#drag.release();
    this.#drag = null;
    this.#stage.enableOrbiting(true);
    this.#invalidate();
  }

  /**
   * Returns the count in use, which is lower if threads could not start.
   * @param {number} count
   */
  setWorkerCount(count) {
    this.#simulation.world.setWorkerCount(count);
    return this.#simulation.world.getWorkerCount();
  }

  /**
   * @param {string} name of one of the engine's debug-draw switches
   * @param {boolean} flag
   */
  setSwitch(name, flag) {
    this.#switches[name] = flag;
    this.#invalidate();
  }

  /** @param {boolean} flag */
  enableShadows(flag) {
    this.#stage.enableShadows(flag);
    this.#invalidate();
  }

  /**
   * Steps as the clock requires, and draws only if something has changed.
   * @param {number} seconds since the last frame
   */
  runFrame(seconds) {
    if (!this.#paused && this.#simulation.advance(seconds)) this.#invalidate();
    if (!this.#isStale) return;
    this.#isStale = false;
    const { world, scene } = this.#simulation;
    this.#painter.paint(world, { ...this.#switches, jointScale: scene.jointScale });
    this.#stage.render();
    showReadout(this.#simulation);
  }
}
