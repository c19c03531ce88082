// Connects the page's controls, the keyboard and the pointer to the playground.
import { SCENES } from '../scenes/index.js';
import { element } from './dom.js';
import { connectPointer } from './pointer.js';
import { connectTimeline } from './timeline/controls.js';

/** @typedef {import('./playground.js').Playground} Playground */

const NARROW_SCREEN = '(max-width: 700px)';

/**
 * The scene of that name, or else the first.
 * @param {string | null} name
 */
export function findScene(name) {
  return SCENES.find((scene) => scene.name === name) ?? SCENES[0];
}

/**
 * @param {Playground} playground
 * @param {string} sceneName
 */
function connectScenePicker(playground, sceneName) {
  const picker = element('scene', HTMLSelectElement);
  picker.append(...SCENES.map(({ title, name }) => new Option(title, name)));
  picker.value = sceneName;
  picker.addEventListener('change', () => {
    playground.open(findScene(picker.value));
    history.replaceState(null, '', `?scene=${picker.value}`);
  });
}

/**
 * @param {Playground} playground
 * @param {{ available: number, inUse: number }} workers
 */
function connectWorkerPicker(playground, { available, inUse }) {
  const picker = element('workers', HTMLSelectElement);
  for (let count = 1; count <= available; count++) picker.append(new Option(`${count}`));
  picker.value = `${inUse}`;
  picker.disabled = available === 1;
  picker.addEventListener('change', () => {
    picker.value = `${playground.setWorkerCount(Number(picker.value))}`;
  });
  element('isolation', HTMLElement).hidden = crossOriginIsolated;
}

/** @param {Playground} playground */
function connectButtons(playground) {
  const commands = [
    { id: 'pause', key: 'p', run: () => playground.pause() },
    { id: 'back', key: 'b', run: () => playground.stepBack() },
    { id: 'step', key: 'n', run: () => playground.stepOnce() },
    { id: 'reset', key: 'r', run: () => playground.reset() },
  ];
  for (const { id, run } of commands) element(id, HTMLButtonElement).addEventListener('click', run);

  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const command = commands.find(({ key }) => key === event.key.toLowerCase());
    if (!command) return;
    event.preventDefault(); // or a focused picker would jump to the scene with that initial
    command.run();
  });
}

/** @param {Playground} playground */
function connectSwitches(playground) {
  for (const input of element('switches', HTMLElement).querySelectorAll('input')) {
    const apply = () => {
      if (input.id === 'shadows') playground.enableShadows(input.checked);
      else playground.setSwitch(input.name, input.checked);
    };
    input.addEventListener('change', apply);
    apply(); // a browser may have restored the box from an earlier visit
  }
  element('drawing', HTMLDetailsElement).open = !matchMedia(NARROW_SCREEN).matches;
}

/**
 * @param {Playground} playground
 * @param {string} sceneName
 * @param {{ available: number, inUse: number }} workers
 */
export function connectControls(playground, sceneName, workers) {
  connectScenePicker(playground, sceneName);
  connectWorkerPicker(playground, workers);
  connectButtons(playground);
  connectSwitches(playground);
  connectPointer(playground);
  connectTimeline(playground);
}
