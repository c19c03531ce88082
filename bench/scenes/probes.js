// Scenes that show how a step's cost changes with the size of the world.
import { MIXED_SHAPES, pile } from './settling.js';

const BIN_SPACING = 25; // m

/** Twenty bodies, for enough steps to time something so brief. */
export function smallPile() {
  return pile(MIXED_SHAPES, { steps: 5000, count: 20, side: 2, spacing: 1.5 });
}

/**
 * Copies of a bin of 1,000 falling bodies, in a row, so that the work grows exactly with their count.
 * @param {number} count
 * @returns {import('./content.js').Scene}
 */
export function bins(count) {
  const bin = pile(MIXED_SHAPES, { steps: 150, count: 1000, side: 10, spacing: 1.5 });
  const bodies = Array.from({ length: count }, (_, copy) =>
    bin.bodies.map(({ position: [x, y, z], ...body }) => ({ ...body, position: [x + copy * BIN_SPACING, y, z] })),
  );
  return { ...bin, bodies: bodies.flat() };
}
