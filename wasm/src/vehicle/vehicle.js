// Vehicles. The object holds only a handle: all else is in the world, and so follows a restore.
import * as c from '../../../dist/engine.js';
import { finish } from '../bridge/call.js';
import { f32, i32, scratch, u8 } from '../bridge/memory.js';
import { checkOptions, optionTable, writeOptions } from '../bridge/options.js';
import { flag, integer, readWideId, writeFloat } from '../bridge/values.js';
import { readPosition, readTransform, readVec3, recordToFill, resultOf } from '../bridge/vectors.js';
import { Handle, handle, ownerOf } from '../handle.js';
import { SETTINGS, WHEEL } from './options.js';

/** @import { Body } from '../body.js' */
/** @import { Quat, Transform, TransformOut, Vec3 } from '../bridge/vectors.js' */
/** @import { Shape } from '../shape.js' */
/** @import { SettingsOptions, VehicleSettings, Wheel, WheelOptions } from './options.js' */

/**
 * @typedef {object} VehicleInput
 * @property {number} throttle -1 to 1. An automatic takes the sign as the way to go, and brakes first if it must.
 * @property {number} brake 0 to 1
 * @property {number} steer -1 for left, to 1 for right.
 * @property {number} handbrake 0 to 1
 */

/**
 * @typedef {object} VehicleState
 * @property {number} speed m/s forward, over the ground.
 * @property {number} rpm Of the engine.
 * @property {number} steer Where the steering has got to, -1 to 1.
 * @property {number} gear -1 is reverse, and 0 is neutral.
 * @property {number} touchingWheelCount On the ground.
 * @property {boolean} isShifting And so without drive.
 */

/**
 * @typedef {object} WheelState From `load` on, all is zero or null unless the wheel touches the ground.
 * @property {Vec3} position Of its centre, in the world.
 * @property {Quat} rotation Steered and spun. Its axle is the X axis.
 * @property {number} steerAngle Radians, positive to the right.
 * @property {number} spinAngle Radians
 * @property {number} spinSpeed Radians/s
 * @property {number} compression m
 * @property {boolean} isTouching Whether it is on the ground.
 * @property {number} load N
 * @property {number} longitudinalForce N, forward.
 * @property {number} lateralForce N, to the left.
 * @property {number} slipRatio -1 when locked, and towards 1 when spinning.
 * @property {number} slipAngle Radians, positive when sliding to the left.
 * @property {Vec3} point Where it touches.
 * @property {Vec3} normal Of the ground.
 * @property {Shape | null} ground The shape that it stands on.
 * @property {number | bigint} userMaterialId Of the surface there.
 */

/** @type {import('../bridge/values.js').Writer} */
function writePedal(address, value, name) {
  writeFloat(address, typeof value === 'boolean' ? Number(value) : value, name);
}

const INPUT_OPTIONS = optionTable({
  throttle: [c.VEHICLE_INPUT.throttle, writeFloat],
  brake: [c.VEHICLE_INPUT.brake, writePedal],
  steer: [c.VEHICLE_INPUT.steer, writeFloat],
  handbrake: [c.VEHICLE_INPUT.handbrake, writePedal],
});
const DESTROY_OPTIONS = optionTable({ keepChassis: null });

/**
 * @param {Vehicle} vehicle
 * @param {string} call
 * @param {number} index
 */
function wheelState(vehicle, call, index) {
  return resultOf(c.WHEEL_STATE, c.cairn_vehicle_get_wheel_state, handle(vehicle, call), integer(index, 'index'));
}

/**
 * Puts a wheel in scratch space, with changes.
 * @param {number} id
 * @param {number} index
 * @param {WheelOptions} options
 */
function changedWheel(id, index, options) {
  return writeOptions(resultOf(c.WHEEL, c.cairn_vehicle_get_wheel, id, index), WHEEL.table, options);
}

/** A chassis on sprung wheels. In the chassis's frame +Z is forward, +Y is up and +X is to the left. */
export class Vehicle extends Handle {
  /** Whether it can still be used. This never throws. */
  isValid() {
    return c.cairn_vehicle_is_valid(handle(this, 'isValid')) !== 0;
  }

