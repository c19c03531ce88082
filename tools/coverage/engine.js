// Runs the native tests under Clang's source-based coverage, which stays exact in an optimised build.
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { generatorSetting, ROOT, run } from '../../wasm/scripts/run.js';

const FOLDER = path.join(ROOT, 'build/coverage/engine');
const PROFILES = path.join(FOLDER, 'profiles');
const TESTS = path.join(FOLDER, 'native-tests');
const FLAGS = '-O1 -DNDEBUG -fprofile-instr-generate -fcoverage-mapping';

export async function measureEngine() {
  const jobs = String(availableParallelism());
  const settings = ['-DCMAKE_C_COMPILER=clang', '-DCMAKE_BUILD_TYPE=None', `-DCMAKE_C_FLAGS=${FLAGS}`];
  await run('cmake', ['-S', '.', '-B', FOLDER, ...settings], { env: generatorSetting() });
  await run('cmake', ['--build', FOLDER, '--parallel', jobs]);

  rmSync(PROFILES, { recursive: true, force: true });
  // A file to each process, since two programs of one size can share the signature that %m stands for.
  const env = { LLVM_PROFILE_FILE: path.join(PROFILES, '%p-%m.profraw') };
  await run('ctest', ['--test-dir', FOLDER, '--output-on-failure', '--parallel', jobs], { env });

  const merged = path.join(FOLDER, 'merged.profdata');
  const profiles = readdirSync(PROFILES).map((name) => path.join(PROFILES, name));
  await run('llvm-profdata', ['merge', '-sparse', '-o', merged, ...profiles]);
  // llvm-cov cannot read a library, so it is given every program that was linked with it.
  const [first, ...others] = readdirSync(TESTS)
    .filter((name) => name.endsWith('_test'))
    .map((name) => path.join(TESTS, name));
  const programs = [first, ...others.map((program) => `-object=${program}`)];
  const request = ['export', '-format=lcov', '-skip-functions', `-instr-profile=${merged}`, ...programs];
  const lcovFile = path.join(FOLDER, 'lcov.info');
  writeFileSync(lcovFile, execFileSync('llvm-cov', request, { cwd: ROOT, maxBuffer: Infinity }));
  return lcovFile;
}
