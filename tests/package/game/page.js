// Lets a test play the game on the page, or in a Web Worker.
import { play } from './play.js';

function playInWorker(request) {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  worker.postMessage(request);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
    worker.onerror = ({ message }) => reject(new Error(`The game's worker failed: ${message}`));
  });
}

globalThis.play = ({ inWorker, ...request }) => (inWorker ? playInWorker(request) : play(request));
