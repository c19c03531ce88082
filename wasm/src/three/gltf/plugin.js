// The GLTFLoader plugin. It checks a file's physics and gathers its colliders' triangles, and needs no world for that.
import { Mesh, Matrix4 } from 'three';
import { begin, mustBe, refusal } from '../../bridge/call.js';
import { CairnError, describe } from '../../bridge/errors.js';
import { refresh } from '../frames.js';
import { collectParts, readTriangles } from '../triangles.js';
import { IMPLICIT_SHAPES, malformed, readPhysics, RIGID_BODIES } from './schema.js';

/** @import { Object3D } from 'three' */
/** @import { GLTF, GLTFLoader, GLTFParser } from 'three/addons/loaders/GLTFLoader.js' */
/** @import { Part } from '../triangles.js' */
/** @import { GeometryData, Physics } from './schema.js' */

/** @typedef {Physics & { parts: Map<string, Part[]> }} PhysicsFile With triangles by sourceOf(). */

/** The key in an object's `userData` of its node's index, which clones keep. */
export const NODE_INDEX = 'gltfNodeIndex';

/** @type {WeakMap<GLTFParser, PhysicsFile>} */
const files = new WeakMap();

/** @param {GeometryData} geometry */
export function sourceOf({ node, mesh }) {
  return node === undefined ? `mesh ${mesh}` : `node ${node}`;
}

/** @param {GLTFParser} parser */
function createPlugin(parser) {
  /** @type {PhysicsFile} */
  let file;
  return {
    name: RIGID_BODIES,

    async beforeRoot() {
      file = { ...readPhysics(parser.json), parts: new Map() };
      // The loader copies extras to userData, even for the nodes that it clones because two scenes share them.
      for (const [index, node] of (parser.json.nodes ?? []).entries()) {
        node.extras = { ...(typeof node.extras === 'object' ? node.extras : {}), [NODE_INDEX]: index };
      }
    },

    async afterRoot() {
      for (const [index, { collider, trigger }] of file.nodes.entries()) {
        for (const geometry of [collider?.geometry, trigger?.geometry]) {
          if (geometry && geometry.shape === undefined) await loadGeometry(parser, file, geometry, index);
        }
      }
      files.set(parser, file);
    },
  };
}

const claimShapes = () => ({ name: IMPLICIT_SHAPES });

/**
 * @param {GLTFParser} parser
 * @param {PhysicsFile} file
 * @param {GeometryData} geometry
 * @param {number} user The node that has it.
 */
async function loadGeometry(parser, file, geometry, user) {
  const { name } = file.nodes[user];
  const note = (/** @type {string} */ message) => file.notes.push({ node: name, message });
  const source = sourceOf(geometry);
  const { node, mesh = 0 } = geometry;
  /** @type {Object3D} */
  const object = await (node === undefined ? parser.getDependency('mesh', mesh) : parser.getDependency('node', node));
  refresh(object);
  if (node !== undefined && node !== user && !object.matrix.equals(new Matrix4())) {
    note(`its geometry is placed by this node, and not by the transform of ${describe(file.nodes[node].name)}`);
  }
  if (file.parts.has(source)) return;

  /** @param {Object3D} child */
  const isOfSameBody = (child) => {
    const data = file.nodes[child.userData[NODE_INDEX]];
    if (data?.motion) note(`its geometry leaves out ${describe(data.name)}, which moves by itself`);
    return !data?.motion;
  };
  try {
    begin(source);
    file.parts.set(source, node === undefined ? partsOfMesh(object) : collectParts(object, isOfSameBody));
  } catch (error) {
    throw error instanceof CairnError ? malformed(name, error.message) : error;
  }
}

/**
 * The loader's object for a mesh may also serve as a node, whose transform, children and skin are not the mesh's.
 * @param {Object3D} object
 * @returns {Part[]}
 */
function partsOfMesh(object) {
  const primitives = /** @type {Mesh[]} */ ([
    object,
    ...object.children.filter(({ userData }) => !(NODE_INDEX in userData)),
  ]);
  const triangles = primitives.flatMap((each) =>
    each.isMesh ? readTriangles(new Mesh(each.geometry, each.material)) : [],
  );
  return triangles.length > 0 ? [{ triangles, matrix: new Matrix4() }] : [];
}

/**
 * Has a loader read the physics extensions, for createBodiesFromGLTF(). It then rejects a file whose physics is
 * malformed, with a `bad-data` error.
 * @template {GLTFLoader} Loader
 * @param {Loader} loader
 */
export function registerGLTFPhysics(loader) {
  begin('registerGLTFPhysics');
  if (typeof loader?.register !== 'function') throw mustBe('loader', 'a GLTFLoader', loader);
  loader.register(createPlugin).register(claimShapes);
  return loader;
}

/** @param {GLTF} gltf */
export function physicsOf(gltf) {
  if (!gltf?.parser) throw mustBe('gltf', 'what a GLTFLoader gave', gltf);
  const file = files.get(gltf.parser);
  if (!file) throw refusal('the file was loaded without the plugin; call registerGLTFPhysics(loader) first');
  return file;
}
