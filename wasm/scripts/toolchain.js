// Finds Emscripten, or installs the pinned release in the user's cache folder.
//
// In order: a recent enough emcc on the PATH, one installed here before, conda-forge's through micromamba or conda,
// and the official emsdk.
import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { findProgram, IS_WINDOWS, run, TaskError } from './run.js';

const EMSCRIPTEN_VERSION = '4.0.9';
/** The Binaryen 117 that conda-forge's Emscripten brings fails at -O3, so this one lives in a prefix of its own. */
const BINARYEN_VERSION = '121';
const EMSDK_REPOSITORY = 'https://github.com/emscripten-core/emsdk.git';

/**
 * @typedef {object} Toolchain
 * @property {string} identity Changes when its output might.
 * @property {(args: string[], options?: import('./run.js').RunOptions) => Promise<string>} emcc
 * @property {(flags: string[], files: string[]) => Promise<string>} compile As emcc would, given both lists.
 */

function cacheFolder() {
  const { CAIRN_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (CAIRN_CACHE) return path.resolve(CAIRN_CACHE);
  if (XDG_CACHE_HOME) return path.join(XDG_CACHE_HOME, 'cairn');
  if (IS_WINDOWS && LOCALAPPDATA) return path.join(LOCALAPPDATA, 'cairn');
  return path.join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'cairn');
}

const CONDA_EMSCRIPTEN = path.join(cacheFolder(), `emscripten-${EMSCRIPTEN_VERSION}`);
const CONDA_BINARYEN = path.join(cacheFolder(), `binaryen-${BINARYEN_VERSION}`);
const EMSDK = path.join(cacheFolder(), `emsdk-${EMSCRIPTEN_VERSION}`);

/** @returns {Promise<Toolchain>} */
export async function findToolchain() {
  const found = (await fromPath()) ?? fromConda() ?? fromEmsdk();
  if (found) return found;

  console.log(`Installing Emscripten ${EMSCRIPTEN_VERSION} in ${cacheFolder()}. This happens once.`);
  mkdirSync(cacheFolder(), { recursive: true });
  const installed = (await installWithConda()) ?? (await installWithEmsdk());
  if (installed) return installed;
  throw new TaskError(
    `Emscripten could not be installed. Put emcc ${EMSCRIPTEN_VERSION} or a later 4.x on the PATH, ` +
      'or install micromamba, or git and Python 3, and try again.',
  );
}

/**
 * @param {string} program
 * @param {string} version
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {Toolchain}
 */
function toolchain(program, version, env) {
  /** @type {Toolchain['emcc']} */
  const emcc = (args, options = {}) => run(program, args, { ...options, env: { ...env, ...options.env } });
  /** @type {Map<string, Promise<string[]>>} */
  const commands = new Map();

  /**
   * Starting emcc takes longer than compiling most files, so it is asked once what it would run.
   * @param {string[]} flags
   */
  async function commandFor(flags) {
    const folder = await readSetting(program, 'LLVM_ROOT', env);
    const words = await emcc(['--cflags', ...flags], { capture: true, env: { EM_COMPILER_WRAPPER: '' } });
    const unquoted = Array.from(words.matchAll(/'([^']*)'|\S+/g), ([word, quoted]) => quoted ?? word);
    const wrapper = process.env.EM_COMPILER_WRAPPER;
    return [...(wrapper ? [wrapper] : []), path.join(folder, 'clang'), ...unquoted];
  }

  return {
    identity: `${program} ${version}`,
    emcc,
    async compile(flags, files) {
      const command = commands.get(flags.join()) ?? commandFor(flags);
      commands.set(flags.join(), command);
      const [clang, ...words] = await command;
      return run(clang, [...words, ...files], { env });
    },
  };
}

/**
 * @param {string} emcc
 * @param {string} name
 * @param {NodeJS.ProcessEnv} [env]
 */
async function readSetting(emcc, name, env) {
  const config = path.join(path.dirname(realpathSync(emcc)), `em-config${path.extname(emcc)}`);
  return (await run(config, [name], { capture: true, quiet: true, env })).trim();
}

