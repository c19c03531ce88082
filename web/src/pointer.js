// What a press on the view does: a click shoots, a drag that starts on a dynamic body pulls it, and any other drag is
// left to the camera. So is a second finger, which lets go of the body.
import { element } from './dom.js';

/** A press that moves farther than this is a drag, not a shot. */
const CLICK_TOLERANCE_PIXELS = 5;

/** @param {import('./playground.js').Playground} playground */
export function connectPointer(playground) {
  const canvas = element('view', HTMLCanvasElement);
  /** @type {{ start: PointerEvent, holdsBody: boolean, hasMoved: boolean } | undefined} */
  let press;

  function endPress() {
    press = undefined;
    playground.letGo();
    canvas.classList.remove('pulling');
  }

  /** @param {PointerEvent} event */
  function startPress(event) {
    endPress();
    if (!event.isPrimary || event.button !== 0) return;
    const isPanning = event.shiftKey || event.ctrlKey || event.metaKey;
    press = { start: event, holdsBody: !isPanning && playground.grab(event), hasMoved: false };
  }

  // Captured, so that the camera's own listener already knows whether the press is for it.
  canvas.addEventListener('pointerdown', startPress, { capture: true });
  canvas.addEventListener('pointermove', (event) => {
    if (press?.start.pointerId !== event.pointerId) return;
    const { clientX, clientY } = press.start;
    press.hasMoved ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > CLICK_TOLERANCE_PIXELS;
    if (!press.hasMoved || !press.holdsBody) return;
    playground.pull(event);
    canvas.classList.add('pulling');
  });
  canvas.addEventListener('pointerup', (event) => {
    if (press && !press.hasMoved) playground.shoot(event);
    endPress();
  });
  canvas.addEventListener('pointercancel', endPress);
}
