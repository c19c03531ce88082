// What Three.js's loader takes on trust in a glTF file, and would hang or fail obscurely without.

/** A fault of a file, in words for a visitor. */
export class Fault extends Error {}

/** @type {Record<string, number>} */
const COMPONENT_COUNTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };
/** @type {Record<number, number>} bytes, by `componentType` */
const COMPONENT_SIZES = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };

/** @type {[list: string, target: string, indicesOf: (item: any) => unknown[]][]} */
const REFERENCES = [
  ['scenes', 'nodes', (scene) => scene.nodes ?? []],
  ['nodes', 'nodes', (node) => node.children ?? []],
  ['nodes', 'meshes', (node) => [node.mesh]],
  ['nodes', 'skins', (node) => [node.skin]],
  ['meshes', 'accessors', (mesh) => mesh.primitives.flatMap(accessorsOf)],
  ['meshes', 'materials', (mesh) => mesh.primitives.map((/** @type {any} */ primitive) => primitive.material)],
  ['accessors', 'bufferViews', (accessor) => [accessor.bufferView]],
  ['bufferViews', 'buffers', (view) => [view.buffer]],
  ['materials', 'textures', texturesOf],
  ['textures', 'images', (texture) => [texture.source]],
];

/** @param {any} primitive */
function accessorsOf({ indices, attributes }) {
  return [indices, ...Object.values(attributes)];
}

/** @param {any} material */
function texturesOf(material) {
  const parts = [material, material.pbrMetallicRoughness ?? {}, ...Object.values(material.extensions ?? {})];
  return parts.flatMap(Object.entries).flatMap(([name, use]) => (name.endsWith('Texture') ? [use?.index] : []));
}

/** @param {any} json */
function checkSources({ textures = [] }) {
  for (const [index, { source, extensions }] of textures.entries()) {
    if (source === undefined && !extensions) throw new Fault(`textures[${index}] has no image`);
  }
}

/** @param {any} json */
function checkReferences(json) {
  for (const [list, target, indicesOf] of REFERENCES) {
    for (const [index, item] of (json[list] ?? []).entries()) {
      const wrong = indicesOf(item).find((each) => each !== undefined && !json[target]?.[Number(each)]);
      if (wrong !== undefined) throw new Fault(`${list}[${index}] refers to ${target}[${wrong}], which is not there`);
    }
  }
}

/** @param {any} json */
function checkTree({ nodes = [] }) {
  const parents = new Map();
  for (const [index, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      if (parents.has(child)) throw new Fault(`nodes[${child}] is a child twice over`);
      parents.set(child, index);
    }
  }
  const reached = new Set([...nodes.keys()].filter((index) => !parents.has(index)));
  for (const index of reached) for (const child of nodes[index].children ?? []) reached.add(child);
  if (reached.size < nodes.length) throw new Fault('its nodes are their own ancestors');
}

/** @param {any} json */
function checkRanges({ accessors = [], bufferViews = [], buffers }) {
  for (const [index, { buffer, byteOffset = 0, byteLength }] of bufferViews.entries()) {
    if (!(byteOffset + byteLength <= buffers[buffer].byteLength)) {
      throw new Fault(`bufferViews[${index}] runs past the end of its buffer`);
    }
  }
  for (const [index, { bufferView, byteOffset = 0, count, type, componentType }] of accessors.entries()) {
    const size = COMPONENT_COUNTS[type] * COMPONENT_SIZES[componentType];
    if (!size) throw new Fault(`accessors[${index}] has an unknown type`);
    if (bufferView === undefined) continue;
    const { byteLength, byteStride } = bufferViews[bufferView];
    if (!(byteOffset + (count - 1) * (byteStride || size) + size <= byteLength)) {
      throw new Fault(`accessors[${index}] runs past the end of its data`);
    }
  }
}

/** @param {any} json */
export function checkStructure(json) {
  checkReferences(json);
  checkSources(json);
  checkTree(json);
  checkRanges(json);
}
