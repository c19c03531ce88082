// Characters. The object holds only a handle: all else is in the world, and so follows a restore.
import * as c from '../../dist/engine.js';
import { begin, finish } from './bridge/call.js';
import { scratch } from './bridge/memory.js';
import { optionTable, writeOptions } from './bridge/options.js';
import { number, writeFloat, writeText, writeWideId } from './bridge/values.js';
import { readPosition, readVec3, resultOf, vec3, writePosition, writeVec3 } from './bridge/vectors.js';
import { findOrNull, Handle, handle, ownerOf } from './handle.js';
import { readSurfaceMaterial } from './materials.js';
import { writeFilter } from './records.js';
import { writeLayers } from './shape-options.js';

/** @import { Body } from './body.js' */
/** @import { Vec3, Vec3Like, Vec3Out } from './bridge/vectors.js' */
/** @import { LayerOptions } from './layers.js' */
/** @import { FilterOptions } from './records.js' */
/** @import { Shape } from './shape.js' */
/** @import { WorldState } from './world-state.js' */

/**
 * @typedef {object} CharacterSettings
 * @property {Vec3Like} [position] Of its feet; the origin.
 * @property {Vec3Like} [up] Against the world's gravity by default, or +Y if there is none.
 * @property {number} [radius] m; 0.3.
 * @property {number} [height] m, from feet to crown, at least twice the radius; 1.8.
 * @property {number} [stepHeight] m, of the tallest step that it walks up; 0.3.
 * @property {number} [snapDistance] m, of the deepest drop that it walks down without leaving the ground; 0.3.
 * @property {number} [maxSlope] rad, of the steepest ground that it stands on; 45 degrees.
 * @property {number} [mass] kg, with which it weighs on its ground. Heavier bodies can shove it; 80.
 * @property {number} [pushForce] N, the most with which it pushes dynamic bodies; 500.
 * @property {number} [gravityScale] It falls along -up at this times the world's gravity; 1.
 * @property {FilterOptions} [filter] What it collides with.
 * @property {string | null} [name] Of its body.
 * @property {number | bigint} [userId] Of its body; 0.
 * @property {any} [userData] Of the character.
 */
/** @typedef {CharacterSettings & LayerOptions} CharacterOptions */

const CHARACTER_OPTIONS = optionTable({
  position: [c.CHARACTER_DEF.position, writePosition],
  up: [c.CHARACTER_DEF.up, writeVec3],
  radius: [c.CHARACTER_DEF.radius, writeFloat],
  height: [c.CHARACTER_DEF.height, writeFloat],
  stepHeight: [c.CHARACTER_DEF.stepHeight, writeFloat],
  snapDistance: [c.CHARACTER_DEF.snapDistance, writeFloat],
  maxSlope: [c.CHARACTER_DEF.maxSlope, writeFloat],
  mass: [c.CHARACTER_DEF.mass, writeFloat],
  pushForce: [c.CHARACTER_DEF.pushForce, writeFloat],
  gravityScale: [c.CHARACTER_DEF.gravityScale, writeFloat],
  filter: [c.CHARACTER_DEF.filter, writeFilter],
  layer: null,
  collidesWith: null,
  name: [c.CHARACTER_DEF.name, writeText],
  userId: [c.CHARACTER_DEF.userData, writeWideId],
  userData: null,
});

/**
 * @param {WorldState} owner
 * @param {CharacterOptions} options
 * @returns {Character}
 */
export function createCharacter(owner, options) {
  begin('createCharacter');
  const def = scratch(c.CHARACTER_DEF.sizeof);
  c.cairn_init_character_def(def, c.CHARACTER_DEF.sizeof);
  writeOptions(def, CHARACTER_OPTIONS, options);
  const character = owner.layers.attempt(() => {
    writeLayers(def + c.CHARACTER_DEF.filter, owner.layers, options, options.filter);
    return owner.characters.add(resultOf(c.CHARACTER_ID, c.cairn_create_character, owner.id, def));
  });
  character.userData = options.userData;
  character.getBody().getShapes(); // which gives them their objects, for later snapshots to keep
  return character;
}

