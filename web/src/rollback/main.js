// The rollback page: starts the engine, and connects the controls and the keyboard to the demo.
import { init } from 'cairn-physics';
import { BUTTONS } from '../../../examples/netcode/game.js';
import { element, showText } from '../dom.js';
import { runFrames, showFailures } from '../page.js';
import { Demo } from './demo.js';

const { forward, left, back, right, drop } = BUTTONS;
/** @type {Record<string, number>[]} for each seat, by the key's place on the keyboard */
const KEYS = [
  { KeyW: forward, KeyA: left, KeyS: back, KeyD: right, KeyE: drop },
  { ArrowUp: forward, ArrowLeft: left, ArrowDown: back, ArrowRight: right, KeyM: drop },
];

/**
 * @param {string} id
 * @param {string} unit
 * @param {(value: number) => void} set
 */
function connectSlider(id, unit, set) {
  const slider = element(id, HTMLInputElement);
  function apply() {
    set(slider.valueAsNumber);
    showText(`${id}-value`, `${slider.value}${unit}`);
  }
  slider.addEventListener('input', apply);
  // The arrow keys go back to the game, unless the slider was reached by the keyboard.
  slider.addEventListener('pointerup', () => slider.blur());
  apply();
}

/** @param {Demo} demo */
function connectButtons(demo) {
  const commands = {
    pause: () => demo.pause(),
    step: () => demo.stepOnce(),
    restart: () => demo.restart(),
    tamper: () => demo.match.peers[1].tamper(),
  };
  for (const [id, run] of Object.entries(commands)) element(id, HTMLButtonElement).addEventListener('click', run);
}

/** @param {Demo} demo */
function connectKeyboard(demo) {
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLInputElement && event.code.startsWith('Arrow')) return;
    for (const [seat, keys] of KEYS.entries()) {
      if (!keys[event.code]) continue;
      event.preventDefault();
      demo.match.players[seat].heldButtons |= keys[event.code];
    }
  });
  addEventListener('keyup', ({ code }) => {
    for (const [seat, keys] of KEYS.entries()) demo.match.players[seat].heldButtons &= ~(keys[code] ?? 0);
  });
  addEventListener('blur', () => {
    for (const player of demo.match.players) player.heldButtons = 0;
  });
}

async function start() {
  await init();
  const demo = new Demo();
  connectSlider('delay', ' ms', (milliseconds) => (demo.conditions.delay = milliseconds / 1000));
  connectSlider('loss', '%', (percent) => (demo.conditions.loss = percent / 100));
  connectButtons(demo);
  connectKeyboard(demo);
  demo.pause(new URLSearchParams(location.search).has('paused'));
  runFrames(demo);
}

showFailures();
start();
