// Making a joint, and objects of the right class for those that the engine made.
import * as c from '../../../dist/engine.js';
import { Body } from '../body.js';
import { begin, mustBe } from '../bridge/call.js';
import { f32, scratch } from '../bridge/memory.js';
import { requireOptions, writeOptions } from '../bridge/options.js';
import { choice } from '../bridge/values.js';
import { resultOf } from '../bridge/vectors.js';
import { writeHandle } from '../handle.js';
import { placeFrames, presentLength } from './frames.js';
import { Joint } from './joint.js';
import { DistanceJoint, FilterJoint, GearJoint, MotorJoint, ParallelJoint, PrismaticJoint } from './kinds.js';
import { RevoluteJoint, SphericalJoint, WeldJoint, WheelJoint } from './kinds.js';
import { DISTANCE_OPTIONS, FILTER_OPTIONS, GEAR_OPTIONS, MOTOR_OPTIONS, PARALLEL_OPTIONS } from './options.js';
import { PRISMATIC_OPTIONS, REVOLUTE_OPTIONS, SIX_DOF_OPTIONS, SPHERICAL_OPTIONS } from './options.js';
import { WELD_OPTIONS, WHEEL_OPTIONS } from './options.js';
import { SixDofJoint } from './six-dof.js';

/** @import { HandleTable } from '../handle-table.js' */
/** @import { WorldState } from '../world-state.js' */
/** @import { DistanceOptions, EachBodyOptions, GearOptions, MotorOptions, ParallelOptions } from './options.js' */
/** @import { PrismaticOptions, RevoluteOptions, SharedJointOptions, SphericalOptions } from './options.js' */
/** @import { WeldOptions, WheelOptions } from './options.js' */
/** @import { SixDofOptions } from './six-dof.js' */

/**
 * @typedef {object} OptionsByType
 * @property {DistanceOptions & EachBodyOptions} distance
 * @property {MotorOptions} motor
 * @property {{}} filter
 * @property {ParallelOptions} parallel
 * @property {PrismaticOptions} prismatic
 * @property {RevoluteOptions} revolute
 * @property {SphericalOptions} spherical
 * @property {WeldOptions} weld
 * @property {WheelOptions} wheel
 * @property {SixDofOptions} sixDof
 * @property {GearOptions & EachBodyOptions} gear
 */
/** @typedef {keyof OptionsByType} JointType */
/**
 * What `createJoint()` takes. `type` says which further options there are.
 * @template {JointType} [Type=JointType]
 * @typedef {{ [Each in Type]: { type: Each } & SharedJointOptions & OptionsByType[Each] }[Type]} JointOptions
 */
/**
 * @typedef {DistanceJoint | MotorJoint | FilterJoint | ParallelJoint | PrismaticJoint | RevoluteJoint | SphericalJoint
 *   | WeldJoint | WheelJoint | SixDofJoint | GearJoint} AnyJoint
 */

const KINDS = {
  distance: { code: c.CAIRN_JOINT_DISTANCE, Class: DistanceJoint, ...DISTANCE_OPTIONS },
  motor: { code: c.CAIRN_JOINT_MOTOR, Class: MotorJoint, ...MOTOR_OPTIONS },
  filter: { code: c.CAIRN_JOINT_FILTER, Class: FilterJoint, ...FILTER_OPTIONS },
  parallel: { code: c.CAIRN_JOINT_PARALLEL, Class: ParallelJoint, ...PARALLEL_OPTIONS },
  prismatic: { code: c.CAIRN_JOINT_PRISMATIC, Class: PrismaticJoint, ...PRISMATIC_OPTIONS },
  revolute: { code: c.CAIRN_JOINT_REVOLUTE, Class: RevoluteJoint, ...REVOLUTE_OPTIONS },
  spherical: { code: c.CAIRN_JOINT_SPHERICAL, Class: SphericalJoint, ...SPHERICAL_OPTIONS },
  weld: { code: c.CAIRN_JOINT_WELD, Class: WeldJoint, ...WELD_OPTIONS },
  wheel: { code: c.CAIRN_JOINT_WHEEL, Class: WheelJoint, ...WHEEL_OPTIONS },
  sixDof: { code: c.CAIRN_JOINT_SIX_DOF, Class: SixDofJoint, ...SIX_DOF_OPTIONS },
  gear: { code: c.CAIRN_JOINT_GEAR, Class: GearJoint, ...GEAR_OPTIONS },
};

const CLASSES = new Map(Object.values(KINDS).map(({ code, Class }) => [code, Class]));

/**
 * @param {WorldState} owner
 * @param {JointOptions} options
 */
export function createJoint(owner, options) {
  begin('createJoint');
  requireOptions(options, 'options');
  const { code, size, table } = choice(KINDS, options.type, 'type');
  const def = scratch(size);
  c.cairn_init_joint_def(def, size, code);
  writeOptions(def, table, options);
  const hasA = writeBody(def + c.JOINT_DEF.bodyIdA, options.bodyA, 'bodyA');
  const hasB = writeBody(def + c.JOINT_DEF.bodyIdB, options.bodyB, 'bodyB');

  // A stale body is left for the engine to refuse by name.
  if (hasA && hasB) {
    placeFrames(def, options);
    if (options.type === 'distance' && options.length === undefined) {
      const length = presentLength(def);
      f32[(def + c.DISTANCE_JOINT_DEF.length) >> 2] = length;
    }
  }
  const joint = owner.joints.add(resultOf(c.JOINT_ID, c.cairn_create_joint, owner.id, def));
  joint.userData = options.userData;
  return joint;
}

/**
 * @param {number} address
 * @param {unknown} body
 * @param {string} name
 * @returns {boolean} Whether it is live.
 */
function writeBody(address, body, name) {
  if (!(body instanceof Body)) throw mustBe(name, 'a body (a static one, to join the other to the world)', body);
  return c.cairn_body_is_valid(writeHandle(address, body)) !== 0;
}

/**
 * A joint that broke before anything asked for it, in a replay, has no kind left to learn, and is a plain Joint.
 * @param {HandleTable<any>} table
 * @param {number} address
 */
export function jointObject(table, address) {
  const Class = c.cairn_joint_is_valid(address) ? CLASSES.get(c.cairn_joint_get_type(address)) : undefined;
  return /** @type {AnyJoint} */ (new (Class ?? Joint)(table, address));
}
