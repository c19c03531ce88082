// The queries of a 2D world.
import { OBJECTS, relay, RESULT, RESULTS } from '../facade.js';
import { closestPoints, timeOfImpact } from '../geometry.js';
import { AABB, LENGTH, VECTOR } from '../measures.js';
import { clipVector, PLANES, solvePlanes } from '../mover.js';
import {
  askWithMover,
  askWithShape,
  CAST,
  CAST_VISITOR,
  MOVER,
  MOVER_CAST,
  OVERLAP,
  OVERLAP_VISITOR,
  RAY,
} from '../queries.js';
import { castRays } from '../ray-batch.js';
import { planarId, unitsOf } from './base.js';
import { WorldContents } from './contents.js';

/** @import * as solid from '../../api.js' */
/** @import { Flat } from '../facade.js' */
/** @import { GeometryOptions, Points, Sweep } from '../geometry.js' */
/** @import { PoseLike, Vec2, Vec2Like } from '../measures.js' */
/** @import { CollisionPlane, Mover, PlaneLimit } from '../mover.js' */
/** @import { CastVisitor, OverlapVisitor } from '../queries.js' */
/** @import { RayHits } from '../ray-batch.js' */
/** @import { Shape } from '../shape.js' */

export class WorldQueries extends WorldContents {
  /**
   * The first surface that a ray enters between `origin` and `origin + translation`, or null.
   * @param {Vec2Like} origin
   * @param {Vec2Like} translation
   * @param {solid.QueryOptions} [options]
   * @returns {Flat<solid.RayHit> | null}
   */
  castRay(origin, translation, options) {
    return relay(this, 'castRay', RAY, [origin, translation, options], RESULT);
  }

  /**
   * Whether a ray hits anything, which is quicker to learn than what it hits first.
   * @param {Vec2Like} origin
   * @param {Vec2Like} translation
   * @param {solid.QueryOptions} [options]
   * @returns {boolean}
   */
  castRayAny(origin, translation, options) {
    return relay(this, 'castRayAny', RAY, [origin, translation, options]);
  }

  /**
   * Each shape that a ray hits, nearest first.
   * @param {Vec2Like} origin
   * @param {Vec2Like} translation
   * @param {solid.QueryOptions} [options]
   * @returns {Flat<solid.RayHit>[]}
   */
  castRayAll(origin, translation, options) {
    return relay(this, 'castRayAll', RAY, [origin, translation, options], RESULTS);
  }

  /**
   * Tells `visitor` of each shape that a ray hits, in an order that is not deterministic.
   * @param {Vec2Like} origin
   * @param {Vec2Like} translation
   * @param {CastVisitor} visitor
   * @param {solid.QueryOptions} [options]
   */
  castRayEach(origin, translation, visitor, options) {
    relay(this, 'castRayEach', { ...RAY, visitor: CAST_VISITOR }, [origin, translation, visitor, options]);
  }

  /**
   * castRay() for many rays at once, with no object for each hit.
   * @param {Points} origins
   * @param {Points} translations
   * @param {solid.QueryOptions} [options]
   * @param {RayHits} [reuse]
   * @returns {RayHits}
   */
  castRays(origins, translations, options, reuse) {
    return castRays(this, origins, translations, options, reuse);
  }

  /**
   * The first surface that geometry touches as it moves without turning, or null.
   * @param {GeometryOptions} geometry
   * @param {PoseLike} pose
   * @param {Vec2Like} translation
   * @param {solid.QueryOptions} [options]
   * @returns {Flat<solid.RayHit> | null}
   */
  castShape(geometry, pose, translation, options) {
    return askWithShape(this, 'castShape', CAST, [geometry, pose, translation, options], RESULT);
  }

  /**
   * Each shape that moving geometry touches, nearest first.
   * @param {GeometryOptions} geometry
   * @param {PoseLike} pose
   * @param {Vec2Like} translation
   * @param {solid.QueryOptions} [options]
   * @returns {Flat<solid.RayHit>[]}
   */
  castShapeAll(geometry, pose, translation, options) {
    return askWithShape(this, 'castShapeAll', CAST, [geometry, pose, translation, options], RESULTS);
  }

  /**
   * Tells `visitor` of each shape that moving geometry touches, in an order that is not deterministic.
   * @param {GeometryOptions} geometry
   * @param {PoseLike} pose
   * @param {Vec2Like} translation
   * @param {CastVisitor} visitor
   * @param {solid.QueryOptions} [options]
   */
  castShapeEach(geometry, pose, translation, visitor, options) {
    askWithShape(this, 'castShapeEach', { ...CAST, visitor: CAST_VISITOR }, [
      geometry,
      pose,
      translation,
      visitor,
      options,
    ]);
  }

  /**
   * The shapes that overlap some geometry.
   * @param {GeometryOptions} geometry
   * @param {PoseLike} pose
   * @param {solid.QueryOptions} [options]
   * @returns {Shape[]}
   */
  overlapShape(geometry, pose, options) {
    return askWithShape(this, 'overlapShape', OVERLAP, [geometry, pose, options], OBJECTS);
  }

