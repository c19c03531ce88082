// The trials in Jolt, with CharacterVirtual, VehicleConstraint and a soft body.
import { createStage, MOVING_LAYER } from '../adapters/jolt.js';
import { FRICTION, GRAVITY, TIME_STEP } from '../scenes/content.js';
import { CHARACTER, CLOTH_MASS, THROTTLE } from './trials.js';

/** @import { Drive, Entrant, Hang, Walk } from './trials.js' */

/** @type {any} */
let Jolt;

/** @param {string} moduleUrl */
export async function start(moduleUrl) {
  Jolt = await (await import(moduleUrl)).default();
}

/** @param {any} vector */
const toArray = (vector) => [vector.GetX(), vector.GetY(), vector.GetZ()];

/** Its inner body is what others meet and queries find, as they do Cairn's. */
function describeCharacter() {
  const { radius, height, maxSlope } = CHARACTER;
  const capsule = new Jolt.CapsuleShapeSettings(height / 2 - radius, radius);
  const middle = new Jolt.Vec3(0, height / 2, 0);
  const shape = new Jolt.RotatedTranslatedShapeSettings(middle, new Jolt.Quat(0, 0, 0, 1), capsule).Create().Get();
  return Object.assign(new Jolt.CharacterVirtualSettings(), {
    mShape: shape,
    mInnerBodyShape: shape,
    mInnerBodyLayer: MOVING_LAYER,
    mMaxSlopeAngle: maxSlope,
    mSupportingVolume: new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -radius),
  });
}

/**
 * @param {Walk} trial
 * @returns {Entrant}
 */
export function characters({ scene, starts, velocities }) {
  const { jolt, system } = createStage(Jolt, scene);
  const settings = describeCharacter();
  const upright = new Jolt.Quat(0, 0, 0, 1);
  const walkers = starts.map((feet) => new Jolt.CharacterVirtual(settings, new Jolt.RVec3(...feet), upright, system));
  const stairs = new Jolt.ExtendedUpdateSettings();
  stairs.mWalkStairsStepUp.Set(0, CHARACTER.stepHeight, 0);
  const gravity = new Jolt.Vec3(0, GRAVITY, 0);
  const layers = new Jolt.DefaultBroadPhaseLayerFilter(jolt.GetObjectVsBroadPhaseLayerFilter(), MOVING_LAYER);
  const [objects, bodies, shapes] = [new Jolt.ObjectLayerFilter(), new Jolt.BodyFilter(), new Jolt.ShapeFilter()];
  const allocator = jolt.GetTempAllocator();
  const velocity = new Jolt.Vec3();
  return {
    step(step) {
      let next = 2 * step * walkers.length;
      for (const walker of walkers) {
        const rise = walker.IsSupported() ? 0 : walker.GetLinearVelocity().GetY();
        velocity.Set(velocities[next++], rise + GRAVITY * TIME_STEP, velocities[next++]);
        walker.SetLinearVelocity(velocity);
        walker.ExtendedUpdate(TIME_STEP, gravity, stairs, layers, objects, bodies, shapes, allocator);
      }
      jolt.Step(TIME_STEP, 1);
    },
    readPositions: () => walkers.map((walker) => toArray(walker.GetPosition())),
  };
}

/** Four wheels, of which the front two steer and the rear two drive, with anti-roll bars. */
function describeCar() {
  const settings = new Jolt.VehicleConstraintSettings();
  for (const z of [1.35, -1.35]) {
    const mLeftWheel = settings.mWheels.size();
    for (const x of [0.8, -0.8]) {
      const wheel = new Jolt.WheelSettingsWV();
      wheel.mPosition.Set(x, 0, z);
      wheel.mMaxSteerAngle = z > 0 ? 0.6 : 0;
      settings.mWheels.push_back(wheel);
    }
    const bar = Object.assign(new Jolt.VehicleAntiRollBar(), { mLeftWheel, mRightWheel: mLeftWheel + 1 });
    settings.mAntiRollBars.push_back(bar);
  }
  const controller = new Jolt.WheeledVehicleControllerSettings();
  const differential = Object.assign(new Jolt.VehicleDifferentialSettings(), { mLeftWheel: 2, mRightWheel: 3 });
  controller.mDifferentials.push_back(differential);
  settings.mController = controller;
  return settings;
}

