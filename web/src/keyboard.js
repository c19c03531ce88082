// The keys that steer a scene. They go by their places, so W, A, S and D lie together on every layout.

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

export class Keyboard {
  /** While it is not, the keys are the page's. */
  isListening = false;
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Set<string>} since the last reading, so that a tap between two steps is not lost */
  #tapped = new Set();
  #hasBeenUsed = false;

  constructor() {
    addEventListener('keydown', (event) => this.#press(event));
    addEventListener('keyup', (event) => {
      if (this.#held.delete(event.code)) event.preventDefault();
    });
    addEventListener('blur', () => this.#held.clear());
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const action = ACTIONS[event.code];
    if (!this.isListening || !action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault(); // or a focused picker or button would take it too
    this.#held.add(event.code);
    this.#tapped.add(event.code);
    this.#hasBeenUsed ||= action !== 'shift'; // which also pans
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
    const actions = new Set([...this.#held, ...this.#tapped].map((code) => ACTIONS[code]));
    this.#tapped.clear();
    if (!this.#hasBeenUsed) return null;
    return {
      forward: Number(actions.has('up')) - Number(actions.has('down')),
      right: Number(actions.has('right')) - Number(actions.has('left')),
      space: actions.has('space'),
      shift: actions.has('shift'),
      facing,
    };
  }
}
