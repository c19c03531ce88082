// Splitting by a plane, and cross-sections.
import * as c from '../../../dist/engine.js';
import { limitMesh, numbers, points, writeSpan } from '../bridge/arrays.js';
import { enter, finish } from '../bridge/call.js';
import { INTERNAL } from '../bridge/internal.js';
import { copyBytes, f32, i32, scratch, u8 } from '../bridge/memory.js';
import { checkOptions, optionTable, requireOptions, writeOptions } from '../bridge/options.js';
import { withTemporaries } from '../bridge/temporaries.js';
import { choice, choiceWriter, number, writeFloat } from '../bridge/values.js';
import { readAabb, readVec3, resultOf, vec3, writeAabb, writeVec3 } from '../bridge/vectors.js';
import { GEOMETRY_KINDS, withGeometry } from '../geometry.js';
import { Hull } from '../hull.js';
import { kindTable } from '../kinds/kind.js';
import { IGNORED_SETTINGS } from '../query.js';

/** @import { Points } from '../bridge/arrays.js' */
/** @import { Temporaries } from '../bridge/temporaries.js' */
/** @import { Vec3, Vec3Like } from '../bridge/vectors.js' */
/** @import { GeometryOptions } from '../geometry.js' */

/**
 * The points with dot(normal, point) = offset, once the normal has been normalised.
 * @typedef {{ normal: Vec3Like, offset?: number }} SplitPlane
 */
/**
 * Without indices, every three vertices are a triangle. Other properties are ignored.
 * @typedef {{ vertices: Points, indices?: ArrayLike<number> | null }} Triangles
 */
/**
 * @typedef {object} CutOptions
 * @property {number} [tolerance] m, within which a point is on the plane; 0, which allows for rounding.
 */
/**
 * @typedef {object} MeshCutOptions
 * @property {number} [tolerance] m, within which a vertex is on the plane; 0, which allows for rounding.
 * @property {number} [weldTolerance] m, within which vertices on open edges are joined; 0.0001.
 * @property {keyof typeof CAP_RULES} [caps] Fill the outlines of `'closed'` parts, the default; all `'loops'`; or `'none'`.
 */
/**
 * Only the first two properties are enumerable, so a half can be given to createMesh() as it is.
 * @typedef {object} MeshHalf
 * @property {Float32Array} vertices Three numbers for each.
 * @property {Uint32Array} indices Three for each triangle.
 * @property {number} capCount The last triangles, which close the cut.
 * @property {Int32Array} sourceTriangles For each triangle, the one that it is part of, or -1 for a cap.
 * @property {Float32Array} sourceWeights For each index, the three weights of that source's corners. Zeros for a cap.
 * @property {boolean} isClosed Whether it has no open edge.
 */
/**
 * What lies on each side of the plane, or null where nothing does.
 * @template T
 * @typedef {{ negative: T | null, positive: T | null }} Halves
 */
/**
 * Seen from the positive side, the solid is on a polyline's left. A closed one does not repeat its first point.
 * @typedef {object} CrossSection
 * @property {'negative' | 'positive' | 'both'} side Where the geometry lies.
 * @property {{ points: Float32Array, isClosed: boolean }[]} polylines Its outlines. The last point of a closed one
 *   leads back to the first.
 */

const CAP_RULES = { closed: c.CAIRN_CAP_CLOSED, loops: c.CAIRN_CAP_LOOPS, none: c.CAIRN_CAP_NONE };
const SIDES = /** @type {const} */ (['negative', 'positive', 'both']);
const AXES = { x: 0, y: 1, z: 2 };
const KINDS = kindTable({ box: GEOMETRY_KINDS.box, hull: GEOMETRY_KINDS.hull }, IGNORED_SETTINGS);

const PLANE_OPTIONS = optionTable({ normal: null, offset: null });
const CUT_OPTIONS = optionTable({ tolerance: null });
const MESH_CUT_OPTIONS = optionTable({
  tolerance: [c.SPLIT_DEF.tolerance, writeFloat],
  weldTolerance: [c.SPLIT_DEF.weldTolerance, writeFloat],
  caps: [c.SPLIT_DEF.caps, choiceWriter(CAP_RULES)],
});

/** @param {SplitPlane} plane */
function planeOf(plane, address = scratch(c.PLANE.sizeof)) {
  checkOptions(PLANE_OPTIONS, plane, 'plane');
  const { normal, offset = 0 } = plane;
  writeVec3(address + c.PLANE.normal, normal, 'normal');
  writeFloat(address + c.PLANE.offset, offset, 'offset');
  return address;
}

