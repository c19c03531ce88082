// Writes dist/engine.js, the C interface as JavaScript sees it: constants, struct offsets and typed functions.
//
// Nothing here is typed twice. Names come from the compiler's syntax tree of the headers, and values from compiling a
// table of sizeof and offsetof expressions for wasm32.
//
// The wasm exports no function by name. It holds a table of those that the wrapper calls, written here too, and the
// wrapper binds them by their places in it. So their hundreds of names, and the other functions, are never downloaded.
import { publish, readText, WORK_FOLDER } from './cache.js';
import { listFiles, TaskError } from './run.js';

/** @import { Toolchain } from './toolchain.js' */

/** @typedef {{ kind: string, name?: string, type: { qualType: string }, storageClass?: string, inner?: Node[] }} Node */
/** @typedef {{ name: string, type: string }} Member A field or a parameter. */
/** @typedef {{ name: string, fields: Member[] }} Struct */
/** @typedef {{ name: string, result: string, parameters: Member[] }} Signature */

export const INTERFACE_MODULE = 'dist/engine.js';
export const FUNCTION_TABLE = `${WORK_FOLDER}/functions.c`;

const TOP_HEADER = 'wasm/shims/shims.h';
const PROBE = `${WORK_FOLDER}/layout.c`;
const FLAGS = ['-std=c17', '-Iengine/include', '-I.', '-Wno-version-check'];
const WIDE_TYPES = new Set(['uint64_t', 'int64_t', 'cairn_key']);
const SCALAR_TYPES = new Set(['int', 'uint32_t', 'uint64_t', 'float']);

/** @type {Signature[]} */
const LIBRARY_FUNCTIONS = [
  { name: 'malloc', result: 'void *', parameters: [{ name: 'size', type: 'size_t' }] },
  { name: 'free', result: 'void', parameters: [{ name: 'block', type: 'void *' }] },
];

/**
 * @param {Toolchain} toolchain
 * @returns {import('./cache.js').Step}
 */
export function interfaceStep(toolchain) {
  const headers = [...listFiles('engine/include', /\.h$/), TOP_HEADER];
  const calledNames = namesInWrapper();
  return {
    outputs: [INTERFACE_MODULE, FUNCTION_TABLE],
    recipe: [toolchain.identity, [...calledNames]],
    inputs: [...headers, 'wasm/scripts/interface.js'],
    async make() {
      const { structs, enumerators, functions } = await readDeclarations(toolchain);
      const constants = [...enumerators, ...headers.flatMap(numericMacrosOf)];
      const values = await evaluate(toolchain, [...constants, ...structs.flatMap(layoutExpressionsOf)]);
      const signatures = [...LIBRARY_FUNCTIONS, ...functions];
      const bound = signatures.map(({ name }) => name).filter((name) => calledNames.has(name));
      const sections = [
        `// Generated from the C headers by wasm/scripts/interface.js.`,
        constants.map((name) => `export const ${name} = ${values.get(name)};`).join('\n'),
        ...structs.map((struct) => describeStruct(struct, values)),
        describeFunctions(signatures, structs),
        describeBinding(bound),
      ];
      publish(INTERFACE_MODULE, `${sections.join('\n\n')}\n`);
      publish(FUNCTION_TABLE, describeTable(bound));
    },
  };
}

/** Whatever the wrapper takes from dist/engine.js, which it always imports as `c`. */
function namesInWrapper() {
  const source = listFiles('wasm/src', /\.js$/).map(readText).join('\n');
  return new Set(Array.from(source.matchAll(/\bc\.(\w+)/g), (match) => match[1]).sort());
}

/** @param {Toolchain} toolchain */
async function readDeclarations(toolchain) {
  const args = [...FLAGS, '-fsyntax-only', '-Xclang', '-ast-dump=json', '-xc', TOP_HEADER];
  // ccache does not see which headers a syntax dump read, and would give an old one.
  const options = { capture: true, env: { CCACHE_DISABLE: '1' } };
  /** @type {Node[]} */
  const nodes = JSON.parse(await toolchain.emcc([...args, '-Wno-pragma-once-outside-header'], options)).inner;
  const ours = nodes.filter(({ name }) => name?.startsWith('cairn_'));
  return {
    structs: ours.filter(({ kind, inner }) => kind === 'RecordDecl' && inner).map(structOf),
    functions: ours.filter((node) => node.kind === 'FunctionDecl' && node.storageClass !== 'static').map(signatureOf),
    enumerators: nodes
      .flatMap((node) => membersOf(node, 'EnumConstantDecl'))
      .map(({ name }) => name)
      .filter((name) => name.startsWith('CAIRN_')),
  };
}

/**
 * @param {Node} node
 * @param {string} kind
 * @returns {Member[]}
 */
