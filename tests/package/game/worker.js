// The game in a Web Worker.
import { play } from './play.js';

self.onmessage = async ({ data }) => self.postMessage(await play(data).catch(({ stack }) => ({ error: stack })));
