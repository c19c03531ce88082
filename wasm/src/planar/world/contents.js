// What is in a 2D world: bodies, shapes, joints and sprites.
import { BODY_OPTIONS } from '../body.js';
import { OBJECT, OBJECTS, relay } from '../facade.js';
import { createJoint } from '../joint-options.js';
import '../joints.js';
import { Sprites } from '../sprites.js';
import { WorldResults } from './results.js';

/** @import { Body, BodyOptions } from '../body.js' */
/** @import { JointOptions } from '../joint-options.js' */
/** @import { AnyJoint, JointClasses } from '../joints.js' */
/** @import { Shape } from '../shape.js' */
/** @import { Sprite, SpriteOptions } from '../sprites.js' */

/** @type {(world: WorldContents) => Sprites | null} Null until it has had one. */
export let spritesOf;

export class WorldContents extends WorldResults {
  /** @type {Sprites | null} */
  #sprites = null;

  static {
    spritesOf = (world) => world.#sprites;
  }

  /**
   * Makes a body with no shapes. It is static unless `type` says otherwise.
   * @param {BodyOptions} [options]
   * @returns {Body}
   */
  createBody(options = {}) {
    return relay(this, 'createBody', { options: BODY_OPTIONS }, [options], OBJECT);
  }

  /**
   * Joins two bodies, and wakes them.
   * @template {keyof JointClasses} Type
   * @param {{ type: Type } & JointOptions<Type>} options
   * @returns {JointClasses[Type]}
   */
  createJoint(options) {
    return createJoint(this, options);
  }

  /**
   * Makes a dynamic body of a sprite's size and pose. Each step and each restore then writes its `x`, `y` and `angle`.
   * @param {Sprite} sprite
   * @param {SpriteOptions} [options]
   * @returns {Body}
   */
  simulateSprite(sprite, options = {}) {
    return (this.#sprites ??= new Sprites()).attach(this, sprite, options);
  }

  /**
   * Destroys a sprite's body, and leaves the sprite where it is. False if it had none. A restore can undo this.
   * @param {Sprite} sprite
   */
  detachSprite(sprite) {
    return this.#sprites?.detach(sprite) ?? false;
  }

  /**
   * The body with this id, or null.
   * @type {(id: number) => Body | null}
   */
  getBody(id) {
    return relay(this, 'getBody', {}, [id], OBJECT);
  }

  /**
   * The shape with this id, or null.
   * @type {(id: number) => Shape | null}
   */
  getShape(id) {
    return relay(this, 'getShape', {}, [id], OBJECT);
  }

  /**
   * The joint with this id, or null.
   * @type {(id: number) => AnyJoint | null}
   */
  getJoint(id) {
    return relay(this, 'getJoint', {}, [id], OBJECT);
  }

  /**
   * All its bodies.
   * @returns {Body[]}
   */
  getBodies() {
    return relay(this, 'getBodies', {}, [], OBJECTS);
  }

  /**
   * All its joints.
   * @returns {AnyJoint[]}
   */
  getJoints() {
    return relay(this, 'getJoints', {}, [], OBJECTS);
  }
}
