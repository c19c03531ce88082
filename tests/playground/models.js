// Small model files, made in memory.
import { BoxGeometry } from 'three';
import { writeGLTF } from '../api/three-support.js';

export const AWKWARD_NAME = '<b>Tom &amp; "Jerry" <i>é';

/** A floor 20 m across at a height of 0, and a wall 3 m high at z = -5 that faces +Z. */
export const ROOM = `# A room
o floor
v -10 0 -10
v -10 0 10
v 10 0 10
v 10 0 -10
f 1 2 3 4
o wall
v -10 0 -5
v 10 0 -5
v 10 3 -5
v -10 3 -5
f 5 6 7 8
`;

/** One red pixel. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP4z8DwHwAFAAH/VscvDQAAAABJRU5ErkJggg==',
  'base64',
);

/** Text, bytes or JSON, under a name. */
export function file(name, content) {
  const isJson = Object.getPrototypeOf(content) === Object.prototype;
  return { name, bytes: new Uint8Array(Buffer.from(isJson ? JSON.stringify(content) : content)) };
}

/** A slab 20 m across and 1 m thick, with no physics, whose buffer and texture are files of their own. */
export function slab({ bufferUri = 'slab%20data.bin', imageUri = 'textures/red.png' } = {}) {
  const json = writeGLTF({ nodes: [{ name: 'slab', mesh: 0 }], meshes: [new BoxGeometry(20, 1, 20)] });
  const bin = Buffer.from(json.buffers[0].uri.split(',')[1], 'base64');
  json.buffers[0].uri = bufferUri;
  json.meshes[0].primitives[0].material = 0;
  json.materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }];
  return { json: { ...json, textures: [{ source: 0 }], images: [{ uri: imageUri }] }, bin };
}

export function toGlb(json, bin) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const text = JSON.stringify({ ...json, buffers: [{ byteLength: bin.length }] });
  const padded = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const chunks = Buffer.concat([words(padded.length, 0x4e4f534a), padded, words(bin.length, 0x4e4942), bin]);
  return Buffer.concat([Buffer.from('glTF'), words(2, 12 + chunks.length), chunks]);
}

/** A 1 m crate with an awkward name, 3 m over the ground. Its static friction is something to note. */
export function yard() {
  const sizes = [
    [20, 1, 20],
    [1, 1, 1],
  ];
  const crate = { collider: { geometry: { shape: 1 }, physicsMaterial: 0 }, motion: { mass: 5 } };
  return writeGLTF({
    shapes: sizes.map((size) => ({ type: 'box', box: { size } })),
    meshes: sizes.map((size) => new BoxGeometry(...size)),
    physicsMaterials: [{ staticFriction: 0.9, dynamicFriction: 0.5 }],
    nodes: [
      { name: 'ground', mesh: 0, translation: [0, -0.5, 0], collider: { geometry: { shape: 0 } } },
      { name: AWKWARD_NAME, mesh: 1, translation: [-1, 3, -4], ...crate },
    ],
  });
}
