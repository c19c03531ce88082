// A run with a past that can be visited.
//
// A scene's script has state of its own, which no snapshot holds, so the live world is never wound back. It waits at
// the present while a player shows the past, and the script, the shots and the drags are all just calls in the
// recording. Playing on replays them up to the present, where the live world takes over again.
import { SUB_STEPS } from '../../scenes/scene.js';
import { countOf } from '../dom.js';
import { messageOf } from '../page.js';
import { Simulation } from '../simulation.js';
import { Reel } from './reel.js';
import { Replay } from './replay.js';
import { describeLoad, describeRecording, FAULTS, sceneOfSave } from './saved.js';

/**
 * @typedef {import('../../scenes/scene.js').Scene} Scene
 * @typedef {Pick<import('cairn-physics').WorldOptions, 'workers' | 'createDebugShape' | 'destroyDebugShape'>} Options
 */

const DIFFERENCES = {
  state: "the world's hash",
  events: 'the hash of its events',
  id: "a new object's id",
  query: "a query's answer",
  callbacks: 'the pairs that its callbacks were asked about',
};

/**
 * @param {import('cairn-physics').World} world
 * @param {import('cairn-physics').World | null} model whose callbacks it takes
 */
function setCallbacks(world, model) {
  world.setFrictionCallback(model?.getFrictionCallback() ?? null);
  world.setRestitutionCallback(model?.getRestitutionCallback() ?? null);
  world.setCustomFilterCallback(model?.getCustomFilterCallback() ?? null);
  world.setPreSolveCallback(model?.getPreSolveCallback() ?? null);
}

/**
 * @param {Uint8Array} bytes
 * @param {Options} options
 */
function openRecording(bytes, options) {
  const replay = new Replay(bytes, 0, options);
  const { ending, frameCount } = replay.info;
  if (ending === 'complete' || frameCount > 0) return replay;
  replay.dispose();
  throw new Error(`the recording ${FAULTS[ending]} before its first step`);
}

/** At least one of the simulation and the replay exists. The replay, if there is one, is what shows. */
export class Timeline {
  /** @type {string[]} what the visitor should be told, for the page to take */
  notices = [];
  /** @type {Simulation | null} none for a recording from a file */
  #simulation = null;
  /** @type {Replay | null} */
  #replay = null;
  #goal = 0;
  #hasReportedDivergence = false;
  #options;

