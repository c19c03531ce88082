// Every engine that the benchmark can run, and how each is set up.
import { findChromium, MISSING_CHROMIUM } from '../tests/support/chromium.js';
import { measureInChromium, measureInNode } from './hosts.js';
import { prepareNativeCairn } from './native/cairn.js';
import { prepareNativeJolt } from './native/jolt.js';
import { installPackage, NATIVE_JOLT_VERSION, PACKAGE_VERSIONS } from './peers.js';

/**
 * @typedef {(scene: string) => Promise<import('./measure.js').Measurement>} Runner
 * @typedef {'node' | 'chromium' | 'native'} Host
 *
 * @typedef {object} Engine
 * @property {string} label
 * @property {string} [version] of a peer, with its package's name
 * @property {Host} host
 * @property {number} workers
 * @property {() => Promise<Runner>} prepare installs and builds what it needs, or throws why it cannot run here
 */

const PEERS = {
  havok: { label: 'Havok', name: '@babylonjs/havok', file: 'lib/esm/HavokPhysics_es.js' },
  physx: { label: 'PhysX', name: 'physx-js-webidl', file: 'physx-js-webidl.mjs' },
  // Only Jolt's multithreaded build has SIMD, so that build on one thread is the fair one.
  jolt: { label: 'Jolt SIMD', name: 'jolt-physics', file: 'dist/jolt-physics.multithread.wasm.js' },
  rapier: { label: 'Rapier SIMD', name: '@dimforge/rapier3d-simd-compat', file: 'dist/rapier.mjs' },
};

/**
 * What to import for a wasm engine. A peer is installed if need be.
 * @param {keyof typeof PEERS | 'cairn'} adapter
 */
export async function locateModule(adapter) {
  return adapter === 'cairn' ? 'cairn-physics' : installPackage(PEERS[adapter].name, PEERS[adapter].file);
}

/** @param {'node' | 'chromium'} host */
function prepareHost(host) {
  if (host === 'node') return measureInNode;
  if (!findChromium()) throw new Error(MISSING_CHROMIUM);
  return measureInChromium;
}

/**
 * @param {number} workers
 * @param {'node' | 'chromium'} [host]
 * @returns {Engine}
 */
export function wasmCairn(workers, host = 'node') {
  return {
    label: 'Cairn',
    host,
    workers,
    async prepare() {
      const measure = prepareHost(host);
      return (scene) => measure({ adapter: 'cairn', moduleUrl: 'cairn-physics', workers, scene });
    },
  };
}

/**
 * @param {number} workers
 * @param {string} [simd] the fastest by default
 * @returns {Engine}
 */
export function nativeCairn(workers, simd) {
  return {
    label: simd ? `Cairn ${simd.toUpperCase()}` : 'Cairn',
    host: 'native',
    workers,
    prepare: () => prepareNativeCairn(workers, simd),
  };
}

/**
 * @param {keyof typeof PEERS} adapter
 * @param {'node' | 'chromium'} host
 * @returns {Engine}
 */
function wasmPeer(adapter, host) {
  const { label, name } = PEERS[adapter];
  return {
    label,
    version: `\`${name}\` ${PACKAGE_VERSIONS[name]}`,
    host,
    workers: 1,
    async prepare() {
      const measure = prepareHost(host);
      const moduleUrl = await locateModule(adapter);
      return (scene) => measure({ adapter, moduleUrl, workers: 1, scene });
    },
  };
}

/**
 * @param {number} workers
 * @returns {Engine}
 */
function nativeJolt(workers) {
  const version = `native Jolt ${NATIVE_JOLT_VERSION}`;
  return { label: 'Jolt', version, host: 'native', workers, prepare: () => prepareNativeJolt(workers) };
}

/** @type {Record<string, Engine>} */
export const ENGINES = {
  cairn: wasmCairn(1),
  'cairn-x2': wasmCairn(2),
  havok: wasmPeer('havok', 'node'),
  jolt: wasmPeer('jolt', 'node'),
  rapier: wasmPeer('rapier', 'node'),
  physx: wasmPeer('physx', 'chromium'), // its package runs only in a browser
  'chromium-cairn': wasmCairn(1, 'chromium'),
  'chromium-cairn-x2': wasmCairn(2, 'chromium'),
  'chromium-havok': wasmPeer('havok', 'chromium'),
  'chromium-jolt': wasmPeer('jolt', 'chromium'),
  'chromium-rapier': wasmPeer('rapier', 'chromium'),
  'cairn-avx2': nativeCairn(1, 'avx2'),
  'cairn-sse2': nativeCairn(1, 'sse2'),
  'cairn-neon': nativeCairn(1, 'neon'),
  'cairn-native-x2': nativeCairn(2),
  'jolt-native': nativeJolt(1),
  'jolt-native-x2': nativeJolt(2),
};

const FOREIGN_SIMD = process.arch === 'arm64' ? ['cairn-avx2', 'cairn-sse2'] : ['cairn-neon'];
/** Those that suit this kind of processor. */
export const SUITED_ENGINES = Object.keys(ENGINES).filter((name) => !FOREIGN_SIMD.includes(name));

/** Those that the targets are judged on. */
export const DEFAULT_ENGINES = SUITED_ENGINES.filter(
  (name) => !name.startsWith('chromium-') && !['cairn-sse2', 'jolt-native-x2'].includes(name),
);

/** What `--chromium` adds, beside PhysX. */
export const CHROMIUM_ENGINES = ['chromium-cairn', 'chromium-havok', 'chromium-jolt', 'chromium-rapier'];

const HOST_NAMES = { node: 'Node', chromium: 'Chromium', native: 'native' };

/**
 * An engine's name, with its host unless that goes without saying.
 * @param {string} engine
 * @param {Host} [knownHost]
 */
export function engineLabel(engine, knownHost) {
  const { label, host, workers } = ENGINES[engine];
  return [label, host !== knownHost && HOST_NAMES[host], workers > 1 && `${workers} workers`]
    .filter(Boolean)
    .join(', ');
}
