// Where things are in the checkout.
import { join } from 'node:path';
import { ROOT } from '../../wasm/scripts/run.js';

export { ROOT };
export const BUILD = join(ROOT, 'build');
/** Where `npm test` builds natively, so that a test which builds there finds the engine compiled. */
export const RELEASE_BUILD = join(BUILD, 'release');
