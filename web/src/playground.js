// What the playground can do, whichever control asks for it.
//
// It sends `open` when another scene or file shows, and `draw` after each picture. The panels listen for those.
import { Drag } from './drag.js';
import { FRAME_BUDGET_MS, Pacer } from './pacer.js';
import { StageTimes } from './profile.js';
import { Changes } from './settings.js';
import { SoftDrag } from './soft-drag.js';
import { Steering } from './steering.js';
import { showNotice, showPaused, showTimeline } from './timeline/bar.js';
import { describeLoad, sceneOfFile, viewOf } from './timeline/saved.js';
import { Timeline } from './timeline/timeline.js';
import { View } from './view.js';

/**
 * @typedef {import('../scenes/scene.js').Scene} Scene
 * @typedef {import('./stage.js').CanvasPoint} CanvasPoint
 */

/** A seek has no picture to keep moving, so it may take more of each frame than playing does. */
const SEEK_BUDGET_MS = 4 * FRAME_BUDGET_MS;

export class Playground extends EventTarget {
  view = new View(() => this.invalidate());
  steering = new Steering();
  times = new StageTimes();
  changes = new Changes();
  /** Simulated seconds for each real one. The steps keep their length, so it changes no result. */
  speed = 1;
  isPaused = false;
  #isStale = true;
  #pacer = new Pacer();
  /** @type {Scene | Uint8Array} what a reset starts again: the scene, or the recording that it stands for */
  #source;
  /** @type {Drag | SoftDrag | null} */
  #drag = null;

  /**
   * @param {Scene} scene
   * @param {number} workers
   */
  constructor(scene, workers) {
    super();
    this.scene = scene;
    this.#source = scene;
    this.timeline = new Timeline(scene, { workers, ...this.view.worldHooks });
    this.#present(scene);
  }

  invalidate() {
    this.#isStale = true;
  }

