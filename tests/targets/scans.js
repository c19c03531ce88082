// Searches of the compiled engine for operations whose results differ between machines. These cover the code that no
// golden scene reaches. Each search is first tried on a sample that it must catch.
import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../support/paths.js';
import { run } from '../support/programs.js';
import { BUILDS, programOf, TARGETS_BUILD, toolsOf } from './builds.js';

const SAMPLES = join(TARGETS_BUILD, 'samples');

/** Fused multiply-adds, and estimates of reciprocals and their roots. `flags` let the sample be fused. */
const INSTRUCTION_SETS = {
  x64: { inexact: /\s(vfn?m(add|sub)\w+|v?(rcp|rsqrt)\d*[ps][sd])\s/, flags: ['-mfma'] },
  arm64: { inexact: /\s(fn?m(add|sub)|fn?ml[as]|fcmla|fr(ecp|sqrt)[esx])[\s.]/, flags: [] },
};

/** As `nm -u` lists them. C libraries differ in these, but agree on sqrt, floor, fmod and the like. */
const LIBRARY_CALL = /(^|\s)_?(fma|a?(sin|cos|tan)h?|sincos|atan2|(exp|log)2?|pow|cbrt|hypot|fmin|fmax|qsort|rand)f?$/;

/** An instruction of AVX or later, as objdump lists it. */
const AVX = /^\s*[0-9a-f]+:\s+v\w+/m;

const RELAXED_SIMD = /\b[if]\d+x\d+\.relaxed_/;

const C_SAMPLE = `float sinf(float);
float fused(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
float wave(float a) { return sinf(a); }
`;
const WASM_SAMPLE = '(module (func (param v128) (result v128) local.get 0 local.get 0 f32x4.relaxed_min))';

/** The lines of a program's output that match. */
async function search(command, pattern) {
  const { stdout } = await run(command);
  return stdout.split(/\r?\n/).filter((line) => pattern.test(line));
}

async function writeSample(name, text) {
  await mkdir(SAMPLES, { recursive: true });
  await writeFile(join(SAMPLES, name), text);
  return join(SAMPLES, name);
}

async function checkSearch(command, pattern, sample, files) {
  assert.notDeepEqual(await search([...command, sample], pattern), [], 'the search missed its sample');
  for (const file of files) assert.deepEqual(await search([...command, file], pattern), [], `found in ${file}`);
}

/** `prefix` is that of the cross tools' names. */
function nativeScan(name, what, build, arch, prefix = '') {
  const [objdump, nm, compiler] = [`${prefix}objdump`, `${prefix}nm`, build.compiler ?? 'cc'];

  async function check(t) {
    if (!Object.hasOwn(INSTRUCTION_SETS, arch)) return t.skip(`has no list of instructions for ${arch}`);
    const { inexact, flags } = INSTRUCTION_SETS[arch];
    const sample = join(SAMPLES, `${name}.o`);
    await run([compiler, '-O2', ...flags, '-c', await writeSample('sample.c', C_SAMPLE), '-o', sample]);

    await programOf(build);
    const library = join(build.folder, 'libcairn.a');
    await checkSearch([objdump, '-d', '--no-show-raw-insn'], inexact, sample, [library]);
    await checkSearch([nm, '-u'], LIBRARY_CALL, sample, [library]);
  }
  return {
    name,
    about: `no fused or inexact operation in ${what}`,
    needs: [...toolsOf({ compiler }), objdump, nm],
    check,
  };
}

/** Here the sample is the one file that should be found. */
async function scanForAvx() {
  await programOf(BUILDS.release);
  const { stdout } = await run(['objdump', '-d', '--no-show-raw-insn', join(BUILDS.release.folder, 'libcairn.a')]);
  const objects = stdout.split(/^(?=\S+:\s+file format)/m);
  const namesWithAvx = objects.filter((code) => AVX.test(code)).map((code) => code.match(/^\w+/)[0]);
  assert.deepEqual(namesWithAvx, ['kernels_avx2']);
}

async function scanWasm() {
  const sample = join(SAMPLES, 'sample.wasm');
  await run(['wat2wasm', '--enable-relaxed-simd', await writeSample('sample.wat', WASM_SAMPLE), '-o', sample]);
  const binaries = ['single.wasm', 'threads.wasm'].map((name) => join(ROOT, 'dist', name));

  // An instruction that is newer than the disassembler stops it, which fails the search as well.
  await checkSearch(['wasm2wat', '--enable-threads', '--enable-relaxed-simd'], RELAXED_SIMD, sample, binaries);
}

export const SCAN_TARGETS = [
  nativeScan('scan-native', 'the native build', BUILDS.release, process.arch),
  nativeScan('scan-clang', "Clang's build", BUILDS.clang, process.arch),
  nativeScan('scan-arm', 'the Arm build', BUILDS.arm, 'arm64', 'aarch64-linux-gnu-'),
  nativeScan('scan-windows', 'the Windows build', BUILDS.windows, 'x64', 'x86_64-w64-mingw32-'),
  {
    name: 'scan-avx',
    about: 'no AVX in the native build, but for the kernels that are chosen at run time',
    needs: ['cmake', 'objdump'],
    arch: 'x64',
    check: scanForAvx,
  },
  {
    name: 'scan-wasm',
    about: 'no relaxed SIMD in either wasm build',
    needs: ['wat2wasm', 'wasm2wat'],
    check: scanWasm,
  },
];
