// Where things are in the checkout.
import { join } from 'node:path';
import { ROOT } from '../../wasm/scripts/run.js';

export { ROOT };
export const BUILD = join(ROOT, 'build');