/** An upright capsule that each step walks through the world, made by `world.createCharacter()`. */
export class Character extends Handle {
  /** False once it is destroyed or a restore discards it, until a restore brings it back. */
  isValid() {
    return c.cairn_character_is_valid(handle(this, 'isValid')) !== 0;
  }

  /** Destroys its body too. */
  destroy() {
    findOrNull(ownerOf(this).bodies, c.cairn_character_get_body, handle(this, 'destroy')).destroy();
  }

  /**
   * The world that it is in.
   * @returns {import('./world.js').World}
   */
  getWorld() {
    finish(c.cairn_character_get_radius(handle(this, 'getWorld')));
    return ownerOf(this).world;
  }

  /** @returns {Body} Kinematic, with its origin at the feet. It is what queries, events and joints see. */
  getBody() {
    return findOrNull(ownerOf(this).bodies, c.cairn_character_get_body, handle(this, 'getBody'));
  }

  /** @returns {Shape} Its capsule, whose filter decides what it collides with. */
  getShape() {
    return findOrNull(ownerOf(this).shapes, c.cairn_character_get_shape, handle(this, 'getShape'));
  }

  /**
   * Sets the velocity at which it tries to walk in every step from now on. The part along its up is ignored.
   * @param {Vec3Like} velocity
   */
  move(velocity) {
    finish(c.cairn_character_move(handle(this, 'move'), vec3(velocity, 'velocity')));
  }

  /**
   * What move() was last given.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getMoveVelocity(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_character_get_move_velocity, handle(this, 'getMoveVelocity')), out);
  }

  /**
   * Has it leave the ground in the next step, keeping the ground's velocity. In the air, nothing happens.
   * @param {number} speed
   */
  jump(speed) {
    finish(c.cairn_character_jump(handle(this, 'jump'), number(speed, 'speed')));
  }

  /**
   * Throws it into the air, as for a blast or a second jump.
   * @param {Vec3Like} velocity
   */
  setVelocity(velocity) {
    finish(c.cairn_character_set_velocity(handle(this, 'setVelocity'), vec3(velocity, 'velocity')));
  }

  /**
   * In the world, over the last step.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getVelocity(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_character_get_velocity, handle(this, 'getVelocity')), out);
  }

  /**
   * Teleports it, and stops it. It keeps trying to walk as before.
   * @param {Vec3Like} position
   */
  setPosition(position) {
    finish(
      c.cairn_character_set_position(
        handle(this, 'setPosition'),
        writePosition(scratch(c.POSITION.sizeof), position, 'position'),
      ),
    );
  }

  /**
   * Of its feet.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getPosition(out) {
    return readPosition(resultOf(c.POSITION, c.cairn_character_get_position, handle(this, 'getPosition')), out);
  }

  /**
   * Crouches or stands up. With no room to grow, it does so in the first step that has it.
   * @param {number} height
   */
  setHeight(height) {
    finish(c.cairn_character_set_height(handle(this, 'setHeight'), number(height, 'height')));
  }

  /** The height that it has now. */
  getHeight() {
    return finish(c.cairn_character_get_height(handle(this, 'getHeight')));
  }

  /** The height that it was last given. */
  getTargetHeight() {
    return finish(c.cairn_character_get_target_height(handle(this, 'getTargetHeight')));
  }

  /** The radius (m) of its capsule. */
  getRadius() {
    return finish(c.cairn_character_get_radius(handle(this, 'getRadius')));
  }

  /**
   * Turns it about the centre of its lower end, or about its middle if by over 120 degrees.
   * @param {Vec3Like} up
   */
  setUp(up) {
    finish(c.cairn_character_set_up(handle(this, 'setUp'), vec3(up, 'up')));
  }

  /**
   * Of unit length.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getUp(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_character_get_up, handle(this, 'getUp')), out);
  }

  /**
   * Sets the height (m) of the tallest step that it walks up.
   * @param {number} stepHeight m
   */
  setStepHeight(stepHeight) {
    finish(c.cairn_character_set_step_height(handle(this, 'setStepHeight'), number(stepHeight, 'stepHeight')));
  }