async function fromPath() {
  const program = findProgram('emcc');
  if (!program) return null;
  const version = (await run(program, ['-dumpversion'], { capture: true, quiet: true }).catch(() => 'broken')).trim();
  const fault = await unsuitability(program, version);
  if (fault === null) return toolchain(program, version);
  console.log(`Passing over ${program}: ${fault}.`);
  return null;
}

/**
 * @param {string} program
 * @param {string} version
 */
async function unsuitability(program, version) {
  const isSameMajor = parseInt(version) === parseInt(EMSCRIPTEN_VERSION);
  if (!isSameMajor || version.localeCompare(EMSCRIPTEN_VERSION, 'en', { numeric: true }) < 0) {
    return `its version is ${version}, and the build needs ${EMSCRIPTEN_VERSION} or a later 4.x`;
  }
  const binaryen = await binaryenVersionOf(program).catch(() => 0);
  return binaryen < Number(BINARYEN_VERSION) ? `it has no Binaryen of version ${BINARYEN_VERSION} or later` : null;
}

/** @param {string} emcc */
async function binaryenVersionOf(emcc) {
  const root = await readSetting(emcc, 'BINARYEN_ROOT');
  const banner = await run(path.join(root, 'bin', 'wasm-opt'), ['--version'], { capture: true, quiet: true });
  return Number(/version (\d+)/.exec(banner)?.[1] ?? 0);
}

function fromConda() {
  const bin = path.join(CONDA_EMSCRIPTEN, 'bin');
  const emcc = path.join(bin, 'emcc');
  if (!existsSync(emcc) || !existsSync(path.join(CONDA_BINARYEN, 'bin', 'wasm-opt'))) return null;
  // The prefix has its own Python and Node. Only emcc sees them, so the tests run on the user's Node.
  const PATH = `${bin}${path.delimiter}${process.env.PATH}`;
  return toolchain(emcc, EMSCRIPTEN_VERSION, { PATH, EM_BINARYEN_ROOT: CONDA_BINARYEN });
}

async function installWithConda() {
  const conda = IS_WINDOWS ? undefined : ['micromamba', 'mamba', 'conda'].map(findProgram).find(Boolean);
  if (!conda) return null;
  const packages = [
    [CONDA_EMSCRIPTEN, `emscripten=${EMSCRIPTEN_VERSION}`],
    [CONDA_BINARYEN, `binaryen=${BINARYEN_VERSION}`],
  ];
  for (const [prefix, specification] of packages) {
    try {
      rmSync(prefix, { recursive: true, force: true });
      await run(conda, [
        'create',
        '--yes',
        '--prefix',
        prefix,
        '--override-channels',
        '-c',
        'conda-forge',
        specification,
      ]);
    } catch (error) {
      rmSync(prefix, { recursive: true, force: true });
      console.log(`${/** @type {Error} */ (error).message}; trying the emsdk instead.`);
      return null;
    }
  }
  return fromConda();
}

function fromEmsdk() {
  // Activation, the last step of an installation, writes the configuration.
  const config = path.join(EMSDK, '.emscripten');
  const emcc = path.join(EMSDK, 'upstream', 'emscripten', IS_WINDOWS ? 'emcc.bat' : 'emcc');
  return existsSync(config) ? toolchain(emcc, EMSCRIPTEN_VERSION, { EM_CONFIG: config }) : null;
}

async function installWithEmsdk() {
  const git = findProgram('git');
  if (!git) return null;
  const emsdk = path.join(EMSDK, IS_WINDOWS ? 'emsdk.bat' : 'emsdk');
  try {
    if (!existsSync(emsdk))
      await run(git, ['clone', '--depth=1', '--branch', EMSCRIPTEN_VERSION, EMSDK_REPOSITORY, EMSDK]);
    await run(emsdk, ['install', EMSCRIPTEN_VERSION]);
    await run(emsdk, ['activate', EMSCRIPTEN_VERSION], { capture: true });
  } catch (error) {
    console.log(`${/** @type {Error} */ (error).message}.`);
  }
  return fromEmsdk();
}
