// glTF files made in memory, and Three.js's own rays as the reference for how an object looks.
import assert from 'node:assert/strict';
import { createBodiesFromGLTF, registerGLTFPhysics } from 'cairn-physics/three';
import { Box3, Raycaster, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { createRandom, createWorld } from './support.js';

// Three.js reports the progress of a download with this, which Node lacks.
globalThis.ProgressEvent ??= class extends Event {};

export const RIGID_BODIES = 'KHR_physics_rigid_bodies';

/** Seeded rays from all round an object, as `{ origin, translation, seen }`, `seen` being Three.js's nearest hit. */
export function lookAt(object, count = 300) {
  object.updateWorldMatrix(true, true);
  // Three.js takes a bounding sphere into the world by the longest axis of the matrix, which under shear is too short.
  object.traverse(({ geometry }) => {
    geometry?.computeBoundingSphere();
    if (geometry) geometry.boundingSphere.radius *= 2;
  });
  const bounds = new Box3().setFromObject(object, true);
  const reach = bounds.getSize(new Vector3()).length();
  const random = createRandom(7);
  return Array.from({ length: count }, () => {
    const target = new Vector3(...['x', 'y', 'z'].map((axis) => random(bounds.min[axis], bounds.max[axis])));
    const direction = new Vector3(random(-1, 1), random(-1, 1), random(-1, 1)).normalize();
    const origin = target.addScaledVector(direction, -1.1 * reach);
    const [seen] = new Raycaster(origin, direction).intersectObject(object);
    return { origin, translation: direction.multiplyScalar(2.2 * reach), seen };
  });
}

export function assertCollidesAsItLooks(world, object) {
  const rays = lookAt(object);
  assert.ok(rays.filter(({ seen }) => seen).length >= 10, 'some rays hit');
  for (const { origin, translation, seen } of rays) {
    const hit = world.castRay(origin, translation);
    assert.equal(Boolean(hit), Boolean(seen), `the ray from ${origin.toArray()}`);
    if (hit) assert.ok(seen.point.distanceTo(hit.point) < 1e-3, `off by ${seen.point.distanceTo(hit.point)}`);
  }
}

/**
 * A file's JSON. A node has its physics among its own fields, and `meshes` are Three.js geometries. Nodes that are
 * nobody's children are in the scene, unless they have `isLoose`.
 */
export function writeGLTF({ nodes, shapes = [], meshes = [], ...root }) {
  const json = { asset: { version: '2.0' }, buffers: [], bufferViews: [], accessors: [] };
  json.extensionsUsed = json.extensionsRequired = [RIGID_BODIES, 'KHR_implicit_shapes'];
  json.extensions = { KHR_implicit_shapes: { shapes }, [RIGID_BODIES]: root };
  json.meshes = meshes.map((geometry) => {
    const { array, count } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes.position;
    const { byteLength } = array;
    const uri = `data:application/octet-stream;base64,${Buffer.from(array.buffer).toString('base64')}`;
    const bufferView = json.bufferViews.push({ buffer: json.buffers.push({ uri, byteLength }) - 1, byteLength }) - 1;
    const { min, max } = new Box3().setFromArray(array);
    const accessor = { bufferView, count, componentType: 5126, type: 'VEC3', min: [...min], max: [...max] };
    return { primitives: [{ attributes: { POSITION: json.accessors.push(accessor) - 1 } }] };
  });
  const isRoot = (index) => !nodes[index].isLoose && !nodes.some(({ children }) => children?.includes(index));
  json.scenes = [{ nodes: [...nodes.keys()].filter(isRoot) }];
  json.nodes = nodes.map(({ motion, collider, trigger, joint, ...node }) => ({
    extensions: { [RIGID_BODIES]: { motion, collider, trigger, joint } },
    ...node,
  }));
  return json;
}

export function loadGLTF(json) {
  return registerGLTFPhysics(new GLTFLoader()).parseAsync(JSON.stringify(json), '');
}

/** A world with a file in it. `body`, `joint` and `trigger` find things by their nodes' names. */
export async function addGLTF(t, description, worldOptions) {
  const gltf = await loadGLTF(description.asset ? description : writeGLTF(description));
  const world = createWorld(t, worldOptions);
  const made = createBodiesFromGLTF(world, gltf, { onNote: null });
  const finder = (map) => (name) => map.get(gltf.scene.getObjectByName(name));
  const notes = made.notes.map(({ node, message }) => `${node}: ${message}`);
  return {
    world,
    gltf,
    made,
    notes,
    body: finder(made.bodies),
    joint: finder(made.joints),
    trigger: finder(made.triggers),
  };
}