  /**
   * Tells `visitor` of each shape that geometry overlaps, in an order that is not deterministic.
   * @param {GeometryOptions} geometry
   * @param {PoseLike} pose
   * @param {OverlapVisitor} visitor
   * @param {solid.QueryOptions} [options]
   */
  overlapShapeEach(geometry, pose, visitor, options) {
    askWithShape(this, 'overlapShapeEach', { ...OVERLAP, visitor: OVERLAP_VISITOR }, [
      geometry,
      pose,
      visitor,
      options,
    ]);
  }

  /**
   * The shapes that hold a point.
   * @param {Vec2Like} point
   * @param {solid.QueryOptions} [options]
   * @returns {Shape[]}
   */
  overlapPoint(point, options) {
    return relay(this, 'overlapPoint', { point: VECTOR }, [point, options], OBJECTS);
  }

  /**
   * Tells `visitor` of each shape that holds a point, in an order that is not deterministic.
   * @param {Vec2Like} point
   * @param {OverlapVisitor} visitor
   * @param {solid.QueryOptions} [options]
   */
  overlapPointEach(point, visitor, options) {
    relay(this, 'overlapPointEach', { point: VECTOR, visitor: OVERLAP_VISITOR }, [point, visitor, options]);
  }

  /**
   * The shapes whose bounds meet a box.
   * @param {{ lower: Vec2Like, upper: Vec2Like }} box
   * @param {solid.QueryOptions} [options]
   * @returns {Shape[]}
   */
  overlapAabb(box, options) {
    return relay(this, 'overlapAabb', { box: AABB }, [box, options], OBJECTS);
  }

  /**
   * Tells `visitor` of each shape whose bounds meet a box, in an order that is not deterministic.
   * @param {{ lower: Vec2Like, upper: Vec2Like }} box
   * @param {OverlapVisitor} visitor
   * @param {solid.QueryOptions} [options]
   */
  overlapAabbEach(box, visitor, options) {
    relay(this, 'overlapAabbEach', { box: AABB, visitor: OVERLAP_VISITOR }, [box, visitor, options]);
  }

  /**
   * The nearest point of any shape within a distance, or null.
   * @param {Vec2Like} point
   * @param {number} [maxDistance]
   * @param {solid.QueryOptions} [options]
   * @returns {Flat<solid.ClosestPoint> | null}
   */
  closestPoint(point, maxDistance = Infinity, options = undefined) {
    return relay(this, 'closestPoint', { point: VECTOR, maxDistance: LENGTH }, [point, maxDistance, options], RESULT);
  }

  /**
   * Between two pieces of convex geometry, which need not be in the world. The distance is 0 in overlap.
   * @param {GeometryOptions} a
   * @param {PoseLike} poseA
   * @param {GeometryOptions} b
   * @param {PoseLike} poseB
   */
  closestPoints(a, poseA, b, poseB) {
    return closestPoints(planarId(this, 'closestPoints'), a, poseA, b, poseB);
  }

  /**
   * The fraction of their sweeps at which two moving and turning pieces of convex geometry first meet, or null.
   * @param {GeometryOptions} a
   * @param {Sweep} sweepA
   * @param {GeometryOptions} b
   * @param {Sweep} sweepB
   */
  timeOfImpact(a, sweepA, b, sweepB) {
    return timeOfImpact(planarId(this, 'timeOfImpact'), a, sweepA, b, sweepB);
  }

  /**
   * The planes of the outlines that a capsule touches or is within 2 cm of, deepest first.
   * @param {Vec2Like} origin
   * @param {Mover} mover
   * @param {solid.QueryOptions} [options]
   * @returns {CollisionPlane[]}
   */
  collideMover(origin, mover, options) {
    return askWithMover(this, 'collideMover', MOVER, [origin, mover, options], PLANES);
  }

  /**
   * The fraction of a translation that a capsule can travel, sliding on what it rests on.
   * @param {Vec2Like} origin
   * @param {Mover} mover
   * @param {Vec2Like} translation
   * @param {solid.QueryOptions} [options]
   * @returns {number}
   */
  castMover(origin, mover, translation, options) {
    return askWithMover(this, 'castMover', MOVER_CAST, [origin, mover, translation, options]);
  }

  /**
   * The translation nearest to `target` that the planes allow. Sets each plane's `push`.
   * @type {(target: Vec2Like, planes: readonly PlaneLimit[]) => { translation: Vec2, iterationCount: number }}
   */
  solvePlanes(target, planes) {
    return solvePlanes(unitsOf(this, 'solvePlanes'), target, planes);
  }

  /**
   * Takes from a vector, such as a velocity, whatever leads into the planes that pushed and have `clipVelocity`.
   * @template [T=Vec2]
   * @param {Vec2Like} vector
   * @param {readonly PlaneLimit[]} planes
   * @param {T} [out]
   * @returns {T}
   */
  clipVector(vector, planes, out) {
    return clipVector(unitsOf(this, 'clipVector'), vector, planes, out);
  }
}
