// The source of the scene that shows. Neither it nor its highlighter is downloaded until the panel is opened.
import { element } from '../dom.js';
import { messageOf } from '../page.js';

const FOLDER = '../../scenes/';
/** @type {Record<string, object>} */
const MODULES = import.meta.glob('../../scenes/*.js', { eager: true });
const TEXTS = import.meta.glob('../../scenes/*.js', { query: '?raw', import: 'default' });

/** @param {import('../../scenes/scene.js').Scene} scene */
function fileOf(scene) {
  const path = Object.keys(MODULES).find((each) => Object.values(MODULES[each]).includes(scene));
  return path?.slice(FOLDER.length);
}

/** @param {string} text */
function importsOf(text) {
  return Array.from(text.matchAll(/^import .* from '\.\/(.+)';$/gm), ([, file]) => file);
}

/** @param {import('../playground.js').Playground} playground */
export function connectSource(playground) {
  const picker = element('source-file', HTMLSelectElement);
  const listing = element('listing', HTMLElement);
  /** @type {string | undefined} */
  let wanted;

  /** @param {string | undefined} file the scene's own, or one that it imports */
  async function show(file) {
    if (document.body.dataset.panel !== 'source') return;
    wanted = file;
    picker.hidden = !file;
    if (!file) return listing.replaceChildren('This came from a file, so it has no source.');
    try {
      const [text, { highlight }] = await Promise.all([TEXTS[FOLDER + file]().then(String), import('./highlight.js')]);
      if (file !== wanted) return;
      if (file === fileOf(playground.scene)) {
        picker.replaceChildren(
          ...[...new Set([file, ...importsOf(text)])].map((name) => new Option(`web/scenes/${name}`, name)),
        );
      }
      listing.replaceChildren(...highlight(text));
      listing.scrollTo(0, 0);
    } catch (error) {
      listing.replaceChildren(`The source could not be loaded: ${messageOf(error)}`);
    }
  }

  const showScene = () => show(fileOf(playground.scene));
  playground.addEventListener('open', showScene);
  element('tabs', HTMLElement).addEventListener('change', showScene);
  picker.addEventListener('change', () => show(picker.value));
}
