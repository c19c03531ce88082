// All that the package exports but init(), which each entry point supplies for its own platform.
export { Body } from './body.js';
export { getLogCallback, setLogCallback } from './bridge/call.js';
export { CairnError } from './bridge/errors.js';
export { Character } from './character.js';
export { Compound, createCompound } from './compound.js';
export { decompose, Decomposition, loadDecomposition } from './decomposition.js';
export { createHeightField, HeightField, HOLE_MATERIAL } from './height-field.js';
export { createCone, createCylinder, createHull, createRock, Hull } from './hull.js';
export { makeBoxHull, makeCubeHull, makeOffsetBoxHull } from './hull.js';
export { Joint } from './joints/joint.js';
export { DistanceJoint, FilterJoint, GearJoint, MotorJoint, ParallelJoint, PrismaticJoint } from './joints/kinds.js';
export { RevoluteJoint, SphericalJoint, WeldJoint, WheelJoint } from './joints/kinds.js';
export { SixDofJoint } from './joints/six-dof.js';
export { getMaterialPresetNames } from './materials.js';
export { acos, atan2, cos, quatBetween, quatFromAxisAngle, quatMultiply, rotateVector, sin } from './maths.js';
export { createBoxMesh, createGridMesh, createMesh, createWaveMesh, Mesh } from './mesh.js';
export { clipVector, solvePlanes } from './mover.js';
export { joinRecordings } from './join.js';
export { Player } from './player.js';
export { Ragdoll } from './ragdoll/ragdoll.js';
export { fitRagdollShape, getReferenceRagdollRig, getReferenceRagdollShape } from './ragdoll/shape.js';
export { tightenRagdollLimits } from './ragdoll/shape.js';
export { SoftBody } from './soft/soft-body.js';
export { stripSave } from './save.js';
export { Shape } from './shape.js';
export { SnapshotRing } from './snapshot-ring.js';
export { Snapshot } from './snapshot.js';
export { getByteCount, isSimdSupported } from './system.js';
export { Vehicle } from './vehicle/vehicle.js';
export { World } from './world.js';

