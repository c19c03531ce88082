// The queries of `World`. They see every change at once. Overlaps see sensors, and the others pass over them.
import { castMover, collideMover } from '../mover.js';
import { castRay, castRayAll, castRayAny, closestPoint, overlapAabb, overlapPoint } from '../query.js';
import { castRays } from '../ray-batch.js';
import { castShape, castShapeAll, overlapShape } from '../shape-query.js';
import { castRayEach, castShapeEach, overlapAabbEach, overlapPointEach, overlapShapeEach } from '../visitors.js';
import { stateOf } from './base.js';
import { WorldResults } from './results.js';

/** @import { Points } from '../bridge/arrays.js' */
/** @import { AabbLike, Vec3Like } from '../bridge/vectors.js' */
/** @import { CollisionPlane, Mover } from '../mover.js' */
/** @import { ClosestPoint, Pose, QueryOptions, RayHit, SoftBodyHit } from '../query.js' */
/** @import { RayHits } from '../ray-batch.js' */
/** @import { QueryGeometry } from '../shape-query.js' */
/** @import { Shape } from '../shape.js' */
/** @import { CastVisitor, OverlapVisitor } from '../visitors.js' */

export class WorldQueries extends WorldResults {
  /**
   * The first surface that a ray enters between `origin` and `origin + translation`. A ray does not hit a shape that it
   * starts inside.
   * @param {Vec3Like} origin
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {RayHit | SoftBodyHit | null}
   */
  castRay(origin, translation, options) {
    return castRay(stateOf(this), origin, translation, options);
  }

  /**
   * Whether the ray hits anything, which is quicker to learn than what it hits first.
   * @param {Vec3Like} origin
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {boolean}
   */
  castRayAny(origin, translation, options) {
    return castRayAny(stateOf(this), origin, translation, options);
  }

  /**
   * @param {Vec3Like} origin
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {(RayHit | SoftBodyHit)[]} One for each shape that the ray hits, nearest first.
   */
  castRayAll(origin, translation, options) {
    return castRayAll(stateOf(this), origin, translation, options);
  }

  /**
   * Tells `visitor` of each shape that a ray hits, and no soft body, in an order that is not deterministic.
   * @param {Vec3Like} origin
   * @param {Vec3Like} translation
   * @param {CastVisitor} visitor
   * @param {QueryOptions} [options]
   */
  castRayEach(origin, translation, visitor, options) {
    castRayEach(stateOf(this), origin, translation, visitor, options);
  }

  /**
   * castRay() for many rays at once, with no object for each hit.
   * @param {Points} origins
   * @param {Points} translations
   * @param {QueryOptions} [options]
   * @param {RayHits} [reuse] An earlier result for as many rays, to write over.
   * @returns {RayHits}
   */
  castRays(origins, translations, options, reuse) {
    return castRays(stateOf(this), origins, translations, options, reuse);
  }

  /**
   * The first surface that geometry touches as it moves without turning. A shape that it overlaps from the start is hit
   * at the fraction 0, with a zero normal.
   * @param {QueryGeometry} geometry
   * @param {Pose} pose
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {RayHit | null}
   */
  castShape(geometry, pose, translation, options) {
    return castShape(stateOf(this), geometry, pose, translation, options);
  }

  /**
   * @param {QueryGeometry} geometry
   * @param {Pose} pose
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {RayHit[]} One for each shape that it touches, nearest first.
   */
  castShapeAll(geometry, pose, translation, options) {
    return castShapeAll(stateOf(this), geometry, pose, translation, options);
  }

  /**
   * Tells `visitor` of each shape that moving geometry touches, in an order that is not deterministic.
   * @param {QueryGeometry} geometry
   * @param {Pose} pose
   * @param {Vec3Like} translation
   * @param {CastVisitor} visitor
   * @param {QueryOptions} [options]
   */
  castShapeEach(geometry, pose, translation, visitor, options) {
    castShapeEach(stateOf(this), geometry, pose, translation, visitor, options);
  }

  /**
   * @param {Vec3Like} point
   * @param {QueryOptions} [options]
   * @returns {Shape[]} Those that hold the point.
   */
  overlapPoint(point, options) {
    return overlapPoint(stateOf(this), point, options);
  }

  /**
   * Tells `visitor` of each shape that holds a point, in an order that is not deterministic.
   * @param {Vec3Like} point
   * @param {OverlapVisitor} visitor
   * @param {QueryOptions} [options]
   */
  overlapPointEach(point, visitor, options) {
    overlapPointEach(stateOf(this), point, visitor, options);
  }

  /**
   * @param {AabbLike} box
   * @param {QueryOptions} [options]
   * @returns {Shape[]} Those whose bounds meet the box.
   */
  overlapAabb(box, options) {
    return overlapAabb(stateOf(this), box, options);
  }

  /**
   * Tells `visitor` of each shape whose bounds meet a box, in an order that is not deterministic.
   * @param {AabbLike} box
   * @param {OverlapVisitor} visitor
   * @param {QueryOptions} [options]
   */
  overlapAabbEach(box, visitor, options) {
    overlapAabbEach(stateOf(this), box, visitor, options);
  }

  /**
   * @param {QueryGeometry} geometry
   * @param {Pose} pose
   * @param {QueryOptions} [options]
   * @returns {Shape[]} Those that the geometry overlaps.
   */
  overlapShape(geometry, pose, options) {
    return overlapShape(stateOf(this), geometry, pose, options);
  }

  /**
   * Tells `visitor` of each shape that geometry overlaps, in an order that is not deterministic.
   * @param {QueryGeometry} geometry
   * @param {Pose} pose
   * @param {OverlapVisitor} visitor
   * @param {QueryOptions} [options]
   */
  overlapShapeEach(geometry, pose, visitor, options) {
    overlapShapeEach(stateOf(this), geometry, pose, visitor, options);
  }

  /**
   * The nearest point of any shape.
   * @param {Vec3Like} point
   * @param {number} [maxDistance] m; 1,000 km at most, and by default.
   * @param {QueryOptions} [options]
   * @returns {ClosestPoint | null}
   */
  closestPoint(point, maxDistance = Infinity, options) {
    return closestPoint(stateOf(this), point, maxDistance, options);
  }

  /**
   * @param {Vec3Like} origin
   * @param {Mover} mover
   * @param {QueryOptions} [options]
   * @returns {CollisionPlane[]} Of the surfaces that a capsule touches or is within 2 cm of, deepest first.
   */
  collideMover(origin, mover, options) {
    return collideMover(stateOf(this), origin, mover, options);
  }

  /**
   * @param {Vec3Like} origin
   * @param {Mover} mover
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {number} The fraction of the translation that a capsule can travel, sliding on what it rests on.
   */
  castMover(origin, mover, translation, options) {
    return castMover(stateOf(this), origin, mover, translation, options);
  }
}
