// The concave game props that lie beside the repository. What reads them is skipped where they are absent.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { ROOT } from './paths.js';

const FOLDER = path.join(ROOT, '../shared/data/props');

export const PROP_NAMES = ['barrel_large', 'chair', 'plate', 'stairs', 'table_long'];

/** For a test's `skip` option: false, or the reason. */
export const WITHOUT_PROPS = !existsSync(FOLDER) && 'the props in ../shared/data are absent';

/**
 * All the triangles of a prop, in the frame of its scene, as createMesh() takes them.
 * @param {string} name
 */
export async function loadProp(name) {
  const { buffer } = new Uint8Array(readFileSync(path.join(FOLDER, `${name}.glb`)));
  // Node cannot decode the textures, and nothing here needs them.
  const loader = new GLTFLoader().register(() => ({ name: 'no textures', loadTexture: async () => new Texture() }));
  const { scene } = await loader.parseAsync(buffer, '');
  scene.updateMatrixWorld();

  const vertices = [];
  const indices = [];
  const meshes = /** @type {import('three').Mesh[]} */ (scene.getObjectsByProperty('isMesh', true));
  for (const { geometry, matrixWorld } of meshes) {
    const first = vertices.length / 3;
    const positions = geometry.getAttribute('position').clone().applyMatrix4(matrixWorld);
    for (const coordinate of positions.array) vertices.push(coordinate);
    for (const index of geometry.index?.array ?? []) indices.push(first + index);
  }
  return { vertices: new Float32Array(vertices), indices: new Uint32Array(indices) };
}
