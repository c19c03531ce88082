// Connects the timeline's slider and its buttons to the playground.
import { element } from '../dom.js';
import { download } from '../files.js';
import { reasonOf } from '../page.js';
import { showNotice } from './bar.js';

/** @typedef {import('../playground.js').Playground} Playground */

/**
 * @param {Playground} playground
 * @param {'save' | 'recording'} kind
 */
function downloadFile(playground, kind) {
  try {
    const { name, bytes } = playground.makeFile(kind);
    download(name, bytes);
  } catch (error) {
    showNotice(`The ${kind} could not be made: ${reasonOf(error)}.`, { isError: true });
  }
}

/** @param {Playground} playground */
export function connectTimeline(playground) {
  const slider = element('scrubber', HTMLInputElement);
  // The clock stops as soon as the slider is held, or its range would grow under the pointer.
  slider.addEventListener('pointerdown', () => playground.pause(true));
  slider.addEventListener('input', () => playground.seek(slider.valueAsNumber));

  const commands = {
    pause: () => playground.pause(),
    back: () => playground.stepBack(),
    step: () => playground.stepOnce(),
    reset: () => playground.reset(),
    present: () => playground.goToPresent(),
    branch: () => playground.branch(),
    'download-save': () => downloadFile(playground, 'save'),
    'download-recording': () => downloadFile(playground, 'recording'),
    dismiss: () => showNotice(''),
  };
  for (const [id, run] of Object.entries(commands)) element(id, HTMLButtonElement).addEventListener('click', run);
}
