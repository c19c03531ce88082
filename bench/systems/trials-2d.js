// 2D scenes, as plain data that each engine builds. As with the other scenes, trials may be added but none may change.
import { createRandom } from '../scenes/content.js';

/**
 * @typedef {{ type: 'box', halfExtents: [number, number] } | { type: 'circle', radius: number }
 *   | { type: 'capsule', radius: number, halfHeight: number } | { type: 'polygon', points: number[] }} Shape
 * @typedef {{ shape: Shape, position: [number, number] }} Body
 *
 * @typedef {object} Trial
 * @property {Body[]} walls
 * @property {Body[]} bodies which never sleep, so that every step does its whole work
 * @property {number} steps
 * @property {(track: import('./trials.js').Track) => Record<string, number>} judge shows that it came out right
 */

/** @type {(halfX: number, halfY: number, x: number, y: number) => Body} */
const box = (halfX, halfY, x, y) => ({ shape: { type: 'box', halfExtents: [halfX, halfY] }, position: [x, y] });

/**
 * @param {number} base in boxes
 * @param {number} steps
 * @returns {Trial}
 */
export function pyramid(base, steps) {
  const bodies = [];
  for (let row = 0; row < base; row++) {
    for (let i = 0; i < base - row; i++) bodies.push(box(0.5, 0.5, i - (base - row - 1) / 2, row + 0.5));
  }
  return {
    walls: [box(2 * base, 1, 0, -1)],
    bodies,
    steps,
    judge: (track) => ({ 'm that the top sank': base - 0.5 - track[track.length - 1][bodies.length - 1][1] }),
  };
}

/**
 * Circles, boxes, capsules and polygons of five to eight sides, which fall into a pen.
 * @param {number} count
 * @param {number} steps
 * @returns {Trial}
 */
export function pile(count, steps) {
  const random = createRandom(2);
  const columns = Math.ceil(1.5 * Math.sqrt(count));
  const halfWidth = 0.55 * columns + 0.5;
  /** @type {(() => Shape)[]} */
  const kinds = [
    () => ({ type: 'circle', radius: random(0.3, 0.5) }),
    () => ({ type: 'box', halfExtents: [random(0.3, 0.5), random(0.3, 0.5)] }),
    () => ({ type: 'capsule', radius: random(0.2, 0.28), halfHeight: 0.22 }),
    () => {
      const [sides, radius] = [Math.floor(random(5, 9)), random(0.35, 0.5)];
      const angles = Array.from({ length: sides }, (_, i) => (2 * Math.PI * i) / sides);
      return {
        type: 'polygon',
        points: angles.flatMap((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]),
      };
    },
  ];
  const bodies = Array.from({ length: count }, (_, i) => {
    const x = 1.1 * ((i % columns) - (columns - 1) / 2) + random(-0.04, 0.04);
    const shape = kinds[Math.floor(random(0, kinds.length))]();
    return /** @type {Body} */ ({ shape, position: [x, 1 + 1.1 * Math.floor(i / columns)] });
  });
  return {
    walls: [box(halfWidth + 2, 1, 0, -1), ...[-1, 1].map((side) => box(1, columns, side * (halfWidth + 1), columns))],
    bodies,
    steps,
    judge: (track) => ({
      'm mean height': track[track.length - 1].reduce((sum, [, y]) => sum + y, 0) / count,
      lost: track[track.length - 1].filter(([x, y]) => !(y > 0 && Math.abs(x) < halfWidth)).length,
    }),
  };
}
