// The world's queries against one body alone, enabled or not, as if it were at `bodyPose`.
import { castMoverAtBody, collideMoverWithBody } from '../mover.js';
import { castRayAtBody } from '../query.js';
import { castShapeAtBody, overlapShapeWithBody } from '../shape-query.js';
import { BodyMotion } from './motion.js';

/** @import { Vec3Like } from '../bridge/vectors.js' */
/** @import { CollisionPlane, Mover } from '../mover.js' */
/** @import { Pose, QueryOptions, RayHit } from '../query.js' */
/** @import { QueryGeometry } from '../shape-query.js' */

export class BodyQueries extends BodyMotion {
  /**
   * The closest hit of a ray on this body alone, or null.
   * @param {Pose} bodyPose
   * @param {Vec3Like} origin
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {RayHit | null}
   */
  castRay(bodyPose, origin, translation, options) {
    return castRayAtBody(this, bodyPose, origin, translation, options);
  }

  /**
   * The closest hit of moving geometry on this body alone, or null.
   * @param {Pose} bodyPose
   * @param {QueryGeometry} geometry
   * @param {Pose} pose
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {RayHit | null}
   */
  castShape(bodyPose, geometry, pose, translation, options) {
    return castShapeAtBody(this, bodyPose, geometry, pose, translation, options);
  }

  /**
   * Whether geometry overlaps this body.
   * @param {Pose} bodyPose
   * @param {QueryGeometry} geometry
   * @param {Pose} pose
   * @param {QueryOptions} [options]
   * @returns {boolean}
   */
  overlapShape(bodyPose, geometry, pose, options) {
    return overlapShapeWithBody(this, bodyPose, geometry, pose, options);
  }

  /**
   * The planes of this body alone that a mover touches.
   * @param {Pose} bodyPose
   * @param {Vec3Like} origin
   * @param {Mover} mover
   * @param {QueryOptions} [options]
   * @returns {CollisionPlane[]}
   */
  collideMover(bodyPose, origin, mover, options) {
    return collideMoverWithBody(this, bodyPose, origin, mover, options);
  }

  /**
   * The fraction of a translation that a mover can travel, against this body alone.
   * @param {Pose} bodyPose
   * @param {Vec3Like} origin
   * @param {Mover} mover
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {number}
   */
  castMover(bodyPose, origin, mover, translation, options) {
    return castMoverAtBody(this, bodyPose, origin, mover, translation, options);
  }
}