function describeChassis() {
  const hull = new Jolt.BoxShapeSettings(new Jolt.Vec3(0.9, 0.3, 2.1));
  const shape = new Jolt.OffsetCenterOfMassShapeSettings(new Jolt.Vec3(0, -0.3, 0), hull).Create().Get();
  const pose = [new Jolt.RVec3(0, 0, 0), new Jolt.Quat(0, 0, 0, 1)];
  const settings = new Jolt.BodyCreationSettings(shape, ...pose, Jolt.EMotionType_Dynamic, MOVING_LAYER);
  settings.mOverrideMassProperties = Jolt.EOverrideMassProperties_CalculateInertia;
  settings.mMassPropertiesOverride.mMass = 1400;
  return settings;
}

/**
 * Each wheel casts a ray, which is Jolt's cheapest way.
 * @param {Drive} trial
 * @returns {Entrant}
 */
export function cars({ scene, starts, steers }) {
  const { jolt, system } = createStage(Jolt, scene);
  const [chassisSettings, carSettings] = [describeChassis(), describeCar()];
  const tester = new Jolt.VehicleCollisionTesterRay(MOVING_LAYER);
  const chassis = starts.map((position) => {
    chassisSettings.mPosition.Set(...position);
    return system.GetBodyInterface().CreateBody(chassisSettings);
  });
  const controllers = chassis.map((body) => {
    system.GetBodyInterface().AddBody(body.GetID(), Jolt.EActivation_Activate);
    const vehicle = new Jolt.VehicleConstraint(body, carSettings);
    vehicle.SetVehicleCollisionTester(tester);
    system.AddConstraint(vehicle);
    system.AddStepListener(new Jolt.VehicleConstraintStepListener(vehicle));
    return Jolt.castObject(vehicle.GetController(), Jolt.WheeledVehicleController);
  });
  system.OptimizeBroadPhase();
  return {
    step() {
      for (let i = 0; i < controllers.length; i++) controllers[i].SetDriverInput(THROTTLE, steers[i], 0, 0);
      jolt.Step(TIME_STEP, 1);
    },
    readPositions: () => chassis.map((body) => toArray(body.GetPosition())),
  };
}

/**
 * Inextensible edges, with tethers and the cheaper of Jolt's two kinds of bending.
 * @param {Hang} trial
 */
function describeCloth({ starts, side }) {
  const shared = new Jolt.SoftBodySharedSettings();
  const vertex = new Jolt.SoftBodySharedSettingsVertex();
  for (const [i, position] of starts.entries()) {
    vertex.mPosition = new Jolt.Float3(...position);
    vertex.mInvMass = i < side ? 0 : starts.length / CLOTH_MASS;
    shared.mVertices.push_back(vertex);
  }
  for (let i = 0; i < starts.length - side; i++) {
    if ((i + 1) % side === 0) continue;
    shared.AddFace(new Jolt.SoftBodySharedSettingsFace(i, i + side, i + side + 1, 0));
    shared.AddFace(new Jolt.SoftBodySharedSettingsFace(i, i + side + 1, i + 1, 0));
  }
  const attributes = Object.assign(new Jolt.SoftBodySharedSettingsVertexAttributes(), {
    mBendCompliance: 1,
    mLRAType: Jolt.SoftBodySharedSettings_ELRAType_GeodesicDistance,
  });
  shared.CreateConstraints(attributes, 1, Jolt.SoftBodySharedSettings_EBendType_Distance);
  shared.Optimize();
  return shared;
}

/**
 * @param {Hang} trial
 * @returns {Entrant}
 */
export function cloth(trial) {
  const { jolt, system } = createStage(Jolt, trial.scene);
  const pose = [new Jolt.RVec3(0, 0, 0), new Jolt.Quat(0, 0, 0, 1)];
  const settings = new Jolt.SoftBodyCreationSettings(describeCloth(trial), ...pose, MOVING_LAYER);
  Object.assign(settings, { mFriction: FRICTION, mAllowSleeping: false, mUpdatePosition: false });
  const body = system.GetBodyInterface().CreateSoftBody(settings);
  system.GetBodyInterface().AddBody(body.GetID(), Jolt.EActivation_Activate);
  const motion = Jolt.castObject(body.GetMotionProperties(), Jolt.SoftBodyMotionProperties);
  return {
    step: () => jolt.Step(TIME_STEP, 1),
    readPositions: () => trial.starts.map((_, i) => toArray(motion.GetVertex(i).mPosition)),
  };
}
