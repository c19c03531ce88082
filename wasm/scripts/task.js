// The npm scripts. Each sets up whatever it needs, so any of them works on a fresh clone.
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { build, buildInterface } from './build.js';
import { readText } from './cache.js';
import { findProgram, generatorSetting, listFiles, ROOT, run, runTool, TaskError } from './run.js';
import { runTestFiles } from './test-files.js';

const NATIVE_FOLDER = 'build/release';
const TARGET_MATRIX = 'tests/targets/matrix.test.js';
const C_FOLDERS = ['engine', 'native-tests', 'wasm', 'bench', 'examples'];
const JS_FILES = '**/*.{js,jsx,mjs}';

/** @type {Record<string, (args: string[]) => Promise<unknown>>} */
const TASKS = {
  build,

  async start(args) {
    await build();
    await runTool('vite', ['--config', 'web/vite.config.js', ...args]);
  },

  async site() {
    await build();
    await runTool('vite', ['build', '--config', 'web/vite.config.js']);
  },

  async test(args) {
    if (args.length > 0) throw new TaskError('npm test takes no arguments. Run one file with node --test FILE.');
    const files = listFiles('tests', /\.test\.js$/).filter((file) => file !== TARGET_MATRIX);
    // At once, since linking wasm leaves cores idle. Neither is left running if the other fails.
    const builds = [build(), buildNatively()];
    await Promise.allSettled(builds);
    await Promise.all(builds);
    await runAll([
      () => run('ctest', ['--test-dir', NATIVE_FOLDER, '-C', 'Release', '--output-on-failure', '--parallel', jobs()]),
      () => runTestFiles(files),
    ]);
  },

  async targets(args) {
    await build();
    await run(process.execPath, ['--test-reporter=spec', TARGET_MATRIX, ...args]);
  },

  async git(args) {
    if (args.includes('--reuse-build')) await build();
    await run(process.execPath, ['--test-reporter=spec', 'tests/package/git-install.js', ...args]);
  },

  async golden() {
    await build();
    await run(process.execPath, ['tests/golden/regenerate.js']);
  },

  async bench(args) {
    await build();
    await run(process.execPath, ['bench/main.js', ...args]);
  },

  async surface(args) {
    await prepareTools();
    await run(process.execPath, ['tools/surface/main.js', ...args]);
  },

  async reference(args) {
    await prepareTools();
    await run(process.execPath, ['tools/reference/main.js', ...args]);
  },

  async coverage(args) {
    await prepareTools();
    await run(process.execPath, ['tools/coverage/main.js', ...args]);
  },

  async lint() {
    await prepareTools();
    await runAll([
      () => runTool('eslint', ['--max-warnings=0']),
      () => runTool('prettier', ['--check', JS_FILES]),
      () => runTool('typescript', ['--project', 'tsconfig.json'], 'tsc'),
      () => runTool('typescript', ['--project', 'tools/tsconfig.json'], 'tsc'),
    ]);
  },

  async format() {
    await runTool('prettier', ['--write', '--log-level=warn', JS_FILES]);
    const files = C_FOLDERS.flatMap((folder) => listFiles(folder, /\.(c|h|cpp)$/));
    await run(requireProgram('clang-format', 'to format C'), ['-i', ...files]);
  },
};

function jobs() {
  return String(availableParallelism());
}

/**
 * @param {string} name
 * @param {string} purpose
 */
function requireProgram(name, purpose) {
  const program = findProgram(name);
  if (!program) throw new TaskError(`${name} is needed ${purpose}. Install it, and put it on the PATH.`);
  return program;
}

/**
 * Runs every check, so that one's failure does not hide another's.
 * @param {(() => Promise<unknown>)[]} checks
 */
async function runAll(checks) {
  /** @type {string[]} */
  const failures = [];
  for (const check of checks) await check().catch((error) => failures.push(error.message));
  if (failures.length > 0) throw new TaskError(failures.join('\n'));
}

/** Not by the preset, whose warnings are errors: a newer compiler's warning should not keep a user from the tests. */
async function buildNatively() {
  const cmake = requireProgram('cmake', 'for the native tests');
  await run(cmake, ['-S', '.', '-B', NATIVE_FOLDER, '-DCMAKE_BUILD_TYPE=Release'], { env: generatorSetting() });
  await run(cmake, ['--build', NATIVE_FOLDER, '--config', 'Release', '--parallel', jobs()]);
}

/** What is in tools/ has packages of its own, and reads the wrapper, which imports the C interface. */
async function prepareTools() {
  await installPackages('tools');
  await buildInterface();
}

/** @param {string} project */
function arePackagesInstalled(project) {
  const { packages } = JSON.parse(readText(`${project}/package-lock.json`));
  return Object.entries(packages).every(([folder, { version, optional }]) => {
    const manifest = path.join(ROOT, project, folder, 'package.json');
    if (folder === '' || optional) return true;
    return existsSync(manifest) && JSON.parse(readText(manifest)).version === version;
  });
}

async function installPackages(project = '.') {
  if (arePackagesInstalled(project)) return;
  console.log('Installing the npm packages.');
  // Without --ignore-scripts, npm would come back here through the postprepare script.
  await run(requireProgram('npm', 'to install packages'), [
    'ci',
    `--prefix=${project}`,
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ]);
}

const [name, ...args] = process.argv.slice(2);
try {
  if (!Object.hasOwn(TASKS, name)) throw new TaskError(`Usage: task.js ${Object.keys(TASKS).join(' | ')}`);
  await installPackages();
  await TASKS[name](args);
} catch (error) {
  if (!(error instanceof TaskError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
