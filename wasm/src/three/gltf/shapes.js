// The engine's geometry for a glTF collider or trigger. It is exact where the engine has such a shape, and noted if not.
import { Quaternion, Vector3 } from 'three';
import { describe } from '../../bridge/errors.js';
import { createHull } from '../../hull.js';
import { cos, sin } from '../../maths.js';
import { createMesh } from '../../mesh.js';
import { FITS, LEAST_HALF_EXTENT } from '../colliders.js';
import { areAlike, diagonalOf, isSheared } from '../frames.js';
import { hasArea, merge } from '../triangles.js';
import { sourceOf } from './plugin.js';

/** @import { Matrix4 } from 'three' */
/** @import { BodyType } from '../../body/options.js' */
/** @import { DecomposeOptions } from '../../decomposition.js' */
/** @import { GeometryOptions } from '../../geometry.js' */
/** @import { PhysicsFile } from './plugin.js' */
/** @import { GeometryData, ShapeData } from './schema.js' */

/** @typedef {BodyType | 'trigger'} Use Only a static or kinematic collider can do without a volume. */
/** @typedef {{ geometries: GeometryOptions[], notes: string[] }} Made */
/** @typedef {(shape: ShapeData, stretch: Matrix4, use: Use) => Made} Maker */

/** m, of a plane that has no bounds in the file and must have some here. */
const PLANE_SIZE = 2000;
const MOST_HULL_VERTICES = 128;
const CYLINDER_SIDES = 32;
/** With two poles, these give a hull no more vertices than it can keep. */
const CAPSULE_SIDES = 14;
const CAPSULE_RINGS = 8;

const UPSIDE_DOWN = new Quaternion(1, 0, 0, 0);

/** @type {(geometry: GeometryOptions, ...notes: string[]) => Made} */
const made = (geometry, ...notes) => ({ geometries: [geometry], notes });
/** @type {(reason: string) => Made} */
const nothing = (reason) => ({ geometries: [], notes: [`${reason}, so it is left out`] });

/**
 * @param {Vector3[]} points
 * @param {Matrix4} stretch
 * @returns {GeometryOptions}
 */
function hullOf(points, stretch) {
  return { type: 'hull', hull: createHull(points.map((point) => point.applyMatrix4(stretch))) };
}

/** @type {(radius: number, y: number, sides: number) => Vector3[]} */
function ring(radius, y, sides) {
  const step = (2 * Math.PI) / sides;
  return Array.from(
    { length: radius > 0 ? sides : 1 },
    (_, i) => new Vector3(radius * cos(i * step), y, radius * sin(i * step)),
  );
}

/**
 * @param {string} name
 * @param {ShapeData['capsule']} capsule
 * @param {Matrix4} stretch
 */
function makeCapsule(name, { height, radiusBottom, radiusTop }, stretch) {
  const { x, y, z } = diagonalOf(stretch);
  if (Math.max(radiusBottom, radiusTop) * x * y * z === 0) return nothing(`its ${name} has no volume`);
  const isEven = !isSheared(stretch) && areAlike(x, y) && areAlike(x, z);
  if (isEven && radiusBottom === radiusTop) {
    const radius = x * radiusTop;
    return made(height > 0 ? { type: 'capsule', radius, halfHeight: (y * height) / 2 } : { type: 'sphere', radius });
  }

  // Each ring is on the ball that reaches farther its way, and both balls have the one at the straight side.
  const points = [];
  const side =
    height > 0 ? (radiusBottom - radiusTop) / height : radiusBottom > radiusTop ? 2 : radiusBottom < radiusTop ? -2 : 0;
  const rises = Array.from({ length: CAPSULE_RINGS + 1 }, (_, i) => -cos((Math.PI * i) / CAPSULE_RINGS));
  const nearest = rises
    .slice(1, -1)
    .reduce((best, rise) => (Math.abs(rise - side) < Math.abs(best - side) ? rise : best));
  for (const [i, step] of rises.entries()) {
    const rise = step === nearest && Math.abs(side) < 1 ? side : step;
    const across = i % CAPSULE_RINGS === 0 ? 0 : Math.sqrt(1 - rise * rise);
    if (rise <= side) points.push(...ring(radiusBottom * across, radiusBottom * rise - height / 2, CAPSULE_SIDES));
    if (rise >= side) points.push(...ring(radiusTop * across, radiusTop * rise + height / 2, CAPSULE_SIDES));
  }
  return made(
    hullOf(points, stretch),
    `its ${name} ${isEven ? 'tapers' : 'is unevenly scaled'}, so it is approximated by a hull`,
  );
}

/** @type {Maker} */
function makeCylinder({ cylinder: { height, radiusBottom, radiusTop } }, stretch) {
  const { x, y, z } = diagonalOf(stretch);
  const [radius, halfHeight] = [x * Math.max(radiusBottom, radiusTop), (y * height) / 2];
  if (radius * halfHeight * z === 0) return nothing('its cylinder has no volume');
  const isRound = !isSheared(stretch) && areAlike(x, z);
  if (isRound && radiusBottom === radiusTop) return made({ type: 'cylinder', radius, halfHeight });
  if (isRound && radiusTop === 0) return made({ type: 'cone', radius, halfHeight });
  if (isRound && radiusBottom === 0) return made({ type: 'cone', radius, halfHeight, rotation: UPSIDE_DOWN });
  const points = [...ring(radiusBottom, -height / 2, CYLINDER_SIDES), ...ring(radiusTop, height / 2, CYLINDER_SIDES)];
  return made(
    hullOf(points, stretch),
    `its cylinder ${isRound ? 'tapers' : 'is unevenly scaled'}, so it is approximated by a hull`,
  );
}

