// The types of the parts of a glTF file's JSON, which Three.js's loader reads without looking.
import { Fault } from './gltf-structure.js';

/**
 * The name of a type, a list of one layout, or an object's fields. A field whose name ends in `!` must be there, `*`
 * stands for every field, and any other is passed over.
 * @typedef {'a number' | 'a string' | [Layout] | { [field: string]: Layout }} Layout
 */

const NUMBER = 'a number';
const STRING = 'a string';

/** @type {(fields: Record<string, Layout>) => Layout} With what any object of the format may have. */
const part = (fields) => ({ name: STRING, extensions: { '*': {} }, ...fields });

const TEXTURE_USE = part({ 'index!': NUMBER });
/** @type {Layout} */
const ACCESSORS_BY_NAME = { '*': NUMBER };

const FILE = part({
  extensionsUsed: [STRING],
  extensionsRequired: [STRING],
  scene: NUMBER,
  scenes: [part({ nodes: [NUMBER] })],
  nodes: [
    part({
      children: [NUMBER],
      ...{ mesh: NUMBER, skin: NUMBER, camera: NUMBER },
      ...{ matrix: [NUMBER], translation: [NUMBER], rotation: [NUMBER], scale: [NUMBER], weights: [NUMBER] },
    }),
  ],
  meshes: [
    part({
      'primitives!': [
        part({
          'attributes!': ACCESSORS_BY_NAME,
          targets: [ACCESSORS_BY_NAME],
          indices: NUMBER,
          material: NUMBER,
          mode: NUMBER,
        }),
      ],
      weights: [NUMBER],
    }),
  ],
  accessors: [
    part({
      ...{ 'type!': STRING, 'componentType!': NUMBER, 'count!': NUMBER, bufferView: NUMBER, byteOffset: NUMBER },
      min: [NUMBER],
      max: [NUMBER],
      sparse: { 'count!': NUMBER, 'indices!': { 'bufferView!': NUMBER }, 'values!': { 'bufferView!': NUMBER } },
    }),
  ],
  bufferViews: [part({ 'buffer!': NUMBER, 'byteLength!': NUMBER, byteOffset: NUMBER, byteStride: NUMBER })],
  buffers: [part({ 'byteLength!': NUMBER, uri: STRING })],
  materials: [
    part({
      pbrMetallicRoughness: part({
        baseColorFactor: [NUMBER],
        baseColorTexture: TEXTURE_USE,
        metallicRoughnessTexture: TEXTURE_USE,
      }),
      ...{ normalTexture: TEXTURE_USE, occlusionTexture: TEXTURE_USE, emissiveTexture: TEXTURE_USE },
      emissiveFactor: [NUMBER],
    }),
  ],
  textures: [part({ source: NUMBER, sampler: NUMBER })],
  images: [part({ uri: STRING, bufferView: NUMBER })],
  samplers: [part({})],
  skins: [part({ 'joints!': [NUMBER], inverseBindMatrices: NUMBER })],
  cameras: [part({ 'type!': STRING })],
  animations: [
    part({
      'channels!': [{ 'sampler!': NUMBER, 'target!': { node: NUMBER } }],
      'samplers!': [{ 'input!': NUMBER, 'output!': NUMBER }],
    }),
  ],
});

/** @param {unknown} value */
function typeOf(value) {
  if (value === null) return 'null';
  if (typeof value === 'object') return Array.isArray(value) ? 'an array' : 'an object';
  return `a ${typeof value}`;
}

/**
 * @param {any} value
 * @param {Layout} layout
 * @param {string} path
 */
function check(value, layout, path) {
  if (value === undefined) throw new Fault(`${path} is missing`);
  const wanted = typeof layout === 'string' ? layout : typeOf(layout);
  if (typeOf(value) !== wanted) throw new Fault(`${path} should be ${wanted}, and is ${typeOf(value)}`);
  if (typeof layout === 'string') return;
  if (Array.isArray(layout)) {
    for (const [index, item] of value.entries()) check(item, layout[0], `${path}[${index}]`);
    return;
  }
  for (const [field, inner] of Object.entries(layout)) {
    for (const key of field === '*' ? Object.keys(value) : [field.replace('!', '')]) {
      if (field.endsWith('!') || value[key] !== undefined) check(value[key], inner, path ? `${path}.${key}` : key);
    }
  }
}

/** @param {any} json */
export function checkLayout(json) {
  const version = json?.asset?.version;
  if (typeof version !== 'string' || !(parseInt(version) >= 2)) throw new Fault('it is not a glTF 2 model');
  check(json, FILE, '');
}
