// What the game in game/ must report.
import { readTrace } from '../golden/trace.js';

/** The pile's lowest layer has landed by then. */
export const STEP_COUNT = 36;

/** @param {number} workers that the game should get */
export function rightOutcome(workers) {
  const [, , hash] = readTrace('pile')[STEP_COUNT - 1].split(' ');
  // Cubes of side 2 that are 5 m apart, a square of 4 m² at 1 kg/m², and a brick of 6 m³ at 1,000 kg/m³.
  return { workers, hash, isShared: workers > 1, gap: 3, squareMass: 4, brickMass: 6000 };
}
