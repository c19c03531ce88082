// Text at points in the world. It may be a user's, so it is only ever set as text, never as markup.
import { Vector3 } from 'three';

/** Beyond this a page is unreadable and slow. The nearest are shown, with a line that says how many are not. */
const MAX_LABELS = 200;

export class Labels {
  /** @type {{ screen: Vector3, text: string, color: number }[]} */
  #visible = [];
  #container;
  #camera;

  /**
   * @param {HTMLElement} container which covers the canvas
   * @param {import('three').Camera} camera
   */
  constructor(container, camera) {
    this.#container = container;
    this.#camera = camera;
  }

  clear() {
    this.#visible.length = 0;
    this.#camera.updateMatrixWorld();
  }

  /**
   * @param {Vector3} position
   * @param {string} text
   * @param {number} color
   */
  add(position, text, color) {
    const screen = position.clone().project(this.#camera);
    if (Math.abs(screen.x) < 1 && Math.abs(screen.y) < 1 && Math.abs(screen.z) < 1) {
      this.#visible.push({ screen, text, color });
    }
  }

  upload() {
    const labels = this.#visible;
    if (labels.length > MAX_LABELS) {
      labels.sort((a, b) => a.screen.z - b.screen.z);
      const farther = labels.splice(MAX_LABELS);
      labels.push({
        screen: new Vector3(0, 0.95),
        text: `${farther.length} farther labels not shown`,
        color: 0xffffff,
      });
    }

    const spans = labels.map(({ screen, text, color }) => {
      const span = this.#container.ownerDocument.createElement('span');
      span.textContent = text;
      span.style.position = 'absolute';
      span.style.color = `#${color.toString(16).padStart(6, '0')}`;
      span.style.left = `${50 + 50 * screen.x}%`;
      span.style.top = `${50 - 50 * screen.y}%`;
      return span;
    });
    this.#container.replaceChildren(...spans);
  }

  dispose() {
    this.#container.replaceChildren();
  }
}
