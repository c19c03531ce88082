// What the playground can do, whichever control asks for it.
import { DebugRenderer } from 'cairn-physics/three';
import { Vector3 } from 'three';
import { element, showText } from './dom.js';
import { Drag } from './drag.js';
import { Keyboard } from './keyboard.js';
import { FRAME_BUDGET_MS, Pacer } from './pacer.js';
import { HISTORY_LENGTH, showReadout } from './readout.js';
import { SoftDrag } from './soft-drag.js';
import { Stage } from './stage.js';
import { showFileInPicker, showNotice, showTimeline } from './timeline/bar.js';
import { describeLoad, sceneOfFile, viewOf } from './timeline/saved.js';
import { Timeline } from './timeline/timeline.js';

/** @typedef {import('../scenes/scene.js').Scene} Scene */

/** A seek has no picture to keep moving, so it may take more of each frame than playing does. */
const SEEK_BUDGET_MS = 4 * FRAME_BUDGET_MS;

export class Playground {
  /** @type {Record<string, boolean>} */
  #switches = {};
  /** @type {Set<HTMLInputElement>} */
  #lentSwitches = new Set();
  #paused = false;
  #isStale = true;
  #stage = new Stage(element('view', HTMLCanvasElement), () => this.#invalidate());
  #painter = new DebugRenderer(this.#stage.scene, {
    container: element('labels', HTMLElement),
    camera: this.#stage.camera,
  });
  #pacer = new Pacer();
  #keyboard = new Keyboard();
  /** @type {number[]} */
  #stepTimes = [];
  #scene;
  /** @type {Scene | Uint8Array} what a reset starts again: the scene, or the recording that it stands for */
  #source;
  #timeline;
  /** @type {Drag | SoftDrag | null} */
  #drag = null;

  /**
   * @param {Scene} scene
   * @param {number} workers
   */
  constructor(scene, workers) {
    this.#scene = scene;
    this.#source = scene;
    this.#timeline = new Timeline(scene, { workers, ...this.#painter.worldHooks });
    this.#present();
  }

  #invalidate() {
    this.#isStale = true;
  }

  #present() {
    const { view, origin = [0, 0, 0], description, keys = '', switches = [] } = this.#scene;
    this.#painter.origin.fromArray(origin);
    this.#stage.frame(view);
    showText('description', description);
    showText('keys', keys);
    this.#keyboard.isListening = keys !== '';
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

  /** Starts again from the first step, leaving the camera where it is. If that throws, nothing has changed. */
  reset(source = this.#source) {
    const workers = this.#timeline.world.getWorkerCount();
    const timeline = new Timeline(source, { workers, ...this.#painter.worldHooks });
    this.letGo();
    this.#timeline.dispose();
    this.#timeline = timeline;
    this.#source = source;
    this.#stepTimes = [];
    this.#keyboard.forget();
    showNotice('');
    this.#invalidate();
  }

  /** @param {Scene} scene */
  open(scene) {
    this.reset(scene);
    this.#scene = scene;
    this.#present();
  }

  /**
   * Opens it paused at its start. If it is refused, this throws and nothing has changed.
   * @param {import('./timeline/files.js').CairnFile} file
   */
  openFile(file) {
    const scene = sceneOfFile(file);
    this.reset(file.kind === 'save' ? scene : file.bytes);
    this.#scene = Object.assign(scene, this.#timeline.inspectStart(viewOf));
    this.#present();
    this.pause(true);
    showFileInPicker(file.name);
  }

  /**
   * A save of the frame that shows, or a recording of the whole timeline.
   * @param {'save' | 'recording'} kind
   */
  makeFile(kind) {
    const { frame, reel, hasPresent } = this.#timeline;
    const { name } = this.#scene;
    if (kind === 'save') return { name: `${name}-${frame}.save`, bytes: this.#timeline.save() };
    const bytes = !hasPresent && this.#source instanceof Uint8Array ? this.#source : reel.join();
    return { name: `${name}-${reel.firstFrame}-${reel.lastFrame}.cairn`, bytes };
  }

  /** @param {boolean} flag */
  pause(flag = !this.#paused) {
    if (!flag && this.#timeline.hasEnded) this.#timeline.seek(0);
    this.#paused = flag;
    showText('pause', flag ? 'Play' : 'Pause');
  }

  #step() {
    if (this.#drag instanceof SoftDrag) this.#drag.advance();
    this.#timeline.step(this.#keyboard.read(this.#stage.facing));
    this.#stepTimes.push(this.#timeline.world.getProfile().step);
    if (this.#stepTimes.length > HISTORY_LENGTH) this.#stepTimes.shift();
    this.#invalidate();
  }

  stepOnce() {
    this.pause(true);
    this.#step();
  }

  stepBack() {
    this.seek(this.#timeline.goal - 1);
  }

  /** @param {number} frame */
  seek(frame) {
    this.letGo();
    this.pause(true);
    this.#timeline.seek(frame);
    this.#invalidate();
  }

  goToPresent() {
    this.seek(Infinity);
    this.pause(false);
    showNotice('');
  }

  /** Goes on from the frame that shows, in place of what came after it. */
  branch() {
    const timeline = this.#timeline;
    const hadScript = timeline.hasScript;
    timeline.branch(this.#scene);
    showNotice('');
    timeline.notices.push(`Branched at frame ${timeline.frame}.`);
    if (hadScript) timeline.notices.push("The scene's script cannot be wound back, so it has stopped until you reset.");
    timeline.notices.push(...describeLoad(timeline.world));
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
    const { live } = this.#timeline;
    if (!live) return showNotice('This is a replay. Press Branch to shoot and pull from this frame on.');
    live.shoot(this.#rayThrough(pointer), this.#stage.camera.far);
    this.#invalidate();
  }

  /**
   * Takes hold of the dynamic body under the pointer, and returns whether there is one.
   * @param {PointerEvent} pointer
   */
  grab(pointer) {
    const { live } = this.#timeline;
    this.#drag = live && Drag.grab(live.world, this.#rayThrough(pointer), this.#stage.camera);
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
    this.#timeline.setWorkerCount(count);
    return this.#timeline.world.getWorkerCount();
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

  /** @param {number} seconds */
  #follow(seconds) {
    const subject = this.#scene.follow?.(this.#timeline.world);
    if (!subject) return;
    this.#stage.moveTo(new Vector3().copy(subject.position).sub(this.#painter.origin));
    if (subject.heading && !this.#paused) this.#stage.swingTowards(subject.heading, seconds);
  }

  /**
   * Steps as the clock requires, and draws only if something has changed.
   * @param {number} seconds since the last frame
   */
  runFrame(seconds) {
    const timeline = this.#timeline;
    if (timeline.isSeeking) {
      timeline.pursue(SEEK_BUDGET_MS);
      this.#invalidate();
    } else if (!this.#paused) {
      this.#pacer.advance(seconds, () => this.#step());
      if (timeline.hasEnded) this.pause(true);
    }
    if (timeline.notices.length > 0) showNotice(timeline.notices.splice(0).join(' '));
    if (!this.#isStale) return;
    showTimeline(timeline);
    if (timeline.isSeeking) return; // the frames on the way would only flicker

    this.#follow(seconds);
    this.#isStale = false;
    this.#painter.paint(timeline.world, { ...this.#switches, jointScale: this.#scene.jointScale });
    this.#stage.render();
    showReadout(timeline.world, this.#stepTimes);
  }
}