function membersOf(node, kind) {
  const members = (node.inner ?? []).filter((child) => child.kind === kind && child.name);
  return members.map(({ name = '', type }) => ({ name, type: type.qualType }));
}

/**
 * @param {Node} node
 * @returns {Member[]} With those of its anonymous unions.
 */
function fieldsOf(node) {
  const nested = (node.inner ?? []).filter(({ kind, name }) => kind === 'RecordDecl' && !name);
  return [...membersOf(node, 'FieldDecl'), ...nested.flatMap(fieldsOf)];
}

/** @param {Node} node */
function structOf(node) {
  return { name: node.name ?? '', fields: fieldsOf(node) };
}

/** @param {Node} node */
function signatureOf(node) {
  const result = node.type.qualType.split('(')[0].trim();
  return { name: node.name ?? '', result, parameters: membersOf(node, 'ParmVarDecl') };
}

/** @param {string} header */
function numericMacrosOf(header) {
  return Array.from(readText(header).matchAll(/^#define (CAIRN_\w+) +[(\d]/gm), (match) => match[1]);
}

/** @param {Struct} struct */
function layoutExpressionsOf({ name, fields }) {
  return [`sizeof(${name})`, ...fields.map((field) => `offsetof(${name}, ${field.name})`)];
}

/**
 * Has the compiler work out constant expressions, and reads them from its assembly, so that nothing need be linked.
 * @param {Toolchain} toolchain
 * @param {string[]} expressions
 */
async function evaluate(toolchain, expressions) {
  publish(PROBE, `#include "${TOP_HEADER}"\nconst double values[] = {\n${expressions.join(',\n')}\n};\n`);
  const assembly = await toolchain.emcc([...FLAGS, '-S', PROBE, '-o', '-'], { capture: true });
  const words = Array.from(assembly.matchAll(/^\s*\.int64\s+(\w+)/gm), (match) => BigInt(match[1]));
  if (words.length !== expressions.length) {
    throw new TaskError(
      `Expected ${expressions.length} values in the assembly of ${PROBE}, and found ${words.length}.`,
    );
  }
  const values = new Float64Array(BigUint64Array.from(words).buffer);
  return new Map(expressions.map((expression, index) => [expression, values[index]]));
}

/** @param {string} name */
function camelCase(name) {
  return name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
}

/**
 * `cairn_body_def` becomes `BODY_DEF`, its offsets by field. A struct of plain numbers also lists their types.
 * @param {Struct} struct
 * @param {Map<string, number>} values
 */
function describeStruct(struct, values) {
  const constant = struct.name.replace('cairn_', '').toUpperCase();
  const keys = ['sizeof', ...struct.fields.map(({ name }) => camelCase(name))];
  const offsets = layoutExpressionsOf(struct).map((expression, index) => `${keys[index]}: ${values.get(expression)}`);
  const lines = [`export const ${constant} = { ${offsets.join(', ')} };`];
  if (struct.fields.every(({ type }) => SCALAR_TYPES.has(type))) {
    // A list, since one { x, y, z } that held strings would make V8 box the numbers of every other.
    lines.push(`export const ${constant}_TYPES = ${JSON.stringify(struct.fields.map(({ type }) => type))};`);
  }
  return lines.join('\n');
}

/**
 * Under the wasm C ABI a struct of more than one field goes by address, and comes back through a first parameter.
 * @param {Signature[]} functions
 * @param {Struct[]} structs
 */
function describeFunctions(functions, structs) {
  const byAddress = new Set(structs.filter(({ fields }) => fields.length > 1).map(({ name }) => name));
  /** @param {string} type */
  const typeOf = (type) => (WIDE_TYPES.has(type) ? 'bigint' : 'number');

  const declarations = functions.map(({ name, result, parameters }) => {
    const list = parameters.map((parameter) => `${camelCase(parameter.name)}: ${typeOf(parameter.type)}`);
    if (byAddress.has(result)) list.unshift('resultAddress: number');
    const returned = result === 'void' || byAddress.has(result) ? 'void' : typeOf(result);
    return `/** @type {(${list.join(', ')}) => ${returned}} */\nexport let ${name};`;
  });
  return declarations.join('\n');
}

/** @param {string[]} names */
function describeBinding(names) {
  return `export const FUNCTION_COUNT = ${names.length};

/** @param {any[]} functions In the order of cairn_js_functions(). */
export function bind(functions) {
  [${names.join(', ')}] = functions;
}`;
}

/** @param {string[]} names */
function describeTable(names) {
  return `#include "../../${TOP_HEADER}"
#include <stdlib.h>
const void *cairn_js_functions(void) {
    static const void *const functions[] = {${names.join(', ')}};
    return functions;
}
`;
}
