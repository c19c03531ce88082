// All that the package exports but init(), which each entry point supplies for its own platform.
export { Body } from './body.js';
export { getLogCallback, setLogCallback } from './bridge/call.js';
export { CairnError } from './bridge/errors.js';
export { createHull, Hull, makeBoxHull, makeCubeHull, makeOffsetBoxHull } from './hull.js';
export { acos, atan2, cos, quatFromAxisAngle, quatMultiply, rotateVector, sin } from './maths.js';
export { Player } from './player.js';
export { Shape } from './shape.js';
export { Snapshot } from './snapshot.js';
export { getByteCount, isSimdSupported } from './system.js';
export { World } from './world.js';

/** @typedef {import('./body.js').BodyOptions} BodyOptions */
/** @typedef {import('./body.js').BodyType} BodyType */
/** @typedef {import('./bridge/errors.js').ErrorCode} ErrorCode */
/** @typedef {import('./bridge/vectors.js').Aabb} Aabb */
/** @typedef {import('./bridge/vectors.js').Quat} Quat */
/** @typedef {import('./bridge/vectors.js').QuatLike} QuatLike */
/** @typedef {import('./bridge/vectors.js').Transform} Transform */
/** @typedef {import('./bridge/vectors.js').TransformLike} TransformLike */
/** @typedef {import('./bridge/vectors.js').Vec3} Vec3 */
/** @typedef {import('./bridge/vectors.js').Vec3Like} Vec3Like */
/** @typedef {import('./draw.js').DrawOptions} DrawOptions */
/** @typedef {import('./events.js').ContactBeginEvent} ContactBeginEvent */
/** @typedef {import('./events.js').ContactData} ContactData */
/** @typedef {import('./events.js').ContactEndEvent} ContactEndEvent */
/** @typedef {import('./events.js').HitEvent} HitEvent */
/** @typedef {import('./events.js').MoveEvent} MoveEvent */
/** @typedef {import('./geometry.js').DebugGeometry} DebugGeometry */
/** @typedef {import('./geometry.js').Geometry} Geometry */
/** @typedef {import('./geometry.js').GeometryOptions} GeometryOptions */
/** @typedef {import('./geometry.js').ShapeType} ShapeType */
/** @typedef {import('./listeners.js').BodyEvents} BodyEvents */
/** @typedef {import('./listeners.js').WorldEvents} WorldEvents */
/** @typedef {import('./mixing.js').MixCallback} MixCallback */
/** @typedef {import('./query.js').QueryOptions} QueryOptions */
/** @typedef {import('./query.js').RayHit} RayHit */
/** @typedef {import('./records.js').Filter} Filter */
/** @typedef {import('./records.js').FilterOptions} FilterOptions */
/** @typedef {import('./records.js').MassData} MassData */
/** @typedef {import('./records.js').MotionLocks} MotionLocks */
/** @typedef {import('./records.js').SurfaceMaterial} SurfaceMaterial */
/** @typedef {import('./shape.js').ShapeOptions} ShapeOptions */
/** @typedef {import('./start/runtime.js').InitOptions} InitOptions */
/** @typedef {import('./world-options.js').WorldOptions} WorldOptions */