  /** The height (m) of the tallest step that it walks up. */
  getStepHeight() {
    return finish(c.cairn_character_get_step_height(handle(this, 'getStepHeight')));
  }

  /**
   * Sets the deepest drop (m) that it walks down without leaving the ground.
   * @param {number} snapDistance m
   */
  setSnapDistance(snapDistance) {
    finish(c.cairn_character_set_snap_distance(handle(this, 'setSnapDistance'), number(snapDistance, 'snapDistance')));
  }

  /** The deepest drop (m) that it walks down without leaving the ground. */
  getSnapDistance() {
    return finish(c.cairn_character_get_snap_distance(handle(this, 'getSnapDistance')));
  }

  /**
   * Sets the angle (rad) of the steepest ground that it stands on.
   * @param {number} maxSlope rad
   */
  setMaxSlope(maxSlope) {
    finish(c.cairn_character_set_max_slope(handle(this, 'setMaxSlope'), number(maxSlope, 'maxSlope')));
  }

  /** The angle (rad) of the steepest ground that it stands on. */
  getMaxSlope() {
    return finish(c.cairn_character_get_max_slope(handle(this, 'getMaxSlope')));
  }

  /**
   * Sets the mass (kg) with which it weighs on its ground.
   * @param {number} mass kg
   */
  setMass(mass) {
    finish(c.cairn_character_set_mass(handle(this, 'setMass'), number(mass, 'mass')));
  }

  /** The mass (kg) with which it weighs on its ground. */
  getMass() {
    return finish(c.cairn_character_get_mass(handle(this, 'getMass')));
  }

  /**
   * Sets the most force (N) with which it pushes dynamic bodies.
   * @param {number} pushForce N
   */
  setPushForce(pushForce) {
    finish(c.cairn_character_set_push_force(handle(this, 'setPushForce'), number(pushForce, 'pushForce')));
  }

  /** The most force (N) with which it pushes dynamic bodies. */
  getPushForce() {
    return finish(c.cairn_character_get_push_force(handle(this, 'getPushForce')));
  }

  /**
   * Sets what the world's gravity is multiplied by for it.
   * @param {number} gravityScale
   */
  setGravityScale(gravityScale) {
    finish(c.cairn_character_set_gravity_scale(handle(this, 'setGravityScale'), number(gravityScale, 'gravityScale')));
  }

  /** What the world's gravity is multiplied by for it. */
  getGravityScale() {
    return finish(c.cairn_character_get_gravity_scale(handle(this, 'getGravityScale')));
  }

  // What it stood on at the end of the last step. In the air these give false, null or zeros.

  /** Whether it stood on something at the end of the last step. */
  isGrounded() {
    return finish(c.cairn_character_is_grounded(handle(this, 'isGrounded'))) !== 0;
  }

  /**
   * The body that it stands on, or null in the air.
   * @returns {Body | null}
   */
  getGroundBody() {
    return findOrNull(ownerOf(this).bodies, c.cairn_character_get_ground_body, handle(this, 'getGroundBody'));
  }

  /**
   * The shape that it stands on, or null in the air.
   * @returns {Shape | null}
   */
  getGroundShape() {
    return findOrNull(ownerOf(this).shapes, c.cairn_character_get_ground_shape, handle(this, 'getGroundShape'));
  }

  /**
   * Where it touches.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getGroundPoint(out) {
    return readPosition(resultOf(c.POSITION, c.cairn_character_get_ground_point, handle(this, 'getGroundPoint')), out);
  }

  /**
   * On the edge of a step, that of the step's top.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getGroundNormal(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_character_get_ground_normal, handle(this, 'getGroundNormal')), out);
  }

  /**
   * Of the surface under its feet, a conveyor's included.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getGroundVelocity(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_character_get_ground_velocity, handle(this, 'getGroundVelocity')), out);
  }

  /** Of the very triangle or child. */
  getGroundMaterial() {
    const id = handle(this, 'getGroundMaterial');
    if (!finish(c.cairn_character_is_grounded(id))) return null;
    return readSurfaceMaterial(resultOf(c.SURFACE_MATERIAL, c.cairn_character_get_ground_material, id));
  }
}