  /**
   * The world that it is in.
   * @returns {import('../world.js').World}
   */
  getWorld() {
    finish(c.cairn_vehicle_get_wheel_count(handle(this, 'getWorld')));
    return ownerOf(this).world;
  }

  /** @returns {Body} An ordinary body. Destroying it destroys the vehicle. */
  get chassis() {
    return ownerOf(this).bodies.find(resultOf(c.BODY_ID, c.cairn_vehicle_get_chassis, handle(this, 'chassis')));
  }

  /**
   * Destroys the chassis too, unless it is to be kept as a plain body.
   * @param {{ keepChassis?: boolean }} [options]
   */
  destroy(options = {}) {
    const id = handle(this, 'destroy');
    checkOptions(DESTROY_OPTIONS, options);
    finish(c.cairn_vehicle_get_wheel_count(id));
    if (!flag(options.keepChassis ?? false, 'keepChassis')) return this.chassis.destroy();
    if (c.cairn_destroy_vehicle(id, 1) === c.CAIRN_OK) ownerOf(this).vehicles.remove(this);
    finish();
  }

  /**
   * It holds until it is set again. What is left out is 0.
   * @param {{ throttle?: number, brake?: number | boolean, steer?: number, handbrake?: number | boolean }} input
   */
  setInput(input) {
    const id = handle(this, 'setInput');
    const address = scratch(c.VEHICLE_INPUT.sizeof);
    for (let i = 0; i < INPUT_OPTIONS.size; i++) f32[(address >> 2) + i] = 0;
    finish(c.cairn_vehicle_set_input(id, writeOptions(address, INPUT_OPTIONS, input, 'input')));
  }

  /**
   * As last set.
   * @returns {VehicleInput}
   */
  getInput() {
    const index = resultOf(c.VEHICLE_INPUT, c.cairn_vehicle_get_input, handle(this, 'getInput')) >> 2;
    const [throttle, brake, steer, handbrake] = f32.subarray(index, index + INPUT_OPTIONS.size);
    return { throttle, brake, steer, handbrake };
  }

  /**
   * Its speed, engine and gear, as the last step left them.
   * @param {Partial<VehicleState>} [out]
   * @returns {VehicleState}
   */
  getState(out) {
    const address = resultOf(c.VEHICLE_STATE, c.cairn_vehicle_get_state, handle(this, 'getState'));
    const state = recordToFill(out);
    state.speed = f32[(address + c.VEHICLE_STATE.speed) >> 2];
    state.rpm = f32[(address + c.VEHICLE_STATE.rpm) >> 2];
    state.steer = f32[(address + c.VEHICLE_STATE.steer) >> 2];
    state.gear = i32[(address + c.VEHICLE_STATE.gear) >> 2];
    state.touchingWheelCount = i32[(address + c.VEHICLE_STATE.touchingWheelCount) >> 2];
    state.isShifting = u8[address + c.VEHICLE_STATE.isShifting] !== 0;
    return state;
  }

  /**
   * Starts a shift. An automatic may soon choose another gear.
   * @param {number} gear -1 is reverse, and 0 is neutral.
   */
  setGear(gear) {
    finish(c.cairn_vehicle_set_gear(handle(this, 'setGear'), integer(gear, 'gear')));
  }

  /** -1 for reverse, 0 for neutral, or from 1. */
  getGear() {
    return finish(c.cairn_vehicle_get_gear(handle(this, 'getGear')));
  }

  /**
   * Sets its engine, gears, steering and other settings.
   * @param {SettingsOptions} options What is left out stays as it is.
   */
  setSettings(options) {
    const id = handle(this, 'setSettings');
    const settings = resultOf(c.VEHICLE_SETTINGS, c.cairn_vehicle_get_settings, id);
    finish(c.cairn_vehicle_set_settings(id, writeOptions(settings, SETTINGS.table, options)));
  }

  /**
   * Its engine, gears, steering and other settings.
   * @returns {VehicleSettings}
   */
  getSettings() {
    return SETTINGS.read(resultOf(c.VEHICLE_SETTINGS, c.cairn_vehicle_get_settings, handle(this, 'getSettings')));
  }