/** @param {CutOptions} options */
function toleranceOf(options) {
  checkOptions(CUT_OPTIONS, options);
  const { tolerance = 0 } = options;
  return number(tolerance, 'tolerance');
}

/**
 * @param {Temporaries} temporaries
 * @param {Triangles} mesh
 * @param {SplitPlane} plane
 * @param {MeshCutOptions} options
 */
function splitDef(temporaries, mesh, plane, options) {
  requireOptions(mesh, 'mesh');
  limitMesh(mesh.vertices, mesh.indices, c.CAIRN_MAX_MESH_TRIANGLES);
  const vertices = points(temporaries, mesh.vertices, 'vertices');
  const indices = (mesh.indices ?? null) === null ? null : numbers(temporaries, Uint32Array, mesh.indices, 'indices');
  const def = scratch(c.SPLIT_DEF.sizeof);
  c.cairn_init_split_def(def, c.SPLIT_DEF.sizeof);
  writeSpan(def + c.SPLIT_DEF.vertices, def + c.SPLIT_DEF.vertexCount, vertices);
  if (indices) writeSpan(def + c.SPLIT_DEF.indices, def + c.SPLIT_DEF.indexCount, indices);
  planeOf(plane, def + c.SPLIT_DEF.plane);
  return writeOptions(def, MESH_CUT_OPTIONS, options);
}

/**
 * A copy of the 32-bit numbers that a field points to.
 * @param {number} field
 * @param {number} count
 */
function readWords(field, count) {
  return copyBytes(i32[field >> 2], 4 * count).buffer;
}

/**
 * @param {number} split
 * @param {number} side
 */
function readHalf(split, side) {
  const half = resultOf(c.MESH_HALF, c.cairn_mesh_split_get_half, split, side);
  const count = i32[(half + c.MESH_HALF.triangleCount) >> 2];
  if (count === 0) return null;
  const mesh = {
    vertices: new Float32Array(readWords(half + c.MESH_HALF.vertices, 3 * i32[(half + c.MESH_HALF.vertexCount) >> 2])),
    indices: new Uint32Array(readWords(half + c.MESH_HALF.indices, 3 * count)),
  };
  return /** @type {MeshHalf} */ (
    Object.defineProperties(mesh, {
      capCount: { value: i32[(half + c.MESH_HALF.capCount) >> 2] },
      sourceTriangles: { value: new Int32Array(readWords(half + c.MESH_HALF.sourceTriangles, count)) },
      sourceWeights: { value: new Float32Array(readWords(half + c.MESH_HALF.sourceWeights, 9 * count)) },
      isClosed: { value: u8[half + c.MESH_HALF.isClosed] !== 0 },
    })
  );
}

/**
 * The halves are welded, and those of a closed mesh are closed.
 * @param {Triangles} mesh
 * @param {SplitPlane} plane
 * @param {MeshCutOptions} [options]
 * @returns {Halves<MeshHalf>}
 */
export function splitMesh(mesh, plane, options = {}) {
  enter('splitMesh');
  return withTemporaries((temporaries) => {
    const split = finish(c.cairn_split_mesh(splitDef(temporaries, mesh, plane, options)));
    temporaries.hold(split, c.cairn_destroy_mesh_split);
    return { negative: readHalf(split, c.CAIRN_SIDE_NEGATIVE), positive: readHalf(split, c.CAIRN_SIDE_POSITIVE) };
  });
}

/**
 * Splits a box or a hull into hulls, in the frame that it was placed in.
 * @param {GeometryOptions & { type: 'box' | 'hull' }} geometry
 * @param {SplitPlane} plane
 * @param {CutOptions} [options]
 * @returns {Halves<Hull> & { isSimplified: boolean }} A half with over 128 vertices loses those that add least.
 */
export function splitConvex(geometry, plane, options = {}) {
  enter('splitConvex');
  return withGeometry(KINDS, geometry, (address) => {
    const result = scratch(c.CONVEX_SPLIT.sizeof);
    finish(c.cairn_split_convex(address, planeOf(plane), toleranceOf(options), result));
    const [negative, positive] = [c.CONVEX_SPLIT.negative, c.CONVEX_SPLIT.positive]
      .map((field) => i32[(result + field) >> 2])
      .map((hull) => (hull ? new Hull(INTERNAL, hull) : null));
    return { negative, positive, isSimplified: u8[result + c.CONVEX_SPLIT.isSimplified] !== 0 };
  });
}

