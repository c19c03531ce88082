// Meshes that follow a world's soft bodies. A soft body's `userId` is its colour, which files and replays keep.
import { BufferAttribute, BufferGeometry, DoubleSide, DynamicDrawUsage, Mesh, MeshPhongMaterial, Vector3 } from 'three';

/** @typedef {import('../../api.js').SoftBody} SoftBody */

const PLAIN_COLOR = 0xd987c4;
const ROPE_SIDES = 6;

const tangent = new Vector3();
const across = new Vector3();
const outward = new Vector3();
const point = new Vector3();

/** @param {number} ringCount */
function tubeIndices(ringCount) {
  const indices = [];
  for (let a = 0; a < (ringCount - 1) * ROPE_SIDES; a++) {
    const b = a - (a % ROPE_SIDES) + ((a + 1) % ROPE_SIDES);
    indices.push(a, b, a + ROPE_SIDES, b, b + ROPE_SIDES, a + ROPE_SIDES);
  }
  return Uint32Array.from(indices);
}

/** @param {SoftBody} softBody */
function createMesh(softBody) {
  const { type, vertexCount } = softBody.getInfo();
  const indices = type === 'rope' ? tubeIndices(vertexCount) : softBody.getIndices();
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  for (const name of ['position', 'normal']) {
    const values = new Float32Array(3 * vertexCount * (type === 'rope' ? ROPE_SIDES : 1));
    geometry.setAttribute(name, new BufferAttribute(values, 3).setUsage(DynamicDrawUsage));
  }
  const material = new MeshPhongMaterial({
    color: Number(BigInt(softBody.getSettings().userId) & 0xffffffn) || PLAIN_COLOR,
    side: DoubleSide,
    specular: type === 'closed' ? 0x555555 : 0x080808,
    polygonOffset: true, // which lets the lines of its edges show
    polygonOffsetFactor: 1,
  });
  // A sheet that took its own shadow would be striped by it.
  const options = { castShadow: true, receiveShadow: type === 'closed', frustumCulled: false };
  return Object.assign(new Mesh(geometry, material), options, { userData: { isRope: type === 'rope' } });
}

/**
 * Puts a ring round each of a rope's vertices, turned as little as may be from the one before.
 * @param {SoftBody} rope
 * @param {Vector3} origin
 * @param {Float32Array} positions
 * @param {Float32Array} normals
 */
function fillTube(rope, origin, positions, normals) {
  const middles = rope.getPositions(undefined, origin);
  const tangents = rope.getNormals();
  const radius = rope.getSettings().thickness;
  across.set(0.36, 0.48, 0.8);
  for (let i = 0; i < middles.length; i += 3) {
    across.projectOnPlane(tangent.fromArray(tangents, i)).normalize();
    for (let side = 0; side < ROPE_SIDES; side++) {
      const place = i * ROPE_SIDES + 3 * side;
      outward.copy(across).applyAxisAngle(tangent, (2 * Math.PI * side) / ROPE_SIDES);
      outward.toArray(normals, place);
      point.fromArray(middles, i).addScaledVector(outward, radius).toArray(positions, place);
    }
  }
}

export class SoftMeshes {
  #scene;
  /** @type {Map<SoftBody, ReturnType<typeof createMesh>>} */
  #meshes = new Map();

  /** @param {import('three').Object3D} scene */
  constructor(scene) {
    this.#scene = scene;
  }

  /**
   * @param {SoftBody[]} softBodies all that are to show
   * @param {Vector3} origin
   */
  update(softBodies, origin) {
    const shown = new Set(softBodies);
    for (const [softBody, mesh] of this.#meshes) {
      if (shown.has(softBody)) continue;
      this.#meshes.delete(softBody);
      mesh.removeFromParent().geometry.dispose();
      mesh.material.dispose();
    }
    for (const softBody of softBodies) {
      const mesh = this.#meshes.get(softBody) ?? this.#add(softBody);
      const { position, normal } = mesh.geometry.attributes;
      const [positions, normals] = /** @type {Float32Array[]} */ ([position.array, normal.array]);
      if (mesh.userData.isRope) {
        fillTube(softBody, origin, positions, normals);
      } else {
        softBody.getPositions(positions, origin);
        softBody.getNormals(normals);
      }
      position.needsUpdate = normal.needsUpdate = true;
    }
  }

  /** @param {SoftBody} softBody */
  #add(softBody) {
    const mesh = createMesh(softBody);
    this.#meshes.set(softBody, mesh);
    this.#scene.add(mesh);
    return mesh;
  }
}
