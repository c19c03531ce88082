// What a game downloads to run the engine on one thread: the file-based entry with every export kept, bundled and
// minified by Vite as a game would be, and each file compressed with brotli.
import path from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import { build } from 'vite';
import { ROOT } from './run.js';

/** @import { Rolldown } from 'vite' */

export const DOWNLOAD_LIMIT = 250_000; // bytes

/** @returns {Promise<{ wasm: number, js: number, total: number }>} Compressed bytes, for the build in dist/. */
export async function measureDownload() {
  const files = (await bundle()).filter(({ fileName }) => !fileName.includes('threads'));
  const wasm = await compressedSize(files.filter(({ fileName }) => fileName.endsWith('.wasm')));
  const js = await compressedSize(files.filter(({ fileName }) => !fileName.endsWith('.wasm')));
  return { wasm, js, total: wasm + js };
}

async function bundle() {
  const input = path.join(ROOT, 'dist/wrapper/files.js');
  const { output } = /** @type {Rolldown.RolldownOutput} */ (
    await build({
      root: ROOT,
      configFile: false,
      logLevel: 'error',
      build: { write: false, rolldownOptions: { input, preserveEntrySignatures: 'strict' } },
    })
  );
  return output;
}

/** @param {(Rolldown.OutputChunk | Rolldown.OutputAsset)[]} files */
async function compressedSize(files) {
  const contents = files.map((file) => (file.type === 'chunk' ? file.code : file.source));
  const compressed = await Promise.all(contents.map((content) => promisify(brotliCompress)(content)));
  return compressed.reduce((sum, { length }) => sum + length, 0);
}