  /**
   * Throws, and leaves nothing behind, if the source is refused.
   * @param {Scene | Uint8Array} source a scene to run, or a recording to play
   * @param {Options} options
   * @param {Reel} reel
   */
  constructor(source, options, reel = new Reel()) {
    this.#options = { ...options };
    this.reel = reel;
    if (source instanceof Uint8Array) {
      this.#replay = openRecording(source, options);
      reel.addChapter(source, this.#replay.info.frameCount);
      this.notices.push(...describeRecording(this.#replay.info));
    } else {
      this.#simulation = new Simulation(source, options);
      reel.record(this.#simulation.world);
      this.notices.push(...describeLoad(this.#simulation.world));
    }
  }

  /** The world to show. Change it only through `live`. */
  get world() {
    return /** @type {Replay | Simulation} */ (this.#replay ?? this.#simulation).world;
  }

  /** The simulation, if it is what shows. */
  get live() {
    return this.#replay || this.isSeeking ? null : this.#simulation;
  }

  /** False for a recording from a file, until it is branched. */
  get hasPresent() {
    return this.#simulation !== null;
  }

  get hasScript() {
    return this.#simulation?.hasScript ?? false;
  }

  /** Those of the present. A replay takes as many as were recorded. */
  get subSteps() {
    return this.#simulation?.subSteps ?? SUB_STEPS;
  }

  get frame() {
    return this.#replay?.frame ?? this.reel.lastFrame;
  }

  /** The frame that is wanted, which `pursue()` works towards. */
  get goal() {
    return this.#goal;
  }

  get isSeeking() {
    return this.frame !== this.#goal;
  }

  get hasEnded() {
    return !this.hasPresent && this.#goal === this.reel.lastFrame;
  }

  /**
   * Looks at the first frame that has bodies: a recording may start on an empty world, and build it before its first step.
   * @template T
   * @param {(world: import('cairn-physics').World) => T} inspect
   */
  inspectStart(inspect) {
    if (this.world.getCounters().bodyCount === 0 && !this.hasPresent) this.step();
    return inspect(this.world);
  }

  /** @param {number} frame taken as the nearest that there is */
  seek(frame) {
    this.#goal = Math.min(Math.max(frame, this.reel.firstFrame), this.reel.lastFrame);
  }

  /**
   * Moves towards the goal.
   * @param {number} milliseconds after which no more steps are started
   */
  pursue(milliseconds) {
    if (this.#simulation && this.#goal === this.reel.lastFrame) return this.#show(null);

    const deadline = performance.now() + milliseconds;
    const { bytes, firstFrame } = this.reel.chapterAt(this.#goal);
    const replay = this.#replay?.bytes === bytes ? this.#replay : new Replay(bytes, firstFrame, this.#options);
    this.#show(replay);
    try {
      replay.approach(this.#goal, deadline);
    } catch (error) {
      this.#stopAtFault(replay, error);
    }
    this.#reportDivergence(replay);
  }

  /**
   * One frame on: from the recording in the past, and anew at the present.
   * @param {import('../../scenes/scene.js').Input | null} input
   */
  step(input = null) {
    if (this.#goal < this.reel.lastFrame) {
      this.#goal++;
      this.pursue(0);
    } else if (this.#simulation) {
      this.#show(null);
      this.#simulation.step(input);
      this.reel.countStep();
      this.#goal++;
    }
  }

  /** A save of the frame that shows. It notes which callbacks the world has, so a replay borrows the live world's. */
  save() {
    if (!this.#replay || !this.#simulation) return this.world.save();
    setCallbacks(this.world, this.#simulation.world);
    try {
      return this.world.save();
    } finally {
      setCallbacks(this.world, null);
    }
  }

  /**
   * Makes the frame that shows the present, and forgets what came after it. Only a script that can resume goes on.
   * @param {Scene} scene whose view it keeps
   */
  branch(scene) {
    const frame = this.frame;
    const simulation = new Simulation(sceneOfSave(this.save(), scene), this.#options);
    simulation.subSteps = this.subSteps;
    this.reel.cutAt(frame);
    this.reel.record(simulation.world);
    this.#simulation?.world.destroy();
    this.#simulation = simulation;
    this.#goal = frame;
    this.#show(null);
  }

  /** @param {number} count */
  setWorkerCount(count) {
    for (const source of [this.#simulation, this.#replay]) source?.world.setWorkerCount(count);
    this.#options.workers = this.world.getWorkerCount();
  }

  dispose() {
    this.#replay?.dispose();
    this.#simulation?.world.destroy();
  }

  /** @param {Replay | null} replay */
  #show(replay) {
    if (replay !== this.#replay) this.#replay?.dispose();
    this.#replay = replay;
  }

  /**
   * A file may have sound checksums, and still hold a call that the engine refuses.
   * @param {Replay} replay
   * @param {unknown} error
   */
  #stopAtFault(replay, error) {
    this.#goal = replay.frame;
    this.notices.push(`It cannot play past ${countOf(this.#goal, 'frame')}: ${messageOf(error)}.`);
    if (!this.hasPresent) this.reel.cutAt(this.#goal);
    replay.approach(this.#goal, Infinity);
  }

  /** @param {Replay} replay */
  #reportDivergence({ divergence }) {
    if (!divergence || this.#hasReportedDivergence) return;
    this.#hasReportedDivergence = true;
    const { frame, kind, recorded, replayed } = divergence;
    const values = kind === 'callbacks' ? '' : ` (recorded ${recorded}, here ${replayed})`;
    this.notices.push(`From frame ${frame} the replay differs from the recording, in ${DIFFERENCES[kind]}${values}.`);
  }
}
