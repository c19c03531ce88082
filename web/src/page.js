// What every page needs: a count of workers to ask for, a frame loop, and a place for failures.
import { element, showText } from './dom.js';

/** Two at least, so that any machine can show that the count changes no hash. */
const MIN_WORKERS_OFFERED = 2;
const MAX_WORKERS_OFFERED = 8;

export function workersToOffer() {
  return Math.min(Math.max(navigator.hardwareConcurrency, MIN_WORKERS_OFFERED), MAX_WORKERS_OFFERED);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * What went wrong, without the name of a call that the visitor never made.
 * @param {unknown} error
 */
export function reasonOf(error) {
  if (error instanceof DOMException) return 'the browser could not read it. It may have been moved';
  return messageOf(error).replace(/^(load|step|new Player|[a-z]+[A-Z]\w*): /, '');
}

/** From now on, shows the visitor any error that nothing catches. */
export function showFailures() {
  /** @param {unknown} error */
  function show(error) {
    showText('failure', messageOf(error));
    element('failure', HTMLElement).hidden = false;
  }
  addEventListener('error', (event) => show(event.error ?? event.message));
  addEventListener('unhandledrejection', (event) => show(event.reason));
}

/**
 * Runs a frame whenever the display is ready for one. A frame that throws pauses the subject.
 * @param {{ runFrame(seconds: number): void, pause(flag: boolean): void }} subject
 */
export function runFrames(subject) {
  let lastTime = performance.now();
  requestAnimationFrame(function onFrame(time) {
    requestAnimationFrame(onFrame);
    const seconds = Math.max(0, time - lastTime) / 1000;
    lastTime = time;
    try {
      subject.runFrame(seconds);
    } catch (error) {
      subject.pause(true);
      throw error;
    }
  });
}
