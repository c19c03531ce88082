// Connects the timeline's slider, its buttons, and files that are picked or dropped, to the playground.
import { element } from '../dom.js';
import { messageOf } from '../page.js';
import { showNotice } from './bar.js';
import { download, readCairnFile } from './files.js';

/** @typedef {import('../playground.js').Playground} Playground */

/**
 * The reason that the engine gave, without the name of the call that a visitor never made.
 * @param {unknown} error
 */
function reasonOf(error) {
  if (error instanceof DOMException) return 'the browser could not read it. It may be a folder, or have been moved';
  return messageOf(error).replace(/^(load|new Player|joinRecordings): /, '');
}

/**
 * @param {Playground} playground
 * @param {File[]} files
 */
async function openFiles(playground, files) {
  if (files.length > 1) showNotice(`Open one file at a time, not ${files.length}.`, { isError: true });
  if (files.length !== 1) return;
  try {
    playground.openFile(await readCairnFile(files[0]));
  } catch (error) {
    showNotice(`“${files[0].name}” was not opened: ${reasonOf(error)}.`, { isError: true });
  }
}

/** @param {Playground} playground */
function connectOpening(playground) {
  const input = element('file', HTMLInputElement);
  element('open', HTMLButtonElement).addEventListener('click', () => input.click());
  input.addEventListener('change', () => {
    openFiles(playground, [...(input.files ?? [])]);
    input.value = ''; // so that the same file can be picked again
  });

  const cover = element('drop', HTMLElement);
  addEventListener('dragenter', (event) => (cover.hidden = !event.dataTransfer?.types.includes('Files')));
  cover.addEventListener('dragleave', () => (cover.hidden = true));
  // Left to itself, the browser would leave the page for whatever is dropped.
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    cover.hidden = true;
    openFiles(playground, [...(event.dataTransfer?.files ?? [])]);
  });
}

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
    present: () => playground.goToPresent(),
    branch: () => playground.branch(),
    'download-save': () => downloadFile(playground, 'save'),
    'download-recording': () => downloadFile(playground, 'recording'),
    dismiss: () => showNotice(''),
  };
  for (const [id, run] of Object.entries(commands)) element(id, HTMLButtonElement).addEventListener('click', run);
  connectOpening(playground);
}