  /** Wheels are numbered from 0, in the order in which they were given. */
  getWheelCount() {
    return finish(c.cairn_vehicle_get_wheel_count(handle(this, 'getWheelCount')));
  }

  /**
   * Adds a wheel after the last, and wakes the chassis.
   * @param {WheelOptions} options What is left out is as on the last wheel, or with none as on a car's first.
   */
  addWheel(options) {
    const id = handle(this, 'addWheel');
    const count = finish(c.cairn_vehicle_get_wheel_count(id));
    const address = count > 0 ? changedWheel(id, count - 1, options) : writeOptions(carWheel(), WHEEL.table, options);
    finish(c.cairn_vehicle_add_wheel(id, address));
  }

  /**
   * Takes a wheel off, and wakes the chassis.
   * @param {number} index Later wheels move down by one.
   */
  removeWheel(index) {
    finish(c.cairn_vehicle_remove_wheel(handle(this, 'removeWheel'), integer(index, 'index')));
  }

  /**
   * Sets the settings of one wheel.
   * @param {number} index
   * @param {WheelOptions} options What is left out stays as it is.
   */
  setWheel(index, options) {
    const id = handle(this, 'setWheel');
    finish(c.cairn_vehicle_set_wheel(id, index, changedWheel(id, integer(index, 'index'), options)));
  }

  /**
   * The settings of one wheel.
   * @param {number} index
   * @returns {Wheel}
   */
  getWheel(index) {
    return WHEEL.read(resultOf(c.WHEEL, c.cairn_vehicle_get_wheel, handle(this, 'getWheel'), integer(index, 'index')));
  }

  /**
   * Where to draw a wheel, in the world. Its axle is the X axis.
   * @template {TransformOut} [T=Transform]
   * @param {number} index
   * @param {T} [out]
   * @returns {T}
   */
  getWheelTransform(index, out) {
    return readTransform(wheelState(this, 'getWheelTransform', index) + c.WHEEL_STATE.transform, out);
  }

  /**
   * Where a wheel is, and what it does to the ground.
   * @param {number} index
   * @param {Partial<WheelState>} [out]
   * @returns {WheelState}
   */
  getWheelState(index, out) {
    const address = wheelState(this, 'getWheelState', index);
    const state = readTransform(address + c.WHEEL_STATE.transform, recordToFill(out));
    state.steerAngle = f32[(address + c.WHEEL_STATE.steerAngle) >> 2];
    state.spinAngle = f32[(address + c.WHEEL_STATE.spinAngle) >> 2];
    state.spinSpeed = f32[(address + c.WHEEL_STATE.spinSpeed) >> 2];
    state.compression = f32[(address + c.WHEEL_STATE.compression) >> 2];
    state.isTouching = u8[address + c.WHEEL_STATE.isTouching] !== 0;
    state.load = f32[(address + c.WHEEL_STATE.load) >> 2];
    state.longitudinalForce = f32[(address + c.WHEEL_STATE.longitudinalForce) >> 2];
    state.lateralForce = f32[(address + c.WHEEL_STATE.lateralForce) >> 2];
    state.slipRatio = f32[(address + c.WHEEL_STATE.slipRatio) >> 2];
    state.slipAngle = f32[(address + c.WHEEL_STATE.slipAngle) >> 2];
    state.point = readPosition(address + c.WHEEL_STATE.point, state.point);
    state.normal = readVec3(address + c.WHEEL_STATE.normal, state.normal);
    state.userMaterialId = readWideId(address + c.WHEEL_STATE.userMaterialId);
    state.ground = state.isTouching ? ownerOf(this).shapes.find(address + c.WHEEL_STATE.ground) : null;
    return state;
  }
}

/** Puts the car's first wheel in scratch space. */
function carWheel() {
  const def = scratch(c.VEHICLE_DEF.sizeof);
  c.cairn_init_vehicle_def(def, c.VEHICLE_DEF.sizeof, c.CAIRN_PRESET_CAR);
  const source = i32[(def + c.VEHICLE_DEF.wheels) >> 2];
  u8.copyWithin(def, source, source + c.WHEEL.sizeof);
  return def;
}
