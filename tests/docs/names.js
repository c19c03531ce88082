// The names that Cairn has, from the lists that `npm run surface` holds to the source.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/paths.js';

const [C, JS] = ['c', 'javascript'].map((name) => readFileSync(join(ROOT, `tools/surface/${name}.txt`), 'utf8'));

const capture = (text, pattern) => new Set(Array.from(text.matchAll(pattern), (match) => match.slice(1).join(' ')));

/** The classes that the manual's variables are named for. */
const CLASSES = {
  world: 'World',
  body: 'Body',
  shape: 'Shape',
  joint: '\\w*Joint',
  character: 'Character',
  vehicle: 'Vehicle',
  ragdoll: 'Ragdoll',
  cloth: 'SoftBody',
  sync: 'SceneSync',
};

const MEMBERS = new Map(
  Object.entries(CLASSES).map(([variable, type]) => [
    variable,
    capture(JS, new RegExp(`^(?:\\w+\\.)?${type}\\.(\\w+)`, 'gm')),
  ]),
);
const EXPORTS = capture(JS, /^import \{ (\w+) \} from '(.*?)'/gm);

export const C_NAMES = capture(C, /\b(cairn_\w+|CAIRN_\w+)/g);
/** Of every export, method, option and field. */
export const JS_NAMES = capture(JS, /(?:\.|import \{ )(\w+)/g);
/** Such as `'dynamic'`, without the quotes. */
export const JS_STRINGS = capture(JS, /(?:'|^\w+Events\.)(\w+)[':]/gm);

export function isExported(name, entryPoint) {
  return EXPORTS.has(`${name} ${entryPoint}`);
}

/** False only if the variable is named for a class that lacks the member. */
export function mayHave(variable, member) {
  return MEMBERS.get(variable)?.has(member) ?? true;
}
