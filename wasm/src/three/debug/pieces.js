// Splits a shape into pieces of one mesh and one colour: a compound by child, a mesh or a height field by material, and
// a hull by whether a fracture cut the face.
import { Matrix4, Quaternion, Vector3 } from 'three';
import { HOLE_MATERIAL } from '../../height-field.js';
import { UNIT_SCALE } from '../frames.js';
import { describeMesh } from './meshes.js';

/**
 * @typedef {import('../../api.js').Shape} Shape
 * @typedef {import('../../api.js').DebugGeometry} DebugGeometry
 * @typedef {import('./meshes.js').MeshDescription & { color: number }} Piece a `color` of 0 stands for the shape's
 */

const CUT_COLOR = 0xf6ead0;

/** m, on each side of the plane. */
const RIBBON_DEPTH = 1.2;

/**
 * A 2D chain as a road. Each of its triangles starts with the two ends of a link.
 * @param {Extract<DebugGeometry, { type: 'mesh' | 'heightField' }>} chain
 */
function ribbonOf(chain) {
  const corners = [];
  for (let i = 0; i < chain.indices.length; i += 3) {
    for (const [end, side] of [
      [0, -1],
      [1, -1],
      [1, 1],
      [0, -1],
      [1, 1],
      [0, 1],
    ]) {
      const at = 3 * chain.indices[i + end];
      corners.push(chain.vertices[at], chain.vertices[at + 1], side * RIBBON_DEPTH);
    }
  }
  const indices = Uint32Array.from({ length: corners.length / 3 }, (_, index) => index);
  return { ...chain, vertices: Float32Array.from(corners), indices, doubleSided: true };
}

/**
 * The material index of each triangle that is drawn.
 * @param {Shape} shape
 */
function readTriangleMaterials(shape) {
  const source = shape.getGeometry();
  if (source.type === 'mesh') return [...source.mesh.getMaterialIndices()];
  const cells = source.type === 'heightField' ? [...source.heightField.getMaterialIndices()] : [];
  return cells.flatMap((material) => (material === HOLE_MATERIAL ? [] : [material, material]));
}

/**
 * @param {Shape} shape
 * @param {Extract<DebugGeometry, { type: 'mesh' | 'heightField' }>} surface
 * @returns {Piece[]}
 */
function splitByMaterial(shape, surface) {
  const materials = readTriangleMaterials(shape);
  return [...new Set(materials)].map((material) => {
    const indices = surface.indices.filter((_, corner) => materials[Math.floor(corner / 3)] === material);
    const color = material < shape.getMaterialCount() ? shape.getMeshMaterial(material).customColor : 0;
    return { ...describeMesh({ ...surface, indices, hash: `${surface.hash} ${material}` }), color };
  });
}

/**
 * @param {Shape} shape
 * @param {Extract<DebugGeometry, { type: 'compound' }>} compound
 * @returns {Piece[]}
 */
function splitByChild(shape, { children }) {
  const source = shape.getGeometry();
  return children.map(({ geometry, position, rotation }, index) => {
    const description = describeMesh(geometry);
    const frame = new Matrix4().compose(new Vector3().copy(position), new Quaternion().copy(rotation), UNIT_SCALE);
    const color = source.type === 'compound' ? source.compound.getChild(index).customColor : 0;
    return { ...description, placement: frame.multiply(description.placement), color: color ?? 0 };
  });
}

/**
 * @param {Shape} shape
 * @param {Extract<DebugGeometry, { type: 'hull' }>} hull
 * @returns {Piece[]}
 */
function splitByCut(shape, hull) {
  const { cut } = shape.getFractureMesh();
  let triangleCount = 0;
  const marks = hull.faces.map((face) => cut[(triangleCount += face.length - 2) - 1]);
  return [...new Set(marks)].map((mark) => {
    const faces = hull.faces.filter((_, face) => marks[face] === mark);
    const hash = `${hull.hash} ${marks.join('')} ${mark}`;
    return { ...describeMesh({ ...hull, faces, hash }), color: mark ? CUT_COLOR : 0 };
  });
}

/**
 * @param {Shape} shape
 * @param {DebugGeometry} geometry
 * @returns {Piece[]}
 */
export function describePieces(shape, geometry) {
  switch (geometry.type) {
    case 'compound':
      return splitByChild(shape, geometry);
    case 'hull':
      return splitByCut(shape, geometry);
    case 'mesh':
    case 'heightField':
      if (shape.getBody().getWorld().getDimension() === 2) return [{ ...describeMesh(ribbonOf(geometry)), color: 0 }];
      return splitByMaterial(shape, geometry);
    default:
      return [{ ...describeMesh(geometry), color: 0 }];
  }
}
