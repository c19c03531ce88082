// A visitor's files, read as one model. Nothing in this folder needs a page, and nothing in it reaches the network.
//
// An error's message ends the sentence "It was not opened: ...".
import { Folder } from './folder.js';
import { isGlb, readGltf } from './gltf.js';
import { readObj } from './obj.js';

/**
 * @typedef {import('./folder.js').NamedBytes} NamedBytes
 *
 * @typedef {object} Model
 * @property {import('three').Object3D} object
 * @property {import('three/addons/loaders/GLTFLoader.js').GLTF} [gltf] which may describe physics of its own
 */

const MODEL_NAME = /\.(gltf|glb|obj)$/i;
/** Bytes of a file with no telling name, in which to look for signs of its format. */
const SAMPLE_SIZE = 4096;

/**
 * The file that the others belong to.
 * @template {{ name: string }} Named
 * @param {Named[]} files
 */
export function findMain(files) {
  const models = files.length === 1 ? files : files.filter(({ name }) => MODEL_NAME.test(name));
  if (models.length === 1) return models[0];
  if (models.length === 0) throw new Error('none of them is a .gltf, .glb or .obj file. Other files open one by one');
  throw new Error(`one model opens at a time, and there are ${models.length}`);
}

/** @param {NamedBytes} file */
function readerOf({ name, bytes }) {
  if (bytes.length === 0) throw new Error('it is empty');
  if (isGlb(bytes)) return readGltf;
  const start = new TextDecoder().decode(bytes.subarray(0, SAMPLE_SIZE));
  if (start.includes('\0')) {
    if (MODEL_NAME.test(name)) throw new Error('it is neither a GLB file nor text in UTF-8');
  } else {
    if (/^\s*\{/.test(start) || /\.gltf$/i.test(name)) return readGltf;
    if (/^\s*v\s+[-+.\d]/m.test(start) || /\.obj$/i.test(name)) return readObj;
  }
  throw new Error('it is not a glTF, GLB or OBJ model, nor a Cairn save or recording');
}

/**
 * @param {NamedBytes[]} files a model, and those that it refers to
 * @param {import('./folder.js').ImageDecoder} decodeImage
 * @returns {Promise<Model & { name: string, notes: string[] }>} with a note of all that was left out
 */
export async function readModel(files, decodeImage) {
  const main = findMain(files);
  const folder = new Folder(files, decodeImage);
  const model = await readerOf(main)(main.bytes, folder);
  return { ...model, name: main.name, notes: [...folder.notes] };
}