/**
 * Each piece runs the same way as the whole. `fraction` is how far along it was cut, or null if it was not.
 * @param {Vec3Like} start
 * @param {Vec3Like} end
 * @param {SplitPlane} plane
 * @param {CutOptions} [options]
 * @returns {Halves<[Vec3, Vec3]> & { fraction: number | null }}
 */
export function splitSegment(start, end, plane, options = {}) {
  enter('splitSegment');
  const from = vec3(start, 'start');
  const to = vec3(end, 'end');
  const result = scratch(c.SEGMENT_SPLIT.sizeof);
  finish(c.cairn_split_segment(from, to, planeOf(plane), toleranceOf(options), result));
  const isCut = i32[(result + c.SEGMENT_SPLIT.side) >> 2] === c.CAIRN_SIDE_BOTH;
  const cut = result + c.SEGMENT_SPLIT.point;
  /** @type {([Vec3, Vec3] | null)[]} */
  const pieces = [[readVec3(from), readVec3(isCut ? cut : to)], isCut ? [readVec3(cut), readVec3(to)] : null];
  if (i32[(result + c.SEGMENT_SPLIT.startSide) >> 2] === c.CAIRN_SIDE_POSITIVE) pieces.reverse();
  const fraction = isCut ? f32[(result + c.SEGMENT_SPLIT.fraction) >> 2] : null;
  return { negative: pieces[0], positive: pieces[1], fraction };
}

/**
 * Splits an axis-aligned box where its coordinate on `axis` is `offset`.
 * @param {{ lower: Vec3Like, upper: Vec3Like }} box
 * @param {keyof typeof AXES} axis
 * @param {number} offset
 * @param {CutOptions} [options]
 * @returns {Halves<{ lower: Vec3, upper: Vec3 }>}
 */
export function splitAabb(box, axis, offset, options = {}) {
  enter('splitAabb');
  const given = scratch(c.AABB.sizeof);
  writeAabb(given, box, 'box');
  const result = scratch(c.AABB_SPLIT.sizeof);
  finish(c.cairn_split_aabb(given, choice(AXES, axis, 'axis'), number(offset, 'offset'), toleranceOf(options), result));
  const side = i32[(result + c.AABB_SPLIT.side) >> 2];
  return {
    negative: side === c.CAIRN_SIDE_POSITIVE ? null : readAabb(result + c.AABB_SPLIT.negative),
    positive: side === c.CAIRN_SIDE_NEGATIVE ? null : readAabb(result + c.AABB_SPLIT.positive),
  };
}

/**
 * @param {number} section
 * @param {number} index
 */
function readPolyline(section, index) {
  const line = resultOf(c.POLYLINE, c.cairn_cross_section_get_polyline, section, index);
  return {
    points: new Float32Array(readWords(line + c.POLYLINE.points, 3 * i32[(line + c.POLYLINE.pointCount) >> 2])),
    isClosed: u8[line + c.POLYLINE.isClosed] !== 0,
  };
}

/**
 * Where a plane meets a mesh, a box or a hull, faces that lie in it included.
 * @param {Triangles | (GeometryOptions & { type: 'box' | 'hull' })} geometry
 * @param {SplitPlane} plane
 * @param {Omit<MeshCutOptions, 'caps'>} [options] `weldTolerance` is for a mesh only.
 * @returns {CrossSection}
 */
export function crossSection(geometry, plane, options = {}) {
  enter('crossSection');
  requireOptions(geometry, 'geometry');
  return withTemporaries((temporaries) => {
    const section = finish(
      'vertices' in geometry && !('type' in geometry)
        ? c.cairn_create_mesh_cross_section(splitDef(temporaries, geometry, plane, options))
        : withGeometry(KINDS, geometry, (address) =>
            c.cairn_create_convex_cross_section(address, planeOf(plane), toleranceOf(options)),
          ),
    );
    temporaries.hold(section, c.cairn_destroy_cross_section);
    const length = c.cairn_cross_section_get_polyline_count(section);
    return {
      side: SIDES[c.cairn_cross_section_get_side(section)],
      polylines: Array.from({ length }, (_, index) => readPolyline(section, index)),
    };
  });
}
