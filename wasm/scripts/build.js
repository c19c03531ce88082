// Builds dist/: the wrapper and its C interface, each variant's wasm with its glue, the `cairn` command, and the
// type declarations.
//
// The glue for the web serves Node too, except to start threads. So the threaded variant is linked again for Node. Both
// links give the same wasm, so the second is needed only when the glue changes, which an edit inside the engine leaves
// alone. The variants and the command share the object of every file that has nothing to do with threads.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import path from 'node:path';
import { bundleStep } from './bundle.js';
import { isStale, perform, publish, readBytes, readText, WORK_FOLDER } from './cache.js';
import { FUNCTION_TABLE, INTERFACE_MODULE, interfaceStep } from './interface.js';
import { optimizationOf } from './optimization.js';
import { inParallel, listFiles, ROOT, runTool, TaskError } from './run.js';
import { findToolchain } from './toolchain.js';

/** @import { Step } from './cache.js' */
/** @import { Toolchain } from './toolchain.js' */

/** @typedef {{ name: string, hasThreads: boolean, flags: string[], linkFlags: string[] }} Variant */

const COMMON_FLAGS = ['-msimd128', '-Wno-version-check'];

const COMPILE_FLAGS = [
  ...['-std=c17', '-ffp-contract=off', '-fno-math-errno', '-DNDEBUG', '-Wall', '-Wextra'],
  ...['-Iengine/include', '-Iengine/src'],
  // A refusal starts with the C function's name, which the wrapper replaces with its own and the command drops.
  '-D__func__="cairn"',
];

/** Or a fresh toolchain would first spend a minute compiling the libraries for C++, graphics and sound. */
const ONLY_THE_C_LIBRARY = ['-sDEFAULT_TO_CXX=0', '-sAUTO_NATIVE_LIBRARIES=0'];

/** Linking at -Oz would slow a step by a fiftieth, for a file that is no smaller once compressed. */
const LINK_FLAGS = [
  ...['-O3', '--no-entry', '-sMODULARIZE', '-sEXPORT_ES6', '-sFILESYSTEM=0', '-sDYNAMIC_EXECUTION=0'],
  ...['-sALLOW_MEMORY_GROWTH', '-sSTACK_SIZE=1MB', '-sMALLOC=emmalloc'],
  ...['-sALLOW_TABLE_GROWTH', '-sEXPORTED_RUNTIME_METHODS=addFunction,wasmMemory,wasmTable'],
  '-sEXPORTED_FUNCTIONS=_cairn_js_functions',
];

/** The command is a program of its own, with Node's files, so that none of it is in what games download. */
const COMMAND = 'command';
const COMMAND_LINK_FLAGS = [
  ...['-O1', '-msimd128', '-Wno-version-check', '-sENVIRONMENT=node', '-sMODULARIZE', '-sEXPORT_ES6', '-sNODERAWFS'],
  ...['-sEXIT_RUNTIME', '-sALLOW_MEMORY_GROWTH', '-sMAXIMUM_MEMORY=4GB', '-sSTACK_SIZE=1MB'],
];

const THIS_SCRIPT = 'wasm/scripts/build.js';
const WORKER_PREAMBLE = `${WORK_FOLDER}/worker-preamble.js`;

/** @type {Variant} */
const SINGLE = {
  name: 'single',
  hasThreads: false,
  flags: [],
  linkFlags: ['-sINCOMING_MODULE_JS_API=instantiateWasm'],
};

/** @type {Variant} */
const THREADS = {
  name: 'threads',
  hasThreads: true,
  flags: ['-pthread'],
  linkFlags: [
    ...['-Wno-pthreads-mem-growth', '-sPTHREAD_POOL_SIZE=Module.poolSize', '-sDEFAULT_PTHREAD_STACK_SIZE=1MB'],
    ...['-sINCOMING_MODULE_JS_API=instantiateWasm,mainScriptUrlOrBlob,wasmMemory', '--pre-js', WORKER_PREAMBLE],
  ],
};

const VARIANTS = [SINGLE, THREADS];

/** Types for glue are the loader's business, and checking it would be slow and fruitless. */
const GLUE_TYPES = 'export default function createGlue(settings: object): Promise<any>;\n';
const INLINE_TYPES = `${GLUE_TYPES}export const wasmBase64: string;\nexport const glueText: string;\n`;

/** Brings dist/engine.js and the types of the glue up to date, which is all that the type checker needs. */
export async function buildInterface() {
  const toolchain = await findToolchain();
  await performAll('Reading the C interface', [interfaceStep(toolchain)]);
  for (const { name, hasThreads } of VARIANTS) {
    for (const host of hasThreads ? ['node', 'web'] : ['web']) publish(`dist/${name}.${host}.d.ts`, GLUE_TYPES);
    publish(`dist/${name}.inline.d.ts`, INLINE_TYPES);
  }
  publish(`dist/${COMMAND}.d.ts`, GLUE_TYPES);
  return toolchain;
}

