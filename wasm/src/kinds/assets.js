// The kinds of geometry that refer to many points: hulls, meshes and height fields, and the proxies of queries.
import * as c from '../../../dist/engine.js';
import { limitPoints, points, writeSpan } from '../bridge/arrays.js';
import { finish, mustBe } from '../bridge/call.js';
import { INTERNAL } from '../bridge/internal.js';
import { f32, i32, scratch } from '../bridge/memory.js';
import { addressOf } from '../bridge/resource.js';
import { hexDigits } from '../bridge/values.js';
import { readFrame, readVec3, vec3, writeVec3 } from '../bridge/vectors.js';
import { HeightField, triangulate } from '../height-field.js';
import { Hull, readFaces, readVertices } from '../hull.js';
import { Mesh, readMeshIndices, readMeshVertices } from '../mesh.js';
import { isPlaced, place, placedHash, placementOf, scaleOf, writeFrame } from './placement.js';
import { scaledRadius } from './primitives.js';

/** @import { Points } from '../bridge/arrays.js' */
/** @import { GeometryKind, WritableKind } from './kind.js' */
/** @import { FullPlacement } from './placement.js' */

/**
 * A shape of a hull from `createHull()`.
 * @typedef {{ type: 'hull', hull: Hull }} HullOptions
 */
/** @typedef {{ type: 'mesh', mesh: Mesh }} MeshShapeOptions Not for dynamic bodies. */
/** @typedef {{ type: 'heightField', heightField: HeightField }} HeightFieldShapeOptions Not for dynamic bodies. */
/**
 * For queries only: all that is within `radius` (0) of the convex hull of up to 128 points.
 * @typedef {{ type: 'proxy', points: Points, radius?: number }} ProxyOptions
 */

/**
 * A hull as data: three numbers for each vertex, and each face's vertices, anticlockwise from outside.
 * @typedef {{ type: 'hull', hash: string, vertices: Float32Array, faces: number[][] }} PlainHull
 */
/**
 * Scaled and placed, and anticlockwise from the front. Equal hashes mean equal triangles.
 * @typedef {object} PlainSurface
 * @property {'mesh' | 'heightField'} type Which it was made as.
 * @property {string} hash Equal for equal content, on every machine.
 * @property {Float32Array} vertices Three numbers for each.
 * @property {Uint32Array} indices Three for each triangle.
 * @property {boolean} doubleSided Whether the backs of the triangles collide too.
 */

/** @type {GeometryKind} */
export const HULL_KIND = {
  code: c.CAIRN_SHAPE_HULL,
  options: ['hull'],
  write(address, options, temporaries) {
    if (!(options.hull instanceof Hull)) throw mustBe('hull', 'a hull from createHull()', options.hull);
    let hull = addressOf(options.hull, 'hull');
    if (isPlaced(options)) {
      const frame = writeFrame(scratch(c.FRAME.sizeof), options);
      const scale = scaleOf(options);
      const key = JSON.stringify([hull, readFrame(frame), scale]);
      const transform = () => finish(c.cairn_js_transform_hull(hull, frame, vec3(scale, 'scale')));
      hull = temporaries.share(key, transform, c.cairn_destroy_hull);
    }
    i32[address >> 2] = hull;
  },
  read: (address) => ({ type: 'hull', hull: new Hull(INTERNAL, c.cairn_retain_hull(i32[address >> 2])) }),
  readPlain(address) {
    const hull = i32[address >> 2];
    const hash = hexDigits(c.cairn_hull_get_hash(hull));
    return { type: 'hull', hash, vertices: readVertices(hull), faces: readFaces(hull) };
  },
};

/** A height field's instance is laid out as a mesh's is. */
const INSTANCE = c.MESH_INSTANCE;

/**
 * @param {number} address
 * @param {number} asset
 * @param {import('./placement.js').Placement} options
 */
function writeInstance(address, asset, options) {
  writeFrame(address + INSTANCE.frame, options);
  writeVec3(address + INSTANCE.scale, scaleOf(options), 'scale');
  i32[(address + INSTANCE.mesh) >> 2] = asset;
}

