// The panel of settings. It always shows the values of the world in view, which in the past cannot be changed.
import { create, element } from '../dom.js';
import { reasonOf } from '../page.js';
import { SETTINGS } from '../settings.js';
import { showNotice } from '../timeline/bar.js';
import { createSlider, createToggle, createVector } from './fields.js';

/** @typedef {import('../playground.js').Playground} Playground */

const SPEEDS = { min: 0.1, max: 2, step: 0.1 };

/**
 * @param {Playground} playground
 * @param {string} name
 */
function createField(playground, name) {
  const setting = SETTINGS[name];
  /** @param {unknown} value */
  function change(value) {
    try {
      playground.change(name, value);
    } catch (error) {
      showNotice(`${setting.label} was not changed: ${reasonOf(error)}.`, { isError: true });
    }
  }
  if (name === 'gravity') return createVector(setting, change);
  return setting.range ? createSlider(setting, setting.range, change) : createToggle(setting.label, change);
}

/**
 * Those that change no result, and so work in the past too.
 * @param {Playground} playground
 * @param {number} workerCount the most that there can be
 */
function connectPlayback(playground, workerCount) {
  const speed = createSlider({ label: 'Speed', unit: '×' }, SPEEDS, (value) => speed.show((playground.speed = value)));
  speed.show(playground.speed);
  element('playback', HTMLElement).prepend(speed.row);

  const picker = element('workers', HTMLSelectElement);
  const showCount = () => (picker.value = `${playground.timeline.world.getWorkerCount()}`);
  for (let count = 1; count <= workerCount; count++) picker.append(new Option(`${count}`));
  picker.disabled = workerCount === 1;
  picker.addEventListener('change', () => {
    playground.timeline.setWorkerCount(Number(picker.value));
    showCount(); // which is lower if threads could not start
  });
  showCount();
  element('isolation', HTMLElement).hidden = crossOriginIsolated;
}

/**
 * @param {Playground} playground
 * @param {number} workerCount
 */
export function connectWorld(playground, workerCount) {
  connectPlayback(playground, workerCount);
  const fieldset = element('settings', HTMLFieldSetElement);
  const undo = element('undo', HTMLButtonElement);
  undo.addEventListener('click', () => playground.undoChanges());

  let lastGroup = '';
  const fields = Object.entries(SETTINGS).map(([name, { group, read }]) => {
    if (group !== lastGroup) undo.before(create('h3', (lastGroup = group)));
    const { row, show } = createField(playground, name);
    undo.before(row);
    return { read, show };
  });

  playground.addEventListener('draw', () => {
    const { timeline, changes } = playground;
    for (const { read, show } of fields) show(read(timeline));
    fieldset.disabled = !timeline.live;
    element('past', HTMLElement).hidden = !fieldset.disabled;
    undo.disabled = changes.isEmpty;
  });
}
