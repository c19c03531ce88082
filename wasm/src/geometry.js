// Every kind of geometry that can be a shape. A new kind is one more entry in GEOMETRY_KINDS.
import * as c from '../../dist/engine.js';
import { scratch } from './bridge/memory.js';
import { checkOptions } from './bridge/options.js';
import { withTemporaries } from './bridge/temporaries.js';
import { COMPOUND_KIND } from './compound.js';
import { HEIGHT_FIELD_KIND, HULL_KIND, MESH_KIND } from './kinds/assets.js';
import { chooseKind, readersOf, writeGeometry } from './kinds/kind.js';
import { CONVEX_KINDS, PLANE_KIND } from './kinds/primitives.js';

/** @import { Transform } from './bridge/vectors.js' */
/** @import { CompoundOptions, PlainCompound } from './compound.js' */
/** @import { HeightFieldShapeOptions, HullOptions, MeshShapeOptions, PlainHull, PlainSurface } from './kinds/assets.js' */
/** @import { GeometryKind, KindTable } from './kinds/kind.js' */
/** @import { FullPlacement, Placement } from './kinds/placement.js' */
/** @import { ConvexOptions, PlaneOptions, Primitive } from './kinds/primitives.js' */

/** @typedef {MeshShapeOptions | HeightFieldShapeOptions} SurfaceShapeOptions */
/**
 * @typedef {(ConvexOptions | HullOptions | PlaneOptions | SurfaceShapeOptions | CompoundOptions) & Placement}
 *   GeometryOptions
 */
/** @typedef {GeometryOptions['type']} ShapeType */

/**
 * In the body's frame, and in a form that addShape() takes.
 * @typedef {Primitive | HullOptions | (SurfaceShapeOptions & FullPlacement) | (CompoundOptions & Transform)} Geometry
 */
/** @typedef {Primitive | PlainHull | PlainSurface | PlainCompound} DebugGeometry */

/** @type {Record<ShapeType, GeometryKind>} */
export const GEOMETRY_KINDS = {
  ...CONVEX_KINDS,
  hull: HULL_KIND,
  plane: PLANE_KIND,
  mesh: MESH_KIND,
  heightField: HEIGHT_FIELD_KIND,
  compound: COMPOUND_KIND,
};

const TYPES_BY_CODE = Object.fromEntries(Object.entries(GEOMETRY_KINDS).map(([type, kind]) => [kind.code, type]));
const READERS = readersOf(GEOMETRY_KINDS);

/** @param {number} code */
export function shapeTypeOf(code) {
  return /** @type {ShapeType} */ (TYPES_BY_CODE[code]);
}

/** @type {(geometry: number) => Geometry} */
export const readGeometry = READERS.read;
/** @type {(geometry: number) => DebugGeometry} */
export const readDebugGeometry = READERS.readPlain;

/**
 * Lends `use` the engine's form of some geometry.
 * @template T
 * @param {KindTable} kinds The kinds that are allowed.
 * @param {unknown} options
 * @param {(geometry: number) => T} use
 */
export function withGeometry(kinds, options, use) {
  const { kind, table } = chooseKind(kinds, options, 'geometry');
  checkOptions(table, options, 'geometry');
  return withTemporaries((temporaries) => use(writeGeometry(scratch(c.GEOMETRY.sizeof), kind, options, temporaries)));
}
