// All that `cairn-physics/geometry` exports but init(). A module that the main entry point does not import is bundled
// apart from it, so only games that ask for these download them.
export { CairnError } from '../bridge/errors.js';
export { Compound, createCompound } from '../compound.js';
export { decompose, Decomposition, loadDecomposition } from '../decomposition.js';
export { createHeightField, HeightField, HOLE_MATERIAL } from '../height-field.js';
export { createCone, createCylinder, createHull, createRock, Hull } from '../hull.js';
export { makeBoxHull, makeCubeHull, makeOffsetBoxHull } from '../hull.js';
export { acos, atan2, cos, quatBetween, quatFromAxisAngle, quatMultiply, rotateVector, sin } from '../maths.js';
export { createBoxMesh, createGridMesh, createMesh, createWaveMesh, Mesh } from '../mesh.js';

export { contactManifolds, matchManifoldsByFeature, matchManifoldsByPosition, updateManifolds } from './manifolds.js';
export { addMass, massProperties, principalAxes, subtractMass, transformMass } from './mass.js';
export { crossSection, splitAabb, splitConvex, splitMesh, splitSegment } from './split.js';
export { boundingBox, boundingSphere, closestPoints, containsPoint, distance, intersects } from './proximity.js';
export { penetration, projectOntoSimplex, projectPoint } from './proximity.js';
export { castRay, castShape, getSweepPose, timeOfImpact } from './sweeps.js';

/** @typedef {import('../bridge/vectors.js').Quat} Quat */
/** @typedef {import('../bridge/vectors.js').QuatLike} QuatLike */
/** @typedef {import('../bridge/vectors.js').Vec3} Vec3 */
/** @typedef {import('../bridge/vectors.js').Vec3Like} Vec3Like */
/** @typedef {import('../decomposition.js').ConcaveMesh} ConcaveMesh */
/** @typedef {import('../decomposition.js').DecomposeOptions} DecomposeOptions */
/** @typedef {import('../geometry.js').GeometryOptions} GeometryOptions */
/** @typedef {import('../query.js').Pose} Pose */
/** @typedef {import('../records.js').MassData} MassData */
/** @typedef {import('./manifolds.js').Manifold} Manifold */
/** @typedef {import('./manifolds.js').ManifoldPoint} ManifoldPoint */
/** @typedef {import('./mass.js').PrincipalMass} PrincipalMass */
/** @typedef {import('./split.js').CrossSection} CrossSection */
/** @typedef {import('./split.js').MeshCutOptions} MeshCutOptions */
/** @typedef {import('./split.js').MeshHalf} MeshHalf */
/** @typedef {import('./split.js').SplitPlane} SplitPlane */
/** @typedef {import('./posed.js').BareGeometry} BareGeometry */
/** @typedef {import('./posed.js').Part} Part */
/** @typedef {import('./proximity.js').ClosestPoints} ClosestPoints */
/** @typedef {import('./proximity.js').Penetration} Penetration */
/** @typedef {import('./proximity.js').Projection} Projection */
/** @typedef {import('./proximity.js').SimplexProjection} SimplexProjection */
/** @typedef {import('./sweeps.js').Sweep} Sweep */
/** @typedef {import('./sweeps.js').SweepHit} SweepHit */
