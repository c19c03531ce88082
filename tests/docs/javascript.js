// What a block of JavaScript is, and what it names that does not exist.
import { Linter } from 'eslint';
import globals from 'globals';
import * as THREE from 'three';
import { isExported, JS_NAMES, JS_STRINGS, mayHave } from './names.js';

const linter = new Linter();

/** The methods of the language's classes and of Three.js's. */
const OTHERS = new Set(
  [Array, String, Number, Map, Set, Promise, EventTarget, MessagePort, Response, ...Object.values(THREE)].flatMap(
    (type) => Object.getOwnPropertyNames(type?.prototype ?? {}),
  ),
);
OTHERS.add('render'); // which a renderer gives itself as it is made

/**
 * @param {string} code
 * @returns {{ faults: string[], isComplete: boolean }} A complete program starts the engine, and declares all that it
 *   uses. One for the browser must be given as a page.
 */
export function inspect(code) {
  const found = { faults: [], free: [], foreign: new Set(), starts: false };
  const rule = { create: (context) => visitorFor(context, found) };
  const config = { plugins: { docs: { rules: { names: rule } } }, rules: { 'docs/names': 'error' } };
  const syntaxErrors = linter.verify(code, config).map(({ line, message }) => `line ${line}: ${message}`);

  const isComplete = found.starts && found.free.every((name) => name in globals.nodeBuiltin || name in globals.browser);
  return { faults: [...syntaxErrors, ...found.faults], isComplete };
}

function visitorFor({ sourceCode }, found) {
  const isOutside = (name) => name === 'THREE' || name in globalThis || found.foreign.has(name);

  function checkOptions(node) {
    if (node.type !== 'ObjectExpression') return;
    for (const { key, value } of node.properties.filter(({ key }) => key?.name)) {
      if (!JS_NAMES.has(key.name)) found.faults.push(`there is no option ${key.name}`);
      if (key.name === 'type') checkString(value);
      if (key.name !== 'userData') checkOptions(value);
    }
  }

  function checkString({ value }) {
    if (typeof value === 'string' && !JS_STRINGS.has(value)) found.faults.push(`nothing takes '${value}'`);
  }

  return {
    Program() {
      found.free = sourceCode.scopeManager.globalScope.through.map(({ identifier }) => identifier.name);
    },

    ImportDeclaration({ source, specifiers }) {
      for (const { imported, local } of specifiers) {
        if (!source.value.startsWith('cairn-physics')) found.foreign.add(local.name);
        else if (imported && !isExported(imported.name, source.value)) {
          found.faults.push(`${source.value} does not export ${imported.name}`);
        }
      }
    },

    'CallExpression, NewExpression'({ callee, arguments: values }) {
      const [variable, name] = callee.property ? [callee.object.name, callee.property.name] : [undefined, callee.name];
      if (isOutside(variable ?? name)) return;
      if (!variable && name === 'init') found.starts = true;
      if (callee.property && (!mayHave(variable, name) || !(JS_NAMES.has(name) || OTHERS.has(name)))) {
        found.faults.push(`there is no method ${variable ? `${variable}.` : ''}${name}`);
      }
      if (name === 'on') checkString(values[0]);
      if (JS_NAMES.has(name) && !OTHERS.has(name)) values.forEach(checkOptions);
    },
  };
}
