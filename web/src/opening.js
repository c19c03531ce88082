// Files that are picked or dropped: a save, a recording, or a model with the files that it refers to.
import { element } from './dom.js';
import { readCairnFile, readDropped, readFiles } from './files.js';
import { reasonOf } from './page.js';
import { showNotice } from './timeline/bar.js';

/**
 * @typedef {import('./playground.js').Playground} Playground
 * @typedef {import('./files.js').NamedFile} NamedFile
 */

/** @param {Blob} image */
function decodeImage(image) {
  return createImageBitmap(image, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
}

/**
 * @param {Playground} playground
 * @param {NamedFile[] | Promise<NamedFile[]>} chosen
 * @param {() => boolean} isWanted false once the visitor has gone on to something else
 */
async function open(playground, chosen, isWanted) {
  let subject = 'What you chose';
  try {
    const files = await chosen;
    if (files.length === 0) throw new Error('there is no file in it');
    if (files.length === 1) subject = `“${files[0].name}”`;
    const cairnFile = files.length === 1 && (await readCairnFile(files[0].file));
    if (cairnFile) return isWanted() && playground.openFile(cairnFile);

    showNotice('Opening…');
    const [{ findMain, readModel }, { stageModel }] = await Promise.all([
      import('./model/read.js'),
      import('./model/scene.js'),
    ]);
    subject = `“${findMain(files).name}”`;
    const model = await readModel(await readFiles(files), decodeImage);
    if (!isWanted()) return;
    const { scene, appearance, notes } = stageModel(model);
    playground.open(scene, appearance);
    showNotice(notes.join('\n'));
  } catch (error) {
    if (isWanted()) showNotice(`${subject} was not opened: ${reasonOf(error)}.`, { isError: true });
  }
}

/** @param {Playground} playground */
export function connectOpening(playground) {
  let choiceCount = 0;
  playground.addEventListener('open', () => choiceCount++);
  /** @param {NamedFile[] | Promise<NamedFile[]>} chosen */
  function choose(chosen) {
    const choice = ++choiceCount;
    open(playground, chosen, () => choice === choiceCount);
  }

  const input = element('file', HTMLInputElement);
  element('open', HTMLButtonElement).addEventListener('click', () => input.click());
  input.addEventListener('change', () => {
    if (input.files?.length) choose([...input.files].map((file) => ({ name: file.name, file })));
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
    if (event.dataTransfer?.types.includes('Files')) choose(readDropped(event.dataTransfer));
  });
}