  /**
   * @param {Scene} scene
   * @param {import('./model/appearance.js').Appearance} [appearance]
   */
  #present(scene, appearance) {
    this.scene = scene;
    this.changes = new Changes();
    this.view.present(scene, appearance);
    this.steering.isListening = scene.keys !== undefined;
    this.dispatchEvent(new Event('open'));
  }

  /**
   * If this throws, nothing has changed.
   * @param {Scene | Uint8Array} source
   */
  #start(source) {
    const workers = this.timeline.world.getWorkerCount();
    const timeline = new Timeline(source, { workers, ...this.view.worldHooks });
    this.letGo();
    this.timeline.dispose();
    this.timeline = timeline;
    this.#source = source;
    this.times = new StageTimes();
    this.steering.forget();
    showNotice('');
    this.invalidate();
  }

  /** Starts again from the first step, with the camera and the settings as they are. */
  reset() {
    this.#start(this.#source);
    if (this.timeline.live) this.changes.applyTo(this.timeline.live);
    else this.changes = new Changes();
  }

  /**
   * @param {Scene} scene
   * @param {import('./model/appearance.js').Appearance} [appearance] if it is a model's
   */
  open(scene, appearance) {
    this.#start(scene);
    this.#present(scene, appearance);
  }

  /**
   * Opens it paused at its start. If it is refused, this throws and nothing has changed.
   * @param {import('./files.js').CairnFile} file
   */
  openFile(file) {
    const scene = sceneOfFile(file);
    this.#start(file.kind === 'save' ? scene : file.bytes);
    this.#present(Object.assign(scene, this.timeline.inspectStart(viewOf)));
    this.pause(true);
  }

  /**
   * A save of the frame that shows, or a recording of the whole timeline.
   * @param {'save' | 'recording'} kind
   */
  makeFile(kind) {
    const { frame, reel, hasPresent } = this.timeline;
    const { name } = this.scene;
    if (kind === 'save') return { name: `${name}-${frame}.save`, bytes: this.timeline.save() };
    const bytes = !hasPresent && this.#source instanceof Uint8Array ? this.#source : reel.join();
    return { name: `${name}-${reel.firstFrame}-${reel.lastFrame}.cairn`, bytes };
  }

  /** @param {boolean} flag */
  pause(flag = !this.isPaused) {
    if (!flag && this.timeline.hasEnded) this.timeline.seek(0);
    this.isPaused = flag;
    showPaused(flag);
  }

  #step() {
    if (this.#drag instanceof SoftDrag) this.#drag.advance();
    this.timeline.step(this.steering.read(this.view.stage.facing));
    this.times.add(this.timeline.world.getProfile());
    this.invalidate();
  }

  stepOnce() {
    this.pause(true);
    this.#step();
  }

  stepBack() {
    this.seek(this.timeline.goal - 1);
  }

  /** @param {number} frame */
  seek(frame) {
    this.letGo();
    this.pause(true);
    this.timeline.seek(frame);
    this.invalidate();
  }

  goToPresent() {
    this.seek(Infinity);
    this.pause(false);
    showNotice('');
  }

  /** Goes on from the frame that shows, in place of what came after it. */
  branch() {
    const { timeline } = this;
    const hadScript = timeline.hasScript;
    timeline.branch(this.scene);
    if (timeline.live) this.changes.takeFrom(timeline.live);
    showNotice('');
    timeline.notices.push(`Branched at frame ${timeline.frame}.`);
    if (hadScript && !timeline.hasScript) {
      timeline.notices.push("The scene's script cannot be wound back, so it has stopped until you reset.");
    }
    timeline.notices.push(...describeLoad(timeline.world));
    this.invalidate();
  }

  /** @param {CanvasPoint} point */
  shoot(point) {
    const { live } = this.timeline;
    if (!live) return showNotice('This is a replay. Press Branch to shoot and pull from this frame on.');
    live.shoot(this.view.rayThrough(point), this.view.stage.camera.far);
    this.invalidate();
  }

  /**
   * Takes hold of the dynamic body under the pointer, and returns whether there is one.
   * @param {CanvasPoint} point
   */
  grab(point) {
    const { live } = this.timeline;
    this.#drag = live && Drag.grab(live.world, this.view.rayThrough(point), this.view.stage.camera);
    this.view.stage.enableOrbiting(!this.#drag);
    return this.#drag !== null;
  }

  /** @param {CanvasPoint} point */
  pull(point) {
    this.#drag?.pullTo(this.view.rayThrough(point));
    this.invalidate();
  }

  letGo() {
    if (!this.#drag) return;
    this.#drag.release();
    this.#drag = null;
    this.view.stage.enableOrbiting(true);
    this.invalidate();
  }

  /**
   * Throws in a replay, and if the engine refuses the value.
   * @param {string} name of one of the `SETTINGS`
   * @param {unknown} value
   */
  change(name, value) {
    this.invalidate();
    if (!this.timeline.live) throw new Error('the past cannot be changed; press Branch or Go live first');
    this.changes.set(this.timeline.live, name, value);
  }

  undoChanges() {
    if (this.timeline.live) this.changes.undo(this.timeline.live);
    this.invalidate();
  }

  /**
   * @param {import('./switches.js').SwitchName} name
   * @param {boolean} flag
   */
  setSwitch(name, flag) {
    this.view.switches.set(name, flag);
    this.invalidate();
  }

  /**
   * Steps as the clock requires, and draws only if something has changed.
   * @param {number} seconds since the last frame
   */
  runFrame(seconds) {
    const { timeline } = this;
    if (timeline.isSeeking) {
      timeline.pursue(SEEK_BUDGET_MS);
      this.invalidate();
    } else if (!this.isPaused) {
      this.#pacer.advance(seconds * this.speed, () => this.#step());
      if (timeline.hasEnded) this.pause(true);
    }
    if (timeline.notices.length > 0) showNotice(timeline.notices.splice(0).join(' '));
    if (!this.#isStale) return;
    showTimeline(timeline);
    if (timeline.isSeeking) return; // the frames on the way would only flicker

    const subject = this.scene.follow?.(timeline.world);
    if (subject) this.view.follow(timeline.world, subject, this.isPaused ? 0 : seconds);
    this.#isStale = false;
    this.view.draw(timeline.world, this.scene);
    this.dispatchEvent(new Event('draw'));
  }
}
