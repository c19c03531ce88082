// Some classes are exported for `instanceof` and for their types, and only the wrapper can make their objects.
import { CairnError } from './errors.js';

/** The first argument of such a constructor, which would otherwise take any number for an address. */
export const INTERNAL = Symbol('internal');

/** @param {Function} Class */
export function notConstructible({ name }) {
  return new CairnError('invalid-argument', `new ${name}: a ${name} comes from a world or from a create function`);
}
