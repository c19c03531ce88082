// Files in and out of the page. Their names and their bytes are a visitor's, and are not trusted.
import { create } from './dom.js';

/** @typedef {{ name: string, file: File }} NamedFile the name is a path, for a file in a folder that was dropped */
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
 * Tells a save from a recording by its content, whatever it is called. Gives null if it is neither.
 * @param {File} file
 * @returns {Promise<CairnFile | null>}
 */
export async function readCairnFile(file) {
  const start = await file.slice(0, MAGIC_SIZE).arrayBuffer();
  if (start.byteLength === 0) throw new Error('it is empty');
  const magic = String.fromCharCode(...new Uint8Array(start));
  const [, kind] = KINDS.find(([known]) => known.startsWith(magic)) ?? [];
  if (!kind) return null;
  if (magic.length < MAGIC_SIZE) throw new Error('it was cut short within its header');
  const [read] = await readFiles([{ name: file.name, file }]);
  return { ...read, kind };
}

/** @param {NamedFile[]} files */
export async function readFiles(files) {
  const size = files.reduce((total, { file }) => total + file.size, 0);
  if (size > LARGEST_FILE) throw new Error(`the playground opens up to ${LARGEST_FILE / MEBIBYTE} MiB at a time`);
  return Promise.all(files.map(async ({ name, file }) => ({ name, bytes: new Uint8Array(await file.arrayBuffer()) })));
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<NamedFile[]>}
 */
async function listEntry(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const child of batch) files.push(...(await listEntry(child)));
  }
}

/**
 * Every file that was dropped, or is in a folder that was. It must be called during the drop.
 * @param {DataTransfer} transfer
 */
export async function readDropped({ items }) {
  const lists = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return listEntry(entry);
    return file ? [{ name: file.name, file }] : [];
  });
  return (await Promise.all(lists)).flat();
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
