// All that `cairn-physics/2d` exports but init(). It is bundled apart, so only 2D games download it.
export { getLogCallback, setLogCallback } from '../bridge/call.js';
export { CairnError } from '../bridge/errors.js';
export { joinRecordings } from '../join.js';
export { getMaterialPresetNames } from '../materials.js';
export { acos, atan2, cos, sin } from '../maths.js';
export { stripSave } from '../save.js';
export { SnapshotRing } from '../snapshot-ring.js';
export { Snapshot } from '../snapshot.js';
export { getByteCount, isSimdSupported } from '../system.js';
export { Body } from './body.js';
export { DistanceJoint, FilterJoint, Joint, MotorJoint, PrismaticJoint } from './joints.js';
export { RevoluteJoint, WeldJoint, WheelJoint } from './joints.js';
export { Player } from './player.js';
export { Shape } from './shape.js';
export { World } from './world.js';

/** @typedef {import('./body.js').BodyOptions} BodyOptions */
/** @typedef {import('./draw.js').DrawOptions} DrawOptions */
/** @typedef {import('./geometry.js').GeometryOptions} GeometryOptions */
/** @typedef {import('./joint-options.js').JointOptions} JointOptions */
/** @typedef {import('./measures.js').Pose} Pose */
/** @typedef {import('./measures.js').Vec2} Vec2 */
/** @typedef {import('./measures.js').Vec2Like} Vec2Like */
/** @typedef {import('./mover.js').CollisionPlane} CollisionPlane */
/** @typedef {import('./mover.js').Mover} Mover */
/** @typedef {import('./mover.js').PlaneLimit} PlaneLimit */
/** @typedef {import('./queries.js').CastVisitor} CastVisitor */
/** @typedef {import('./queries.js').OverlapVisitor} OverlapVisitor */
/** @typedef {import('./ray-batch.js').RayHits} RayHits */
/** @typedef {import('./shape.js').ShapeOptions} ShapeOptions */
/** @typedef {import('./sprites.js').Sprite} Sprite */
/** @typedef {import('./world-options.js').WorldOptions} WorldOptions */
/** @typedef {import('./world.js').ExplosionOptions} ExplosionOptions */
