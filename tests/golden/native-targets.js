// The native builds that must match the golden trace, and how each is built and run.
import { homedir } from 'node:os';
import { join } from 'node:path';

const WORKER_COUNTS = [1, 2, 5];
const HOST_SIMD_SETS = { x64: ['avx2', 'sse2', 'plain'], arm64: ['neon', 'plain'] }[process.arch] ?? ['plain'];

function everyPairing(simdSets) {
  return simdSets.flatMap((simd) => WORKER_COUNTS.map((workers) => ({ simd, workers })));
}

/** Each instruction set once. The fastest gets the most workers, since more workers than cores only slow a run. */
function onePairingEach(simdSets) {
  const workerCounts = [5, 1, 2];
  return simdSets.map((simd, i) => ({ simd, workers: workerCounts[i] }));
}

function hostTarget(compiler, level, runs) {
  const type = level === '-O0' ? 'Debug' : 'Release';
  return {
    name: `${compiler}${level}`,
    compiler,
    settings: {
      CMAKE_BUILD_TYPE: type,
      [`CMAKE_C_FLAGS_${type.toUpperCase()}`]: type === 'Debug' ? level : `${level} -DNDEBUG`,
    },
    runs,
  };
}

function crossSettings(system, processor) {
  return { CMAKE_SYSTEM_NAME: system, CMAKE_SYSTEM_PROCESSOR: processor, CMAKE_EXE_LINKER_FLAGS: '-static' };
}

export const NATIVE_TARGETS = [
  hostTarget('gcc', '-O3', everyPairing(HOST_SIMD_SETS)),
  hostTarget('clang', '-O3', onePairingEach(HOST_SIMD_SETS)),
  hostTarget('gcc', '-O0', onePairingEach(HOST_SIMD_SETS)),
  hostTarget('clang', '-O0', onePairingEach(HOST_SIMD_SETS)),
  {
    name: 'plain-c',
    compiler: 'cc',
    settings: { CAIRN_PLAIN_C: 'ON' },
    runs: [{ simd: 'plain', workers: 2 }],
  },
  {
    name: 'arm64-qemu',
    compiler: 'aarch64-linux-gnu-gcc',
    settings: crossSettings('Linux', 'aarch64'),
    emulator: 'qemu-aarch64',
    runs: [{ simd: 'neon', workers: 2 }],
  },
  {
    name: 'windows-wine',
    compiler: 'x86_64-w64-mingw32-gcc',
    settings: crossSettings('Windows', 'AMD64'),
    emulator: 'wine',
    env: {
      WINEDEBUG: '-all',
      WINEDLLOVERRIDES: 'mscoree,mshtml=', // or Wine offers to download them
      WINEPREFIX: join(homedir(), '.cache', 'cairn-wine'), // outside the checkout, since it links to the whole disk
    },
    runs: [
      { simd: 'avx2', workers: 2 },
      { simd: 'sse2', workers: 5 },
    ],
  },
];
