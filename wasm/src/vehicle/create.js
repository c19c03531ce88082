// What `world.createVehicle()` takes.
import * as c from '../../../dist/engine.js';
import { Body } from '../body.js';
import { requireArray } from '../bridge/arrays.js';
import { begin, finish, mustBe, partOf, refusal, withBlock } from '../bridge/call.js';
import { i32, scratch, u8 } from '../bridge/memory.js';
import { optionTable, requireOptions, writeOptions } from '../bridge/options.js';
import { choice, writeFloat } from '../bridge/values.js';
import { writePosition, writeQuat, writeVec3 } from '../bridge/vectors.js';
import { writeHandle } from '../handle.js';
import { SETTINGS, WHEEL } from './options.js';

/** @import { QuatLike, Vec3Like } from '../bridge/vectors.js' */
/** @import { WorldState } from '../world-state.js' */
/** @import { SettingsOptions, WheelOptions } from './options.js' */

/**
 * @typedef {object} VehicleParts
 * @property {keyof typeof PRESETS} [preset] Gives every value that is left out; 'car'.
 * @property {Vec3Like} [position] Of the middle of the chassis; the origin.
 * @property {QuatLike} [rotation] Unturned, it faces +Z.
 * @property {Vec3Like} [halfExtents] m, of the chassis's box.
 * @property {Vec3Like} [centerOfMass] m, from its middle.
 * @property {number} [mass] kg
 * @property {Body} [chassis] A body of your own, in place of the five options above.
 * @property {WheelOptions} [wheel] For every wheel.
 * @property {readonly WheelOptions[]} [wheels] One for each wheel, over that. Each starts from the preset's wheel of
 *   its index, or from the preset's last.
 * @property {any} [userData] Of the vehicle.
 */
/** @typedef {VehicleParts & SettingsOptions} VehicleOptions */

const PRESETS = {
  car: c.CAIRN_PRESET_CAR,
  truck: c.CAIRN_PRESET_TRUCK,
  tank: c.CAIRN_PRESET_TANK,
  motorcycle: c.CAIRN_PRESET_MOTORCYCLE,
};

/** @type {Record<string, import('../bridge/options.js').Field>} */
const BOX_FIELDS = {
  position: [c.VEHICLE_DEF.position, writePosition],
  rotation: [c.VEHICLE_DEF.rotation, writeQuat],
  halfExtents: [c.VEHICLE_DEF.halfExtents, writeVec3],
  centerOfMass: [c.VEHICLE_DEF.centerOfMass, writeVec3],
  mass: [c.VEHICLE_DEF.mass, writeFloat],
};

const VEHICLE_OPTIONS = optionTable({
  ...BOX_FIELDS,
  chassis: [c.VEHICLE_DEF.chassis, writeChassis],
  preset: null,
  wheel: null,
  wheels: null,
  userData: null,
});
for (const [name, [offset, write]] of Object.entries(SETTINGS.fields)) {
  VEHICLE_OPTIONS.set(name, [c.VEHICLE_DEF.settings + offset, write]);
}

/** @type {import('../bridge/values.js').Writer} */
function writeChassis(address, body, name) {
  if (!(body instanceof Body)) throw mustBe(name, 'a Body', body);
  writeHandle(address, body);
}

/**
 * Fills `block` with the wheels, and points the definition at it.
 * @param {number} def
 * @param {number} block
 * @param {WheelOptions} common
 * @param {readonly WheelOptions[]} wheels
 */
function writeWheels(def, block, common, wheels) {
  const { sizeof } = c.WHEEL;
  const presets = i32[(def + c.VEHICLE_DEF.wheels) >> 2];
  const last = i32[(def + c.VEHICLE_DEF.wheelCount) >> 2] - 1;
  wheels.forEach((own, index) => {
    const address = block + index * sizeof;
    const source = presets + Math.min(index, last) * sizeof;
    u8.copyWithin(address, source, source + sizeof);
    writeOptions(address, WHEEL.table, common, 'wheel');
    writeOptions(address, WHEEL.table, own, `wheels[${index}]`);
  });
  i32[(def + c.VEHICLE_DEF.wheels) >> 2] = block;
  i32[(def + c.VEHICLE_DEF.wheelCount) >> 2] = wheels.length;
}

/**
 * @param {WorldState} owner
 * @param {VehicleOptions} options
 */
export function createVehicle(owner, options) {
  begin('createVehicle');
  requireOptions(options, 'options');
  const def = scratch(c.VEHICLE_DEF.sizeof);
  const { preset = 'car', wheel = {} } = options;
  c.cairn_init_vehicle_def(def, c.VEHICLE_DEF.sizeof, choice(PRESETS, preset, 'preset'));
  writeOptions(def, VEHICLE_OPTIONS, options);
  const clash =
    options.chassis && Object.entries(options).find(([key, value]) => key in BOX_FIELDS && value !== undefined);
  if (clash) throw refusal(`${clash[0]} cannot be given with chassis; set it on that body`);

  const { wheels: given = Array(i32[(def + c.VEHICLE_DEF.wheelCount) >> 2]).fill({}) } = options;
  requireArray(given, 'wheels');
  const wheels = Array.from({ length: given.length }, (_, index) => partOf(given, index, 'wheels'));
  const id = scratch(c.VEHICLE_ID.sizeof);
  withBlock(wheels.length * c.WHEEL.sizeof, (block) => {
    writeWheels(def, block, wheel, wheels);
    finish(c.cairn_create_vehicle(id, owner.id, def));
  });
  const vehicle = owner.vehicles.add(id);
  vehicle.userData = options.userData;
  vehicle.chassis.getShapes(); // which gives each its object, for later snapshots to keep
  return vehicle;
}
