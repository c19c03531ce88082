// The recent past of a run, as a row of short recordings called chapters.
//
// Each chapter opens with a save. So any frame is only a few steps from a place where replay can start, and the oldest
// chapter can be dropped without harm to the rest.
import { joinRecordings } from 'cairn-physics';

/**
 * @typedef {object} Chapter
 * @property {Uint8Array} bytes
 * @property {number} firstFrame which is the last of the chapter before
 * @property {number} frameCount
 * @property {boolean} isWhole whether the next chapter takes up exactly where these bytes end
 */

export const CHAPTER_FRAMES = 120;
const BYTE_BUDGET = 64 * 2 ** 20;

export class Reel {
  /** @type {Chapter[]} */
  #chapters = [];
  /** @type {import('cairn-physics').World | null} which is being recorded into the last chapter */
  #world = null;
  #byteBudget;

  constructor(byteBudget = BYTE_BUDGET) {
    this.#byteBudget = byteBudget;
  }

  get #last() {
    return this.#chapters[this.#chapters.length - 1];
  }

  get firstFrame() {
    return this.#chapters[0].firstFrame;
  }

  get lastFrame() {
    return this.#chapters.length > 0 ? this.#last.firstFrame + this.#last.frameCount : 0;
  }

  get byteCount() {
    return this.#chapters.reduce((sum, { bytes }) => sum + bytes.length, 0);
  }

  /**
   * @param {Uint8Array} bytes
   * @param {number} frameCount
   */
  addChapter(bytes, frameCount) {
    this.#chapters.push({ bytes, firstFrame: this.lastFrame, frameCount, isWhole: false });
  }

  /**
   * Goes on from the last frame with whatever happens to this world. Call `countStep()` after each of its steps.
   * @param {import('cairn-physics').World} world
   */
  record(world) {
    this.#world = world;
    world.startRecording();
    this.addChapter(world.drainRecording(), 0);
    while (this.#chapters.length > 2 && this.byteCount > this.#byteBudget) this.#chapters.shift();
  }

  countStep() {
    if (++this.#last.frameCount < CHAPTER_FRAMES || !this.#world) return;
    this.#extend(this.#world.stopRecording());
    this.#last.isWhole = true;
    this.record(this.#world);
  }

  /** @param {Uint8Array} more */
  #extend(more) {
    if (more.length === 0) return;
    const bytes = new Uint8Array(this.#last.bytes.length + more.length);
    bytes.set(this.#last.bytes);
    bytes.set(more, this.#last.bytes.length);
    this.#last.bytes = bytes;
  }

  #catchUp() {
    if (this.#world) this.#extend(this.#world.drainRecording());
  }

  /**
   * The chapter that has the step to a frame, with all of its bytes so far.
   * @param {number} frame
   */
  chapterAt(frame) {
    this.#catchUp();
    return this.#chapters.find(({ firstFrame, frameCount }) => frame <= firstFrame + frameCount) ?? this.#last;
  }

  /**
   * Forgets all that came after a frame, and the world that was being recorded.
   * @param {number} frame
   */
  cutAt(frame) {
    const chapter = this.chapterAt(frame);
    this.#chapters.length = this.#chapters.indexOf(chapter) + 1;
    Object.assign(chapter, { frameCount: frame - chapter.firstFrame, isWhole: false });
    this.#world = null;
  }

  /** One recording of every frame. */
  join() {
    this.#catchUp();
    return joinRecordings(
      this.#chapters.map(({ bytes, frameCount, isWhole }, index) => ({
        bytes,
        frameCount: isWhole ? undefined : frameCount,
        isContinuous: index > 0 && this.#chapters[index - 1].isWhole,
      })),
    );
  }
}
