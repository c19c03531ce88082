// The stick and the buttons that steer a scene on a touch screen.
import { element } from './dom.js';

/** The share of the stick's travel, on each axis, that does nothing: a thumb is never quite straight. */
const DEAD_ZONE = 0.25;
const BUTTONS = /** @type {const} */ (['space', 'shift']);

/** @param {number} travel */
function outsideDeadZone(travel) {
  const beyond = (Math.abs(travel) - DEAD_ZONE) / (1 - DEAD_ZONE);
  return beyond > 0 ? Math.sign(travel) * Math.min(beyond, 1) : 0;
}

/**
 * Follows each press on an element, wherever it moves, until it ends.
 * @param {HTMLElement} target
 * @param {(event: PointerEvent) => void} onHold
 * @param {() => void} onEnd
 */
function trackPresses(target, onHold, onEnd) {
  target.addEventListener('pointerdown', (event) => {
    target.setPointerCapture(event.pointerId);
    onHold(event);
  });
  target.addEventListener('pointermove', (event) => target.hasPointerCapture(event.pointerId) && onHold(event));
  for (const type of ['pointerup', 'pointercancel']) target.addEventListener(type, onEnd);
  target.addEventListener('contextmenu', (event) => event.preventDefault());
}

/** @param {import('./steering.js').Steering} steering */
function connectStick(steering) {
  const stick = element('stick', HTMLElement);
  /** @type {(x: number, y: number) => void} in radii from its middle */
  const tilt = (x, y) => {
    steering.tilt(outsideDeadZone(-y), outsideDeadZone(x));
    const reach = Math.max(Math.hypot(x, y), 1);
    stick.style.setProperty('--tilt', `${(70 * x) / reach}% ${(70 * y) / reach}%`);
  };
  /** @param {PointerEvent} event */
  const follow = ({ clientX, clientY }) => {
    const { x, y, width, height } = stick.getBoundingClientRect();
    tilt((2 * (clientX - x)) / width - 1, (2 * (clientY - y)) / height - 1);
  };
  trackPresses(stick, follow, () => tilt(0, 0));
}

/** @param {import('./playground.js').Playground} playground */
export function connectTouch(playground) {
  const { steering } = playground;
  connectStick(steering);
  for (const action of BUTTONS) {
    const button = element(`touch-${action}`, HTMLButtonElement);
    trackPresses(
      button,
      () => steering.press(button.id, action),
      () => steering.release(button.id),
    );
    // A keyboard or a screen reader clicks with no pointer.
    button.addEventListener('click', ({ detail }) => {
      if (detail > 0) return;
      steering.press(button.id, action);
      steering.release(button.id);
    });
  }

  playground.addEventListener('open', () => {
    const { keys, buttons = {} } = playground.scene;
    element('touch', HTMLElement).hidden = !keys;
    for (const action of BUTTONS) {
      Object.assign(element(`touch-${action}`, HTMLButtonElement), {
        textContent: buttons[action],
        hidden: !buttons[action],
      });
    }
  });
}
