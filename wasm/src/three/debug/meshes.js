// Meshes for the engine's geometry. Shapes that differ only in size and placement share one.
import {
  BufferGeometry,
  CapsuleGeometry,
  CircleGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  Matrix4,
  Quaternion,
  SphereGeometry,
  Vector3,
} from 'three';

/**
 * @typedef {object} MeshDescription
 * @property {string} key equal for shapes that can share a mesh
 * @property {() => BufferGeometry} createGeometry
 * @property {Matrix4} placement from the mesh's frame to the body's
 */

const ROUND_SEGMENTS = 20;
/** m. A plane is drawn as a disc. */
const PLANE_RADIUS = 500;
const UP = new Vector3(0, 1, 0);

/** Bit n of a corner's index is set where it is on the high side of axis n. */
export const CUBE_CORNERS = Array.from(
  { length: 8 },
  (_, corner) => new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1),
);
const CUBE_FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

/**
 * Each face is a fan about its middle, so that `seam` can be one there and zero along every edge.
 * @param {Vector3[]} vertices
 * @param {number[][]} faces anticlockwise from outside
 */
function createPolyhedron(vertices, faces) {
  const positions = [];
  const seams = [];
  const indices = [];
  for (const face of faces) {
    const corners = face.map((index) => vertices[index]);
    const middle = corners.reduce((sum, corner) => sum.addScaledVector(corner, 1 / face.length), new Vector3());
    const hub = seams.length;
    positions.push(...middle);
    seams.push(1);
    for (const [i, corner] of corners.entries()) {
      positions.push(...corner);
      seams.push(0);
      indices.push(hub, hub + 1 + i, hub + 1 + ((i + 1) % face.length));
    }
  }

  const geometry = new BufferGeometry().setIndex(indices);
  geometry.setAttribute('position', new Float32BufferAttribute(positions, 3));
  geometry.setAttribute('seam', new Float32BufferAttribute(seams, 1));
  geometry.computeVertexNormals();
  return geometry;
}

/**
 * Draws a seam where a round mesh crosses its own plane x = 0.
 * @param {BufferGeometry} geometry
 */
function addMeridian(geometry) {
  const positions = geometry.getAttribute('position');
  const seams = Array.from({ length: positions.count }, (_, i) => positions.getX(i));
  return geometry.setAttribute('seam', new Float32BufferAttribute(seams, 1));
}

/** @param {BufferGeometry} geometry */
function addNoSeam(geometry) {
  const seams = new Float32Array(geometry.getAttribute('position').count).fill(1);
  return geometry.setAttribute('seam', new Float32BufferAttribute(seams, 1));
}

/**
 * Flat-shaded triangles.
 * @param {Float32Array} vertices
 * @param {Uint32Array} indices
 * @param {boolean} doubleSided
 */
function createSurface(vertices, indices, doubleSided) {
  const shared = new BufferGeometry().setIndex(doubleSided ? [...indices, ...indices.toReversed()] : [...indices]);
  const geometry = shared.setAttribute('position', new Float32BufferAttribute(vertices, 3)).toNonIndexed();
  geometry.computeVertexNormals();
  return addNoSeam(geometry);
}

/**
 * @param {import('three').Vector3Like} center
 * @param {Quaternion} rotation
 * @param {import('three').Vector3Like} scale
 */
function place(center, rotation, scale) {
  return new Matrix4().compose(new Vector3().copy(center), rotation, new Vector3().copy(scale));
}

/**
 * @param {Extract<import('../../api.js').DebugGeometry, { type: 'capsule' }>} capsule
 * @returns {MeshDescription}
 */
function describeCapsule({ center1, center2, radius }) {
  const axis = new Vector3().subVectors(center2, center1);
  const center = new Vector3().copy(center1).addScaledVector(axis, 0.5);
  const lengthInRadii = axis.length() / radius;
  const rotation = new Quaternion().setFromUnitVectors(UP, lengthInRadii > 0 ? axis.normalize() : UP);
  return {
    key: `capsule ${lengthInRadii.toPrecision(4)}`,
    createGeometry: () => addMeridian(new CapsuleGeometry(1, lengthInRadii, ROUND_SEGMENTS / 4, ROUND_SEGMENTS)),
    placement: place(center, rotation, new Vector3().setScalar(radius)),
  };
}

/**
 * @param {Extract<import('../../api.js').DebugGeometry, { type: 'cylinder' | 'cone' }>} geometry
 * @returns {MeshDescription}
 */
function describeRound({ type, center, rotation, radius, halfHeight }) {
  return {
    key: type,
    createGeometry: () => addMeridian(new CylinderGeometry(type === 'cone' ? 0 : 1, 1, 2, 2 * ROUND_SEGMENTS)),
    placement: place(center, new Quaternion().copy(rotation), { x: radius, y: halfHeight, z: radius }),
  };
}

/**
 * @param {Extract<import('../../api.js').DebugGeometry, { type: 'plane' }>} plane
 * @returns {MeshDescription}
 */
function describePlane({ normal, offset }) {
  const facing = new Vector3().copy(normal);
  const rotation = new Quaternion().setFromUnitVectors(UP, facing);
  return {
    key: 'plane',
    createGeometry: () => addNoSeam(new CircleGeometry(1, ROUND_SEGMENTS).rotateX(-Math.PI / 2)),
    placement: place(facing.multiplyScalar(offset), rotation, new Vector3().setScalar(PLANE_RADIUS)),
  };
}

/**
 * @param {Exclude<import('../../api.js').DebugGeometry, { type: 'compound' }>} geometry
 * @returns {MeshDescription}
 */
export function describeMesh(geometry) {
  switch (geometry.type) {
    case 'box':
      return {
        key: 'box',
        createGeometry: () => createPolyhedron(CUBE_CORNERS, CUBE_FACES),
        placement: place(geometry.center, new Quaternion().copy(geometry.rotation), geometry.halfExtents),
      };
    case 'sphere':
      return {
        key: 'sphere',
        createGeometry: () => addMeridian(new SphereGeometry(1, ROUND_SEGMENTS, ROUND_SEGMENTS / 2)),
        placement: place(geometry.center, new Quaternion(), new Vector3().setScalar(geometry.radius)),
      };
    case 'capsule':
      return describeCapsule(geometry);
    case 'cylinder':
    case 'cone':
      return describeRound(geometry);
    case 'plane':
      return describePlane(geometry);
    case 'mesh':
    case 'heightField':
      return {
        key: `${geometry.type} ${geometry.hash}`,
        createGeometry: () => createSurface(geometry.vertices, geometry.indices, geometry.doubleSided),
        placement: new Matrix4(),
      };
    case 'hull':
      return {
        key: `hull ${geometry.hash}`,
        createGeometry() {
          const { vertices, faces } = geometry;
          const points = Array.from({ length: vertices.length / 3 }, (_, i) =>
            new Vector3().fromArray(vertices, 3 * i),
          );
          return createPolyhedron(points, faces);
        },
        placement: new Matrix4(),
      };
  }
}
