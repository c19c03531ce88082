// What is true of the whole engine rather than of one world.
import * as c from '../../dist/engine.js';
import { enter } from './bridge/call.js';
import { choice } from './bridge/values.js';

/** @typedef {'auto' | 'plain' | 'sse2' | 'avx2' | 'neon' | 'wasm128'} Simd An instruction set. All give the same bits. */

/** @type {Record<Simd, number>} */
export const SIMD_KINDS = {
  auto: c.CAIRN_SIMD_AUTO,
  plain: c.CAIRN_SIMD_PLAIN,
  sse2: c.CAIRN_SIMD_SSE2,
  avx2: c.CAIRN_SIMD_AVX2,
  neon: c.CAIRN_SIMD_NEON,
  wasm128: c.CAIRN_SIMD_WASM128,
};

/**
 * Whether this build can run an instruction set.
 * @param {Simd} simd
 */
export function isSimdSupported(simd) {
  enter('isSimdSupported');
  return c.cairn_is_simd_supported(choice(SIMD_KINDS, simd, 'simd')) !== 0;
}

/** The bytes that the engine holds, over all worlds, geometry, snapshots and recordings. */
export function getByteCount() {
  enter('getByteCount');
  return c.cairn_get_byte_count();
}
