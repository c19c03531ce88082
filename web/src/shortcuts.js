// The keys that work the playground in every scene.
import { element, isForControl } from './dom.js';
import { showPanel } from './panels/tabs.js';

/** rad for each press. */
const TURN = 0.08;
const ZOOM = 1.12;

/** @param {import('./playground.js').Playground} playground */
export function connectShortcuts(playground) {
  const canvas = element('view', HTMLCanvasElement);
  const { stage } = playground.view;
  /** @type {Record<string, () => void>} */
  const shortcuts = {
    p: () => playground.pause(),
    b: () => playground.stepBack(),
    n: () => playground.stepOnce(),
    r: () => playground.reset(),
    f: () => playground.shoot({ offsetX: canvas.clientWidth / 2, offsetY: canvas.clientHeight / 2 }),
    j: () => stage.orbit(TURN, 0, 1),
    l: () => stage.orbit(-TURN, 0, 1),
    i: () => stage.orbit(0, -TURN, 1),
    k: () => stage.orbit(0, TURN, 1),
    u: () => stage.orbit(0, 0, ZOOM),
    o: () => stage.orbit(0, 0, 1 / ZOOM),
    '/'() {
      showPanel('console');
      element('command', HTMLInputElement).focus();
    },
  };

  addEventListener('keydown', (event) => {
    if (event.key === 'Escape') return canvas.focus();
    const run = shortcuts[event.key.toLowerCase()];
    if (!run || isForControl(event)) return;
    event.preventDefault();
    run();
  });
  // What is clicked would keep the focus, and take Space and the arrows from the scene.
  addEventListener('click', ({ target, detail, pointerType }) => {
    if (detail === 0 || !(target instanceof Element)) return;
    if (target.closest('a, button, [type=checkbox]')) canvas.focus();
    if (target.matches('[value=console]') && pointerType === 'mouse') element('command', HTMLInputElement).focus();
  });
}
