// Files in and out of the page. Their names and their bytes are a visitor's, and are not trusted.
import { create } from '../dom.js';

/** @typedef {{ name: string, kind: 'save' | 'recording', bytes: Uint8Array }} CairnFile */

/** @type {[string, CairnFile['kind']][]} by the first bytes */
const KINDS = [
  ['CAIRNSAV', 'save'],
  ['CAIRNREC', 'recording'],
];
const MAGIC_SIZE = 8;
const MEBIBYTE = 2 ** 20;
/** A file is in wasm's memory twice for a moment, besides the world that it holds. */
const LARGEST_FILE = 512 * MEBIBYTE;
/** A browser may not have started on a download when the click returns. */
const DOWNLOAD_GRACE_MS = 60_000;

/**
 * Tells a save from a recording by its content, whatever it is called. Throws if it is neither.
 * @param {File} file
 * @returns {Promise<CairnFile>}
 */
export async function readCairnFile(file) {
  const start = await file.slice(0, MAGIC_SIZE).arrayBuffer();
  if (start.byteLength === 0) throw new Error('it is empty');
  const magic = String.fromCharCode(...new Uint8Array(start));
  const [, kind] = KINDS.find(([known]) => known.startsWith(magic)) ?? [];
  if (!kind) throw new Error('it is not a Cairn save or recording');
  if (magic.length < MAGIC_SIZE) throw new Error('it was cut short within its header');
  if (file.size > LARGEST_FILE) throw new Error(`the playground opens files of up to ${LARGEST_FILE / MEBIBYTE} MiB`);
  return { name: file.name, kind, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  const blob = new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)], { type: 'application/octet-stream' });
  const href = URL.createObjectURL(blob);
  Object.assign(create('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}