/** @typedef {import('./body/options.js').BodyOptions} BodyOptions */
/** @typedef {import('./body/options.js').BodyType} BodyType */
/** @typedef {import('./bridge/errors.js').ErrorCode} ErrorCode */
/** @typedef {import('./bridge/vectors.js').Aabb} Aabb */
/** @typedef {import('./bridge/vectors.js').QuatLike} QuatLike */
/** @typedef {import('./bridge/vectors.js').Quat} Quat */
/** @typedef {import('./bridge/vectors.js').TransformLike} TransformLike */
/** @typedef {import('./bridge/vectors.js').Transform} Transform */
/** @typedef {import('./bridge/vectors.js').Vec3Like} Vec3Like */
/** @typedef {import('./bridge/vectors.js').Vec3} Vec3 */
/** @typedef {import('./callbacks.js').CustomFilterCallback} CustomFilterCallback */
/** @typedef {import('./callbacks.js').MixCallback} MixCallback */
/** @typedef {import('./callbacks.js').PreSolveCallback} PreSolveCallback */
/** @typedef {import('./character.js').CharacterOptions} CharacterOptions */
/** @typedef {import('./compound.js').ChildOptions} ChildOptions */
/** @typedef {import('./loop.js').AdvanceOptions} AdvanceOptions */
/** @typedef {import('./decomposition.js').ConcaveBodyOptions} ConcaveBodyOptions */
/** @typedef {import('./decomposition.js').ConcaveMesh} ConcaveMesh */
/** @typedef {import('./decomposition.js').DecomposeOptions} DecomposeOptions */
/** @typedef {import('./draw.js').DrawOptions} DrawOptions */
/** @typedef {import('./events.js').ContactBeginEvent} ContactBeginEvent */
/** @typedef {import('./events.js').ContactData} ContactData */
/** @typedef {import('./events.js').ContactEndEvent} ContactEndEvent */
/** @typedef {import('./events.js').ContactPersistEvent} ContactPersistEvent */
/** @typedef {import('./events.js').HitEvent} HitEvent */
/** @typedef {import('./events.js').JointEvent} JointEvent */
/** @typedef {import('./events.js').RunawayEvent} RunawayEvent */
/** @typedef {import('./events.js').MoveEvent} MoveEvent */
/** @typedef {import('./events.js').SensorEvent} SensorEvent */
/** @typedef {import('./explosion.js').ExplosionOptions} ExplosionOptions */
/** @typedef {import('./fluids.js').Submersion} Submersion */
/** @typedef {import('./fluids.js').Water} Water */
/** @typedef {import('./fluids.js').WaterOptions} WaterOptions */
/** @typedef {import('./fluids.js').Wind} Wind */
/** @typedef {import('./fluids.js').WindOptions} WindOptions */
/** @typedef {import('./fracture.js').Breakable} Breakable */
/** @typedef {import('./fracture.js').DebrisEvent} DebrisEvent */
/** @typedef {import('./fracture.js').FractureEvent} FractureEvent */
/** @typedef {import('./fracture.js').FractureMesh} FractureMesh */
/** @typedef {import('./fracture.js').FractureOptions} FractureOptions */
/** @typedef {import('./geometry.js').DebugGeometry} DebugGeometry */
/** @typedef {import('./geometry.js').GeometryOptions} GeometryOptions */
/** @typedef {import('./geometry.js').Geometry} Geometry */
/** @typedef {import('./geometry.js').ShapeType} ShapeType */
/** @typedef {import('./height-field.js').HeightFieldOptions} HeightFieldOptions */
/** @typedef {import('./joints/create.js').AnyJoint} AnyJoint */
/** @template {JointType} [Type=JointType] @typedef {import('./joints/create.js').JointOptions<Type>} JointOptions */
/** @typedef {import('./joints/create.js').JointType} JointType */
/** @typedef {import('./joints/frames.js').Frame} Frame */
/** @typedef {import('./joints/six-dof.js').AxisName} AxisName */
/** @typedef {import('./joints/six-dof.js').JointAxis} JointAxis */
/** @typedef {import('./joints/six-dof.js').RadialLimit} RadialLimit */
/** @typedef {import('./layers.js').LayerOptions} LayerOptions */
/** @typedef {import('./listeners.js').BodyEvents} BodyEvents */
/** @typedef {import('./listeners.js').WorldEvents} WorldEvents */
/** @typedef {import('./materials.js').CombineRule} CombineRule */
/** @typedef {import('./materials.js').MaterialOptions} MaterialOptions */
/** @typedef {import('./materials.js').Material} Material */
/** @typedef {import('./materials.js').SurfaceMaterial} SurfaceMaterial */
/** @typedef {import('./materials.js').SurfaceOptions} SurfaceOptions */
/** @typedef {import('./mesh.js').MeshOptions} MeshOptions */
/** @typedef {import('./mover.js').CollisionPlane} CollisionPlane */
/** @typedef {import('./mover.js').Mover} Mover */
/** @typedef {import('./mover.js').PlaneLimit} PlaneLimit */
/** @typedef {import('./join.js').RecordingPart} RecordingPart */
/** @typedef {import('./player.js').Divergence} Divergence */
/** @typedef {import('./player.js').PlayerOptions} PlayerOptions */
/** @typedef {import('./player.js').RecordingInfo} RecordingInfo */
/** @typedef {import('./query.js').ClosestPoint} ClosestPoint */
/** @typedef {import('./query.js').Pose} Pose */
/** @typedef {import('./query.js').QueryOptions} QueryOptions */
/** @typedef {import('./query.js').RayHit} RayHit */
/** @typedef {import('./ragdoll/create.js').RagdollOptions} RagdollOptions */
/** @typedef {import('./ragdoll/pose.js').RagdollPose} RagdollPose */
/** @typedef {import('./ragdoll/ragdoll.js').AnchorOptions} AnchorOptions */
/** @typedef {import('./ragdoll/shape.js').BoneName} BoneName */
/** @typedef {import('./ragdoll/shape.js').RagdollRig} RagdollRig */
/** @typedef {import('./ragdoll/shape.js').RagdollShape} RagdollShape */
/** @typedef {import('./soft/create.js').ClothOptions} ClothOptions */
/** @typedef {import('./soft/create.js').RopeOptions} RopeOptions */
/** @typedef {import('./soft/create.js').SoftBodyOptions} SoftBodyOptions */
/** @typedef {import('./soft/settings.js').SoftBodySettings} SoftBodySettings */
/** @typedef {import('./query.js').SoftBodyHit} SoftBodyHit */
/** @typedef {import('./ray-batch.js').RayHits} RayHits */
/** @typedef {import('./records.js').FilterOptions} FilterOptions */
/** @typedef {import('./records.js').Filter} Filter */
/** @typedef {import('./records.js').MassData} MassData */
/** @typedef {import('./records.js').MotionLocks} MotionLocks */
/** @typedef {import('./save.js').LoadOptions} LoadOptions */
/** @typedef {import('./save.js').LoadReport} LoadReport */
/** @typedef {import('./save.js').SaveOptions} SaveOptions */
/** @typedef {import('./shape-options.js').ShapeOptions} ShapeOptions */
/** @typedef {import('./shape-query.js').QueryGeometry} QueryGeometry */
/** @typedef {import('./start/runtime.js').InitOptions} InitOptions */
/** @typedef {import('./vehicle/create.js').VehicleOptions} VehicleOptions */
/** @typedef {import('./vehicle/options.js').VehicleSettings} VehicleSettings */
/** @typedef {import('./vehicle/options.js').WheelOptions} WheelOptions */
/** @typedef {import('./vehicle/options.js').Wheel} Wheel */
/** @typedef {import('./vehicle/vehicle.js').VehicleInput} VehicleInput */
/** @typedef {import('./vehicle/vehicle.js').VehicleState} VehicleState */
/** @typedef {import('./vehicle/vehicle.js').WheelState} WheelState */
/** @typedef {import('./visitors.js').CastVisitor} CastVisitor */
/** @typedef {import('./visitors.js').OverlapVisitor} OverlapVisitor */
/** @typedef {import('./world-options.js').BroadPhase} BroadPhase */
/** @typedef {import('./world-options.js').WorldOptions} WorldOptions */