/** @param {string[]} names Of the variants to build and of the command, or none for all and the declarations. */
export async function build(names = []) {
  const variants = names.length === 0 ? VARIANTS : names.filter((name) => name !== COMMAND).map(variantNamed);
  const toolchain = await buildInterface();
  await performAll('Bundling the wrapper', [bundleStep()]);
  const engineSources = listFiles('engine/src', /^engine\/src\/[^/]+\/[^/]+\.c$/);
  const sources = [FUNCTION_TABLE, ...engineSources, ...listFiles('wasm/shims', /\.c$/)];

  // The loader hands the glue its Worker constructor, so as to watch the workers start.
  publish(WORKER_PREAMBLE, "var Worker = Module['createWorker'];\n");

  const compiles = sources.map((source) => compileStep(toolchain, SINGLE, source));
  await performAll('Compiling', compiles);
  if (variants.includes(THREADS)) {
    const recompiles = sources.filter(dependsOnThreads).map((source) => compileStep(toolchain, THREADS, source));
    await performAll('Compiling for threads', recompiles);
  }
  const links = variants.map((variant) => webStep(toolchain, variant, sources));
  await performAll('Linking', links);
  const nodeLinks = variants.filter(({ hasThreads }) => hasThreads).map((each) => nodeStep(toolchain, each, sources));
  await performAll('Linking for Node', nodeLinks);
  await performAll('Inlining', variants.map(inlineStep));
  if (names.length === 0 || names.includes(COMMAND)) await buildCommand(toolchain, engineSources);
  if (names.length === 0) await performAll('Writing the type declarations', [declarationsStep()]);
}

/**
 * @param {Toolchain} toolchain
 * @param {string[]} engineSources
 */
async function buildCommand(toolchain, engineSources) {
  const sources = [...engineSources, ...listFiles('engine/cli', /\.c$/)];
  const compiles = sources.map((source) => compileStep(toolchain, SINGLE, source));
  await performAll('Compiling the command', compiles);
  const objects = sources.map((source) => objectOf(SINGLE, source));
  await performAll('Linking the command', [commandStep(toolchain, objects)]);
}

/**
 * @param {Toolchain} toolchain
 * @param {string[]} objects
 * @returns {Step}
 */
function commandStep(toolchain, objects) {
  return {
    outputs: [`dist/${COMMAND}.wasm`, `dist/${COMMAND}.js`],
    recipe: toolchain.identity,
    inputs: [...objects, THIS_SCRIPT],
    async make() {
      const { glue, wasm } = await linkObjects(toolchain, COMMAND, COMMAND_LINK_FLAGS, objects);
      publish(`dist/${COMMAND}.wasm`, wasm);
      publish(`dist/${COMMAND}.js`, glue);
    },
  };
}

/** @param {string} name */
function variantNamed(name) {
  const variant = VARIANTS.find((each) => each.name === name);
  if (variant) return variant;
  throw new TaskError(
    `There is no build called '${name}'; choose from ${[...VARIANTS.map((each) => each.name), COMMAND].join(', ')}.`,
  );
}

/**
 * @param {string} title
 * @param {Step[]} steps
 */
async function performAll(title, steps) {
  const stale = steps.filter(isStale);
  let startedCount = 0;
  await inParallel(stale, (step) => {
    console.log(`${title} ${++startedCount}/${stale.length}: ${step.outputs[0]}`);
    return perform(step);
  });
}

/**
 * @param {Variant} variant
 * @param {string} source
 */
function objectOf(variant, source) {
  return `${WORK_FOLDER}/${variant.name}/${source.replace('engine/src/', '').replace(/\.c$/, '.o')}`;
}

/**
 * Whether -pthread would change a file's object, as told by the one that was compiled without. The compiler marks an
 * object as unfit for shared memory if it has atomics or thread-local variables, and the linker holds us to that. Only
 * the thread layer asks the preprocessor about threads.
 * @param {string} source
 */
function dependsOnThreads(source) {
  const object = objectOf(SINGLE, source);
  return readBytes(object).includes('shared-mem') || readText(`${object}.d`).includes('base/thread.h');
}

/**
 * @param {Variant} variant
 * @param {string[]} sources
 */
function objectsToLink(variant, sources) {
  return sources.map((source) => objectOf(dependsOnThreads(source) ? variant : SINGLE, source));
}

/**
 * @param {Toolchain} toolchain
 * @param {Variant} variant
 * @param {string} source
 * @returns {Step}
 */
