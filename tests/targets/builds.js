// The native builds of the matrix. Each is compiled once, for all the targets that use it.
import { join } from 'node:path';
import { buildProgram } from '../support/cmake.js';
import { BUILD, RELEASE_BUILD } from '../support/paths.js';

export const TARGETS_BUILD = join(BUILD, 'targets');

/** A unity build, since that takes about half the time. */
function build(name, compiler, settings) {
  const folder = join(TARGETS_BUILD, name);
  return { compiler, folder, settings: { CMAKE_C_COMPILER: compiler, CMAKE_UNITY_BUILD: 'ON', ...settings } };
}

function unoptimised(compiler) {
  return build(`${compiler}-O0`, compiler, { CMAKE_BUILD_TYPE: 'Debug', CMAKE_C_FLAGS_DEBUG: '-O0' });
}

function cross(name, compiler, system, processor) {
  const settings = { CMAKE_SYSTEM_NAME: system, CMAKE_SYSTEM_PROCESSOR: processor, CMAKE_EXE_LINKER_FLAGS: '-static' };
  return build(name, compiler, settings);
}

export const BUILDS = {
  release: { folder: RELEASE_BUILD }, // by CMake's choice of compiler
  clang: build('clang', 'clang'),
  gccUnoptimised: unoptimised('gcc'),
  clangUnoptimised: unoptimised('clang'),
  plain: build('plain-c', 'cc', { CAIRN_PLAIN_C: 'ON' }),
  arm: cross('arm', 'aarch64-linux-gnu-gcc', 'Linux', 'aarch64'),
  windows: cross('windows', 'x86_64-w64-mingw32-gcc', 'Windows', 'AMD64'),
};

/** The programs that making a build takes. */
export function toolsOf({ compiler }) {
  return compiler ? ['cmake', compiler] : ['cmake'];
}

const programs = new Map();

/** The path of one of a build's programs; by default, of the `cairn` command. */
export function programOf({ folder, settings }, target = 'cairn_cli', name = target.replace('_cli', '')) {
  const key = join(folder, target);
  if (!programs.has(key)) programs.set(key, buildProgram({ folder, settings, target, name }));
  return programs.get(key);
}
