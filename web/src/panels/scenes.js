// The list of scenes, the caption of the one that shows, and its address.
import { GROUPS } from '../../scenes/groups.js';
import { SCENES } from '../../scenes/index.js';
import { create, element, showText } from '../dom.js';
import { showNotice } from '../timeline/bar.js';
import { closeSheet } from './tabs.js';

/** @typedef {import('../../scenes/scene.js').Scene} Scene */

/** The address while a visitor's file shows. */
const FILE_ADDRESS = '?file';

/** @param {string | null} name */
function findScene(name) {
  return SCENES.find((scene) => scene.name === name);
}

function sceneInAddress() {
  const { search } = location;
  return search === FILE_ADDRESS ? undefined : findScene(new URLSearchParams(search).get('scene') ?? SCENES[0].name);
}

/** The scene that the address names, or else the first. */
export function sceneOfAddress() {
  return sceneInAddress() ?? SCENES[0];
}

/** Says why an address did not give what it names, and has it name what shows. */
function mendAddress() {
  if (sceneInAddress()) return;
  const name = new URLSearchParams(location.search).get('scene');
  showNotice(name === null ? 'A link cannot hold a file. Open it again.' : `There is no scene called “${name}”.`);
  history.replaceState(null, '', `?scene=${SCENES[0].name}`);
}

/**
 * @param {Scene} scene
 * @param {string} line
 * @param {(scene: Scene) => void} onPick
 */
function createLink(scene, line, onPick) {
  const link = create('a', create('strong', scene.title), ' ', create('span', line));
  link.href = `?scene=${scene.name}`;
  link.addEventListener('click', (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return; // for another tab
    event.preventDefault();
    onPick(scene);
  });
  return link;
}

/** @param {Scene} scene */
function showCaption({ title, description, keys = '' }) {
  document.title = `${title} · Cairn playground`;
  showText('title', title);
  showText('description', description);
  showText('keys', keys);
}

/** @param {import('../playground.js').Playground} playground */
export function connectScenes(playground) {
  /** @type {Map<Scene, HTMLAnchorElement>} */
  const links = new Map();
  for (const [heading, lines] of Object.entries(GROUPS)) {
    const list = create('ul');
    for (const [name, line] of Object.entries(lines)) {
      const scene = /** @type {Scene} */ (findScene(name));
      const link = createLink(scene, line, () => playground.open(scene));
      links.set(scene, link);
      list.append(create('li', link));
    }
    element('scenes', HTMLElement).append(create('h3', heading), list);
  }

  const reveal = () => links.get(playground.scene)?.scrollIntoView({ block: 'nearest' });
  element('tabs', HTMLElement).addEventListener('change', reveal);

  let isFollowingAddress = false;
  playground.addEventListener('open', () => {
    const { scene } = playground;
    showCaption(scene);
    for (const [each, link] of links) link.ariaCurrent = each === scene ? 'page' : null;
    reveal();
    closeSheet();

    const isThere = links.has(scene) ? scene === sceneInAddress() : location.search === FILE_ADDRESS;
    if (!isThere && !isFollowingAddress) history.pushState(null, '', links.get(scene)?.search ?? FILE_ADDRESS);
  });
  addEventListener('popstate', () => {
    isFollowingAddress = true;
    playground.open(sceneOfAddress());
    isFollowingAddress = false;
    mendAddress();
  });
  mendAddress();
}
