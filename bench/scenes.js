// The benchmark's scenes, as plain data that every engine builds for itself.
//
// Figures from different releases are compared, so scenes may be added but none may change.
import { drum, fallingLogs, pusher } from './scenes/moving.js';
import { bins, smallPile } from './scenes/probes.js';
import { jointGrid, MIXED_SHAPES, pebble, pile, pyramids, ragdolls, terrain } from './scenes/settling.js';

/**
 * @typedef {{ measure: string, atMost?: number, atLeast?: number }} Limit
 *
 * @typedef {object} SceneEntry
 * @property {() => import('./scenes/content.js').Scene} full
 * @property {() => import('./scenes/content.js').Scene} warmUp a small copy, run first so that the JIT has settled
 * @property {Limit[]} limits the accuracy at which speed counts: that of the most accurate peers
 */

const NONE_LOST = { measure: 'lost', atMost: 0 };

/** @type {Record<string, SceneEntry>} */
export const SCENES = {
  pyramid: {
    full: () => pyramids({ steps: 200, grid: 1, base: 50 }),
    warmUp: () => pyramids({ steps: 60, grid: 1, base: 20 }),
    limits: [{ measure: 'topMoved', atMost: 0.19 }],
  },
  many_pyramids: {
    full: () => pyramids({ steps: 100, grid: 8, base: 10 }),
    warmUp: () => pyramids({ steps: 60, grid: 2, base: 10 }),
    limits: [{ measure: 'topMoved', atMost: 0.008 }],
  },
  mixed_pile: {
    full: () => pile(MIXED_SHAPES, { steps: 300, count: 3000, side: 13, spacing: 1.5 }),
    warmUp: () => pile(MIXED_SHAPES, { steps: 120, count: 200, side: 5, spacing: 1.5 }),
    limits: [{ measure: 'meanY', atLeast: 2.28 }, NONE_LOST],
  },
  convex_pile: {
    full: () => pile([pebble(32)], { steps: 300, count: 1024, side: 8, spacing: 1.2 }),
    warmUp: () => pile([pebble(32)], { steps: 120, count: 96, side: 4, spacing: 1.2 }),
    limits: [{ measure: 'meanY', atLeast: 3.15 }, NONE_LOST],
  },
  joint_grid: {
    full: () => jointGrid({ steps: 100, side: 50 }),
    warmUp: () => jointGrid({ steps: 60, side: 15 }),
    limits: [{ measure: 'worstGap', atMost: 0.008 }],
  },
  mesh_terrain: {
    full: () => terrain({ steps: 300, cells: 160, count: 1500, countX: 25, countZ: 20, rayCount: 100000 }),
    warmUp: () => terrain({ steps: 120, cells: 40, count: 75, countX: 5, countZ: 5, rayCount: 10000 }),
    limits: [NONE_LOST],
  },
  ragdolls: {
    full: () => ragdolls({ steps: 240, side: 5, layers: 8 }),
    warmUp: () => ragdolls({ steps: 120, side: 2, layers: 4 }),
    limits: [{ measure: 'worstGap', atMost: 0.015 }, NONE_LOST],
  },
  drum: {
    full: () => drum({ steps: 200, radius: 8, slices: 20, perSlice: 200 }),
    warmUp: () => drum({ steps: 90, radius: 4, slices: 6, perSlice: 30 }),
    limits: [{ measure: 'meanSink', atMost: 0.005 }, NONE_LOST],
  },
  pusher: {
    full: () => pusher({ steps: 200, countX: 12, countZ: 25, layers: 5 }),
    warmUp: () => pusher({ steps: 90, countX: 5, countZ: 8, layers: 3 }),
    limits: [{ measure: 'meanSink', atMost: 0.0022 }, NONE_LOST],
  },
  compounds: {
    full: () => fallingLogs({ steps: 200, cells: 192, side: 7, layers: 5 }),
    warmUp: () => fallingLogs({ steps: 90, cells: 80, side: 2, layers: 4 }),
    limits: [{ measure: 'meanSink', atMost: 0.00077 }, NONE_LOST],
  },
};

/**
 * For measuring Cairn against itself.
 * @type {Record<string, Omit<SceneEntry, 'limits'>>}
 */
const PROBE_SCENES = {
  small_pile: { full: smallPile, warmUp: smallPile },
  one_bin: { full: () => bins(1), warmUp: () => bins(1) },
  ten_bins: { full: () => bins(10), warmUp: () => bins(1) },
};

/** @param {string} name */
export function findScene(name) {
  return SCENES[name] ?? PROBE_SCENES[name];
}
