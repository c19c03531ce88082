// Who is compared with whom, and on what.
import { SCENES } from '../scenes.js';
import { least, RAYS } from './figures.js';

/**
 * @typedef {object} Contest
 * @property {string} title
 * @property {import('../engines.js').Host} host
 * @property {string} cairn on one worker
 * @property {string} paired Cairn on two workers
 * @property {string[]} peers
 * @property {string[]} extras engines that are shown, and not compared
 * @property {import('./figures.js').Figures} figures
 */

/** The scenes that every geometric mean is taken over, so that adding a scene moves none. */
export const FIXED_SCENES = ['pyramid', 'many_pyramids', 'mixed_pile', 'convex_pile', 'joint_grid', 'mesh_terrain'];
export const FIXED_WITH_RAYS = [...FIXED_SCENES, RAYS];
export const ADDED_SCENES = Object.keys(SCENES).filter((scene) => !FIXED_SCENES.includes(scene));

/**
 * @param {import('./figures.js').Figures} figures
 * @returns {Record<import('../engines.js').Host, Contest>}
 */
export function listContests(figures) {
  return {
    node: {
      title: 'WebAssembly in Node',
      host: 'node',
      cairn: 'cairn',
      paired: 'cairn-x2',
      peers: ['havok', 'physx', 'jolt', 'rapier'],
      extras: [],
      figures,
    },
    chromium: {
      title: 'WebAssembly in Chromium',
      host: 'chromium',
      cairn: 'chromium-cairn',
      paired: 'chromium-cairn-x2',
      peers: ['chromium-havok', 'physx', 'chromium-jolt', 'chromium-rapier'],
      extras: [],
      figures: figures.engines.includes('chromium-cairn') ? figures.inRoundsOf('chromium-cairn') : figures,
    },
    native: {
      title: 'Native',
      host: 'native',
      cairn: figures.engines.includes('cairn-neon') ? 'cairn-neon' : 'cairn-avx2',
      paired: 'cairn-native-x2',
      peers: ['jolt-native'],
      extras: ['cairn-sse2', 'jolt-native-x2'],
      figures,
    },
  };
}

/**
 * The time of the fastest peer that ran, over Cairn's. Above 1, Cairn is the faster.
 * @param {Contest} contest
 * @param {string} scene or RAYS
 */
export function leadOn({ figures, cairn, peers }, scene) {
  return least(peers.map((peer) => figures.time(peer, scene))) / figures.time(cairn, scene);
}
