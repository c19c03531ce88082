// Every engine that the benchmark can run, and how each is set up.
import { findChromium, MISSING_CHROMIUM } from '../tests/support/chromium.js';
import { measureInChromium, measureInNode } from './hosts.js';
import { prepareNativeCairn } from './native/cairn.js';
import { prepareNativeJolt } from './native/jolt.js';
import { installPackage, NATIVE_JOLT_VERSION, PACKAGE_VERSIONS } from './peers.js';

/**
 * @typedef {(scene: string) => Promise<import('./measure.js').Measurement>} Runner
 *
 * @typedef {object} Engine
 * @property {string} label
 * @property {'wasm' | 'native'} target
 * @property {number} workers
 * @property {() => Promise<Runner>} prepare installs and builds what it needs, or throws why it cannot run here
 */

/**
 * @param {number} workers
 * @returns {Engine}
 */
function wasmCairn(workers) {
  return {
    label: 'Cairn',
    target: 'wasm',
    workers,
    prepare: async () => (scene) => measureInNode({ adapter: 'cairn', moduleUrl: 'cairn-physics', workers, scene }),
  };
}

/**
 * @param {number} workers
 * @param {string} [simd] the fastest by default
 * @returns {Engine}
 */
function nativeCairn(workers, simd) {
  return {
    label: simd ? `Cairn, ${simd.toUpperCase()}` : 'Cairn, fastest SIMD',
    target: 'native',
    workers,
    prepare: () => prepareNativeCairn(workers, simd),
  };
}

/**
 * @param {{ label: string, adapter: string, name: string, file: string, needsBrowser?: boolean }} peer
 * @returns {Engine}
 */
function wasmPeer({ label, adapter, name, file, needsBrowser }) {
  return {
    label: `${label} (npm ${PACKAGE_VERSIONS[name]})`,
    target: 'wasm',
    workers: 1,
    async prepare() {
      if (needsBrowser && !findChromium()) throw new Error(MISSING_CHROMIUM);
      const moduleUrl = await installPackage(name, file);
      const measureInHost = needsBrowser ? measureInChromium : measureInNode;
      return (scene) => measureInHost({ adapter, moduleUrl, workers: 1, scene });
    },
  };
}

/**
 * @param {number} workers
 * @returns {Engine}
 */
function nativeJolt(workers) {
  return { label: `Jolt ${NATIVE_JOLT_VERSION}`, target: 'native', workers, prepare: () => prepareNativeJolt(workers) };
}

/**
 * In the order of the report's rows. The first of each target that runs is what the others' ratios are against.
 * @type {Record<string, Engine>}
 */
export const ENGINES = {
  cairn: wasmCairn(1),
  'cairn-x2': wasmCairn(2),
  rapier: wasmPeer({
    label: 'Rapier SIMD',
    adapter: 'rapier',
    name: '@dimforge/rapier3d-simd-compat',
    file: 'dist/rapier.mjs',
  }),
  // Only Jolt's multithreaded build has SIMD, so that build on one thread is the fair one.
  jolt: wasmPeer({
    label: 'Jolt SIMD',
    adapter: 'jolt',
    name: 'jolt-physics',
    file: 'dist/jolt-physics.multithread.wasm.js',
  }),
  havok: wasmPeer({ label: 'Havok', adapter: 'havok', name: '@babylonjs/havok', file: 'lib/esm/HavokPhysics_es.js' }),
  physx: wasmPeer({
    label: 'PhysX in Chromium',
    adapter: 'physx',
    name: 'physx-js-webidl',
    file: 'physx-js-webidl.mjs',
    needsBrowser: true,
  }),
  'cairn-avx2': nativeCairn(1, 'avx2'),
  'cairn-sse2': nativeCairn(1, 'sse2'),
  'cairn-neon': nativeCairn(1, 'neon'),
  'cairn-native-x2': nativeCairn(2),
  'jolt-native': nativeJolt(1),
  'jolt-native-x2': nativeJolt(2),
};

const FOREIGN_SIMD = process.arch === 'arm64' ? ['cairn-avx2', 'cairn-sse2'] : ['cairn-neon'];
/** Those that suit this kind of processor. */
export const DEFAULT_ENGINES = Object.keys(ENGINES).filter((name) => !FOREIGN_SIMD.includes(name));