/**
 * @param {number[]} size
 * @param {Matrix4} stretch
 */
function makeBox(size, stretch) {
  const half = new Vector3().fromArray(size).multiplyScalar(0.5);
  const halfExtents = diagonalOf(stretch).multiply(half);
  const isFlat = Math.min(...halfExtents) < LEAST_HALF_EXTENT;
  if (isFlat) {
    halfExtents.clampScalar(LEAST_HALF_EXTENT, Infinity);
    return made({ type: 'box', halfExtents }, `it is thickened to a box of ${2000 * LEAST_HALF_EXTENT} mm`);
  }
  if (!isSheared(stretch)) return made({ type: 'box', halfExtents });
  const corners = Array.from({ length: 8 }, (_, i) =>
    new Vector3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1).multiply(half),
  );
  return made(hullOf(corners, stretch));
}

/** @type {Maker} */
function makePlane({ plane: { sizeX, sizeZ, doubleSided } }, stretch, use) {
  const [alongX, alongZ] = [0, 2].map((axis) => new Vector3().setFromMatrixColumn(stretch, axis));
  const normal = alongZ.clone().cross(alongX);
  if (normal.lengthSq() === 0 || sizeX === 0 || sizeZ === 0) return nothing('its plane has no area');
  if (sizeX === undefined && sizeZ === undefined && !doubleSided && use === 'static') {
    return made({ type: 'plane', normal: normal.normalize() });
  }

  const notes = sizeX === undefined || sizeZ === undefined ? [`its unbounded plane is cut to ${PLANE_SIZE} m`] : [];
  const [width, depth] = [sizeX ?? PLANE_SIZE / alongX.length(), sizeZ ?? PLANE_SIZE / alongZ.length()];
  if (use === 'dynamic' || use === 'trigger') {
    const box = makeBox([width, 0, depth], stretch);
    return made(box.geometries[0], ...notes, ...box.notes);
  }
  const vertices = [0, 1, 2, 3].map((i) =>
    new Vector3(i & 1 ? width : -width, 0, i & 2 ? depth : -depth).multiplyScalar(0.5).applyMatrix4(stretch),
  );
  return made({ type: 'mesh', mesh: createMesh({ vertices, indices: [0, 2, 1, 1, 2, 3], doubleSided }) }, ...notes);
}

/** @type {Record<string, Maker>} */
const MAKERS = {
  sphere: ({ sphere: { radius } }, stretch) =>
    makeCapsule('sphere', { height: 0, radiusBottom: radius, radiusTop: radius }, stretch),
  box: ({ box }, stretch) => makeBox(box.size, stretch),
  capsule: ({ capsule }, stretch) => makeCapsule('capsule', capsule, stretch),
  cylinder: makeCylinder,
  plane: makePlane,
};

/**
 * -1 for each axis that a stretch mirrors, and 1 for the others.
 * @param {Matrix4} stretch
 */
export function mirrorsIn(stretch) {
  return new Vector3().fromArray([...diagonalOf(stretch)].map((value) => (value < 0 ? -1 : 1)));
}

/**
 * In the rigid frame of the node that has it.
 * @param {PhysicsFile} file
 * @param {GeometryData} geometry
 * @param {Matrix4} stretch
 * @param {Use} use
 * @param {DecomposeOptions} [options]
 * @returns {Made}
 */
export function makeGeometry(file, geometry, stretch, use, options) {
  if (stretch.getMaxScaleOnAxis() === 0) return nothing('its scale is zero');
  if (geometry.shape !== undefined) {
    const shape = file.shapes[geometry.shape];
    if (!Object.hasOwn(MAKERS, shape.type)) return nothing(`its shape has the unknown type ${describe(shape.type)}`);
    return MAKERS[shape.type](shape, stretch.clone().scale(mirrorsIn(stretch)), use);
  }

  const parts = file.parts.get(sourceOf(geometry)) ?? [];
  if (parts.length === 0) return nothing('its geometry has no triangles');
  if (!hasArea(merge(parts, stretch))) return nothing('its geometry has no area');
  const type = geometry.convexHull ? 'hull' : use === 'dynamic' || use === 'trigger' ? 'decomposition' : 'mesh';
  const colliders = FITS[type](parts, stretch, options);
  const notes = colliders.flatMap(({ geometry, hulls, isThickened }) => {
    if (isThickened) return 'its hull is flat, so it is thickened';
    if (hulls)
      return `its mesh must be solid, so it is approximated by ${hulls.length} hulls, to ${(1000 * hulls.error).toFixed(1)} mm`;
    if (geometry.type === 'hull' && geometry.hull.getVertexCount() === MOST_HULL_VERTICES) {
      return `its hull keeps only ${MOST_HULL_VERTICES} vertices`;
    }
    const dropped = geometry.type === 'mesh' ? geometry.mesh.droppedTriangleCount : 0;
    return dropped > 0 ? `${dropped} of its triangles have no area, so they are left out` : [];
  });
  return { geometries: colliders.map((collider) => collider.geometry), notes };
}