/**
 * @param {number} address
 * @returns {[asset: number, placement: FullPlacement]}
 */
function readInstance(address) {
  const placement = { ...readFrame(address + INSTANCE.frame), scale: readVec3(address + INSTANCE.scale) };
  return [i32[(address + INSTANCE.mesh) >> 2], placement];
}

/**
 * Takes triangles into their body's frame, in place.
 * @param {{ vertices: Float32Array, indices: Uint32Array }} triangles
 * @param {bigint} hash
 * @param {FullPlacement} placement
 */
function placeTriangles({ vertices, indices }, hash, placement) {
  placeVertices(vertices, placement);
  const { x, y, z } = placement.scale;
  if (x * y * z < 0) {
    for (let i = 0; i < indices.length; i += 3) [indices[i + 1], indices[i + 2]] = [indices[i + 2], indices[i + 1]];
  }
  return { hash: hexDigits(placedHash(hash, placement)), vertices, indices };
}

/**
 * @param {Float32Array} vertices
 * @param {FullPlacement} placement
 */
function placeVertices(vertices, placement) {
  for (let i = 0; i < vertices.length; i += 3) {
    const { x, y, z } = place({ x: vertices[i], y: vertices[i + 1], z: vertices[i + 2] }, placement);
    vertices[i] = x;
    vertices[i + 1] = y;
    vertices[i + 2] = z;
  }
}

/** @type {GeometryKind} */
export const MESH_KIND = {
  code: c.CAIRN_SHAPE_MESH,
  options: ['mesh'],
  write(address, options) {
    if (!(options.mesh instanceof Mesh)) throw mustBe('mesh', 'a mesh from createMesh()', options.mesh);
    writeInstance(address, addressOf(options.mesh, 'mesh'), options);
  },
  read(address) {
    const [mesh, placement] = readInstance(address);
    return { type: 'mesh', mesh: new Mesh(INTERNAL, c.cairn_retain_mesh(mesh)), ...placement };
  },
  readPlain(address) {
    const [mesh, placement] = readInstance(address);
    const triangles = { vertices: readMeshVertices(mesh), indices: readMeshIndices(mesh) };
    const doubleSided = c.cairn_mesh_is_double_sided(mesh) !== 0;
    return { type: 'mesh', ...placeTriangles(triangles, c.cairn_mesh_get_hash(mesh), placement), doubleSided };
  },
};

/** @type {GeometryKind} */
export const HEIGHT_FIELD_KIND = {
  code: c.CAIRN_SHAPE_HEIGHT_FIELD,
  options: ['heightField'],
  write(address, options) {
    const field = options.heightField;
    if (!(field instanceof HeightField)) throw mustBe('heightField', 'a height field from createHeightField()', field);
    writeInstance(address, addressOf(field, 'heightField'), options);
  },
  read(address) {
    const [field, placement] = readInstance(address);
    return {
      type: 'heightField',
      heightField: new HeightField(INTERNAL, c.cairn_retain_height_field(field)),
      ...placement,
    };
  },
  readPlain(address) {
    const [field, placement] = readInstance(address);
    const triangles = placeTriangles(triangulate(field), c.cairn_height_field_get_hash(field), placement);
    return { type: 'heightField', ...triangles, doubleSided: false };
  },
};

/** @type {WritableKind} */
export const PROXY_KIND = {
  code: c.CAIRN_SHAPE_PROXY,
  options: ['points', 'radius'],
  write(address, options, temporaries) {
    const placement = placementOf(options);
    limitPoints(options.points, c.CAIRN_MAX_PROXY_POINTS, 'points');
    const span = points(temporaries, options.points, 'points');
    placeVertices(f32.subarray(span.address >> 2, (span.address >> 2) + 3 * span.count), placement);
    writeSpan(address + c.PROXY.points, address + c.PROXY.count, span);
    const { radius = 0 } = options;
    f32[(address + c.PROXY.radius) >> 2] = radius === 0 ? 0 : scaledRadius('rounded proxy', radius, placement.scale);
  },
};
