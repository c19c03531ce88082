// What a visitor holds down to steer a scene: keys, or the stick and buttons of a touch screen.
//
// The keys go by their places, so W, A, S and D lie together on every layout.
import { isForControl } from './dom.js';

/** @typedef {'up' | 'down' | 'left' | 'right' | 'space' | 'shift'} Action */

/** @type {Record<string, Action>} */
const ACTIONS = {
  KeyW: 'up',
  ArrowUp: 'up',
  KeyS: 'down',
  ArrowDown: 'down',
  KeyA: 'left',
  ArrowLeft: 'left',
  KeyD: 'right',
  ArrowRight: 'right',
  Space: 'space',
  ShiftLeft: 'shift',
  ShiftRight: 'shift',
};

export class Steering {
  /** While it is not, the keys are the page's. */
  isListening = false;
  /** @type {Map<string, Action>} by the key or button */
  #held = new Map();
  /** @type {Set<Action>} since the last reading, so that a tap between two steps is not lost */
  #tapped = new Set();
  #stick = { forward: 0, right: 0 };
  #hasBeenUsed = false;

  constructor() {
    addEventListener('keydown', (event) => {
      const action = ACTIONS[event.code];
      if (!this.isListening || !action || isForControl(event)) return;
      event.preventDefault();
      this.press(event.code, action);
    });
    addEventListener('keyup', (event) => this.release(event.code));
    addEventListener('blur', () => this.#held.clear());
  }

  /**
   * @param {string} source
   * @param {Action} action
   */
  press(source, action) {
    this.#held.set(source, action);
    this.#tapped.add(action);
    this.#hasBeenUsed ||= !source.startsWith('Shift'); // which also pans
  }

  /** @param {string} source */
  release(source) {
    this.#held.delete(source);
  }

  /**
   * @param {number} forward from -1 to 1
   * @param {number} right likewise
   */
  tilt(forward, right) {
    this.#stick = { forward, right };
    this.#hasBeenUsed = true;
  }

  /** Hands the scene back to its script, until the next press. */
  forget() {
    this.#hasBeenUsed = false;
    this.#tapped.clear();
  }

  /**
   * @param {{ x: number, z: number }} facing
   * @returns {import('../scenes/scene.js').Input | null}
   */
  read(facing) {
    const actions = new Set([...this.#held.values(), ...this.#tapped]);
    this.#tapped.clear();
    if (!this.#hasBeenUsed) return null;
    return {
      forward: Number(actions.has('up')) - Number(actions.has('down')) || this.#stick.forward,
      right: Number(actions.has('right')) - Number(actions.has('left')) || this.#stick.right,
      space: actions.has('space'),
      shift: actions.has('shift'),
      facing,
    };
  }
}
