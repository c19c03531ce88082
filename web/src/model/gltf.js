// glTF and GLB files, by Three.js's loader, with the folder in place of the network.
import { CairnError } from 'cairn-physics';
import { registerGLTFPhysics } from 'cairn-physics/three';
import { LoadingManager } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { labelOf } from './folder.js';
import { checkLayout } from './gltf-layout.js';
import { checkStructure, Fault } from './gltf-structure.js';

/**
 * @typedef {import('./folder.js').Folder} Folder
 * @typedef {import('three/addons/loaders/GLTFLoader.js').GLTFParser} Parser
 */

const GLB_HEADER_SIZE = 12;
const CHUNK_HEADER_SIZE = 8;
const DRACO = 'KHR_draco_mesh_compression';
/** Each would be a download of its own. */
const ABSENT_DECODERS = new Map([
  [DRACO, 'Draco'],
  ['KHR_texture_basisu', 'KTX2'],
]);

/** @param {Uint8Array} bytes */
export function isGlb(bytes) {
  return String.fromCharCode(...bytes.subarray(0, 4)) === 'glTF';
}

/**
 * A GLB file's first chunk, which is its JSON.
 * @param {Uint8Array} bytes
 */
function firstChunkOf(bytes) {
  const start = GLB_HEADER_SIZE + CHUNK_HEADER_SIZE;
  if (bytes.length < start) throw new Fault('it was cut short within its header');
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  if (view.getUint32(4, true) < 2) throw new Fault('it is not a glTF 2 model');
  const length = view.getUint32(8, true);
  if (bytes.length < length) throw new Fault(`it was cut short, at ${bytes.length} of its ${length} bytes`);
  return bytes.subarray(start, start + view.getUint32(GLB_HEADER_SIZE, true));
}

/**
 * @param {GLTFLoader} loader
 * @param {Uint8Array} bytes
 */
async function parse(loader, bytes) {
  const json = JSON.parse(new TextDecoder().decode(isGlb(bytes) ? firstChunkOf(bytes) : bytes));
  checkLayout(json);
  return loader.parseAsync(isGlb(bytes) ? bytes.slice().buffer : json, '');
}

/**
 * Refuses a file that requires a decoder, and has any other use its uncompressed meshes.
 * @param {any} json
 */
function doWithoutDecoders(json) {
  for (const [extension, decoder] of ABSENT_DECODERS) {
    if (!json.extensionsRequired?.includes(extension)) continue;
    throw new Fault(`it needs the ${decoder} decoder (${extension}), which is not here. Export it without ${decoder}`);
  }
  json.extensionsUsed = json.extensionsUsed?.filter((/** @type {string} */ name) => name !== DRACO);
  for (const { primitives } of json.meshes ?? []) for (const { extensions } of primitives) delete extensions?.[DRACO];
}

/**
 * @param {Parser} parser
 * @param {Folder} folder
 * @param {number} index
 */
async function readBuffer({ json, extensions }, folder, index) {
  const { uri, byteLength } = json.buffers[index];
  /** @type {ArrayBuffer | undefined} */
  const buffer = uri === undefined ? extensions.KHR_binary_glTF?.body : (await folder.read(uri))?.slice().buffer;
  if (!buffer && uri === undefined) throw new Fault(`buffer ${index} has no data`);
  if (!buffer) throw new Fault(`it needs the file ${labelOf(uri)}. Open the two together`);
  if (buffer.byteLength >= byteLength) return buffer;
  const label = uri === undefined ? 'its binary chunk' : labelOf(uri);
  throw new Fault(`${label} was cut short, at ${buffer.byteLength} of its ${byteLength} bytes`);
}

/**
 * @param {Parser} parser
 * @param {Folder} folder
 * @param {number} index
 */
async function readImage(parser, folder, index) {
  const { uri = '', bufferView, name = index } = parser.json.images[index];
  const isEmbedded = bufferView !== undefined || /^data:/i.test(uri);
  const bytes = await (bufferView === undefined ? folder.read(uri) : parser.getDependency('bufferView', bufferView));
  return folder.decodeTexture(bytes, isEmbedded ? `“${name}”` : labelOf(uri));
}

/**
 * A plugin that checks the file, and takes over the two methods by which a parser would fetch.
 * @param {Parser} parser
 * @param {Folder} folder
 */
function readFromFolder(parser, folder) {
  checkStructure(parser.json);
  doWithoutDecoders(parser.json);
  parser.loadBuffer = (index) => readBuffer(parser, folder, index);
  // The parser leaves out a texture that comes as null.
  parser.loadImageSource = (index) => /** @type {Promise<any>} */ (readImage(parser, folder, index));
  return {
    name: 'folder',
    async beforeRoot() {
      const unknown = parser.json.extensionsRequired?.find((/** @type {string} */ name) => !parser.extensions[name]);
      if (unknown) throw new Fault(`it needs the extension ${unknown}, which is not here`);
    },
  };
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof Fault || error instanceof CairnError || !(error instanceof Error)) return error;
  const message = error.message.replace(/\s+/g, ' '); // it may quote several lines
  if (error instanceof SyntaxError) return new Fault(`its JSON is cut short or malformed (${message})`);
  return new Fault(`it is malformed (${message.replace(/^THREE\.\w+: |\.$/g, '')})`);
}

/**
 * @param {Uint8Array} bytes
 * @param {Folder} folder
 * @returns {Promise<import('./read.js').Model>}
 */
export async function readGltf(bytes, folder) {
  // Should the loader ever find another way to fetch, that fails here.
  const offline = new LoadingManager().setURLModifier((url) => {
    throw new Fault(`it asks for ${labelOf(url)}, and nothing is fetched for a file`);
  });
  const loader = new GLTFLoader(offline).setMeshoptDecoder(MeshoptDecoder);
  registerGLTFPhysics(loader.register((parser) => readFromFolder(parser, folder)));
  const gltf = await parse(loader, bytes).catch((error) => Promise.reject(explain(error)));
  if (!gltf.scene) throw new Fault('it has no scene, and so no triangles');

  const { animations = [], scenes } = gltf.parser.json;
  if (scenes.length > 1) folder.notes.add(`Of its ${scenes.length} scenes, only the default one is shown.`);
  if (animations.length > 0) folder.notes.add('Its animations are not played.');
  return { object: gltf.scene, gltf };
}