function compileStep(toolchain, variant, source) {
  const object = objectOf(variant, source);
  const flags = [...COMMON_FLAGS, ...COMPILE_FLAGS, ...optimizationOf(source), ...variant.flags];
  return {
    outputs: [object],
    recipe: [toolchain.identity, flags],
    inputs: [source],
    async make() {
      mkdirSync(path.dirname(path.join(ROOT, object)), { recursive: true });
      await toolchain.compile(flags, ['-MMD', '-MF', `${object}.d`, '-c', source, '-o', object]);
      return readText(`${object}.d`)
        .match(/(?:\\ |\S)+\.\w+(?=\s|$)/g)
        ?.map((file) => file.replaceAll('\\ ', ' '));
    },
  };
}

/**
 * @param {Toolchain} toolchain
 * @param {Variant} variant
 * @param {string[]} sources
 * @param {'node' | 'web'} host
 */
function link(toolchain, variant, sources, host) {
  const environment = `-sENVIRONMENT=${host === 'node' ? 'node' : 'web,worker'}`;
  const flags = [...COMMON_FLAGS, ...LINK_FLAGS, ...variant.flags, ...variant.linkFlags, environment];
  const objects = objectsToLink(variant, sources);
  return linkObjects(toolchain, `${variant.name}.${host}`, flags, objects);
}

/**
 * @param {Toolchain} toolchain
 * @param {string} stem Of the files, which the glue mentions.
 * @param {string[]} flags
 * @param {string[]} objects
 */
async function linkObjects(toolchain, stem, flags, objects) {
  const folder = mkdtempSync(path.join(ROOT, WORK_FOLDER, 'link-'));
  try {
    // In a file, since Windows limits the length of a command.
    const list = path.join(folder, 'arguments.txt');
    publish(list, objects.join('\n'));
    const output = path.join(folder, stem);
    await toolchain.emcc([...flags, ...ONLY_THE_C_LIBRARY, `@${list}`, '-o', `${output}.js`]);
    return { glue: readText(`${output}.js`), wasm: readBytes(`${output}.wasm`) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * @param {Toolchain} toolchain
 * @param {Variant} variant
 * @param {string[]} sources
 * @returns {Step}
 */
function webStep(toolchain, variant, sources) {
  const stem = `dist/${variant.name}`;
  return {
    outputs: [`${stem}.wasm`, `${stem}.web.js`],
    recipe: toolchain.identity,
    inputs: [...objectsToLink(variant, sources), THIS_SCRIPT],
    async make() {
      const { glue, wasm } = await link(toolchain, variant, sources, 'web');
      publish(`${stem}.wasm`, wasm);
      // The loader supplies the wasm and the workers' script, so bundlers must not go looking for them.
      publish(`${stem}.web.js`, glue.replaceAll('import.meta.url', 'globalThis.location?.href'));
    },
  };
}

/**
 * @param {Toolchain} toolchain
 * @param {Variant} variant
 * @param {string[]} sources
 * @returns {Step}
 */
function nodeStep(toolchain, variant, sources) {
  const stem = `dist/${variant.name}`;
  return {
    outputs: [`${stem}.node.js`],
    recipe: toolchain.identity,
    inputs: [`${stem}.web.js`, THIS_SCRIPT],
    async make() {
      const { glue, wasm } = await link(toolchain, variant, sources, 'node');
      if (!wasm.equals(readBytes(`${stem}.wasm`))) {
        throw new TaskError(`The links for Node and for the web disagree on ${stem}.wasm. Was another build running?`);
      }
      // A global Worker would make other libraries take Node for a browser.
      publish(`${stem}.node.js`, glue.replace(/global(This)?\.Worker=worker_threads\.Worker/, 'void 0'));
    },
  };
}

/**
 * The web glue, with the wasm and the workers' script as strings beside it.
 * @param {Variant} variant
 * @returns {Step}
 */
function inlineStep({ name, hasThreads }) {
  const stem = `dist/${name}`;
  return {
    outputs: [`${stem}.inline.js`],
    recipe: null,
    inputs: [`${stem}.web.js`, `${stem}.wasm`, THIS_SCRIPT],
    async make() {
      const glue = readText(`${stem}.web.js`);
      const lines = [glue, `export const wasmBase64 = '${readBytes(`${stem}.wasm`).toString('base64')}';`];
      if (hasThreads) lines.push(`export const glueText = ${JSON.stringify(glue)};`);
      publish(`${stem}.inline.js`, `${lines.join('\n')}\n`);
    },
  };
}

/** @returns {Step} */
function declarationsStep() {
  const project = 'wasm/tsconfig.json';
  return {
    outputs: ['web', 'geometry-web', '2d-web', 'three-web'].map((entry) => `dist/types/wasm/src/${entry}.d.ts`),
    recipe: null,
    inputs: [...listFiles('wasm/src', /\.js$/), INTERFACE_MODULE, project],
    async make() {
      await runTool('typescript', ['--project', project], 'tsc');
    },
  };
}
