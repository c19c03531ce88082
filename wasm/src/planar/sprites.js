// Simulated sprites: a game's own objects, which follow their bodies.
//
// A sprite hangs on its body's JavaScript object, so it rests while the body is destroyed, and follows it again if a
// restore brings that back.
import { begin, mustBe, refusal } from '../bridge/call.js';
import { CairnError } from '../bridge/errors.js';
import { requireOptions } from '../bridge/options.js';
import { choice, flag, number } from '../bridge/values.js';
import { toVec2 } from './measures.js';

/** @import { Body, BodyOptions } from './body.js' */
/** @import { Vec2Like } from './measures.js' */
/** @import { ShapeSettings } from './shape.js' */
/** @import { World } from './world.js' */

/**
 * @typedef {object} Sprite
 * @property {number} x of its anchor, about which it turns
 * @property {number} y
 * @property {number} [w]
 * @property {number} [h]
 * @property {number} [radius] which makes it a circle
 * @property {Vec2Like} [anchor] as shares of its size from its corner of least x and y; the middle by default
 * @property {number} [anchorX] the same
 * @property {number} [anchorY]
 * @property {number} [angle]
 *
 * @typedef {ShapeSettings & { shape?: 'box' | 'circle', degrees?: boolean,
 *   body?: Omit<BodyOptions, 'position' | 'angle'> }} SpriteOptions
 */

const DEGREES_PER_RADIAN = 180 / Math.PI;

/**
 * @param {Sprite} sprite
 * @param {unknown} shape
 * @returns {import('./geometry.js').GeometryOptions}
 */
function geometryOf(sprite, shape = sprite.radius === undefined ? 'box' : 'circle') {
  const isRound = choice({ box: false, circle: true }, shape, 'shape');
  const diameter = sprite.radius === undefined ? undefined : 2 * number(sprite.radius, 'sprite.radius');
  const width = number(sprite.w ?? diameter, 'sprite.w');
  const height = number(sprite.h ?? diameter, 'sprite.h');
  const anchor = toVec2(sprite.anchor ?? [sprite.anchorX ?? 0.5, sprite.anchorY ?? 0.5], "the sprite's anchor");
  const position = [(0.5 - anchor.x) * width, (0.5 - anchor.y) * height];
  if (!isRound) return { type: 'box', halfExtents: [width / 2, height / 2], position };
  return { type: 'circle', radius: (diameter ?? Math.min(width, height)) / 2, position };
}

export class Sprites {
  /** @type {WeakMap<Body, { sprite: Sprite, perRadian: number }>} */
  #byBody = new WeakMap();
  /** @type {WeakMap<Sprite, Body>} */
  #bodies = new WeakMap();
  #position = { x: 0.5, y: 0.5 };

  /**
   * @param {World} world
   * @param {Sprite} sprite
   * @param {SpriteOptions} options
   */
  attach(world, sprite, options) {
    const isTaken = this.#bodies.get(sprite)?.isValid();
    begin('simulateSprite');
    requireOptions(sprite, 'sprite');
    requireOptions(options, 'options');
    if (isTaken) throw refusal('this sprite is simulated already; detach it first');
    if (Object.isFrozen(sprite)) throw mustBe('sprite', 'an object that can be written to', sprite);
    const { shape, degrees = false, body: bodyOptions, ...settings } = options;
    const perRadian = flag(degrees, 'degrees') ? DEGREES_PER_RADIAN : 1;
    const geometry = geometryOf(sprite, shape);
    const position = [number(sprite.x, 'sprite.x'), number(sprite.y, 'sprite.y')];
    const angle = number(sprite.angle ?? 0, 'sprite.angle') / perRadian;
    let body;
    try {
      body = world.createBody({ type: 'dynamic', ...bodyOptions, position, angle });
      body.addShape({ ...settings, ...geometry });
    } catch (error) {
      body?.destroy();
      throw error instanceof CairnError
        ? new CairnError(error.code, error.message.replace(/^\w+/, 'simulateSprite'))
        : error;
    }
    this.#forget(sprite);
    this.#byBody.set(body, { sprite, perRadian });
    this.#bodies.set(sprite, body);
    return body;
  }

  /** @param {Sprite} sprite */
  detach(sprite) {
    const body = this.#bodies.get(sprite);
    if (body?.isValid()) body.destroy();
    this.#forget(sprite);
    return body !== undefined;
  }

  /** @param {Sprite} sprite */
  #forget(sprite) {
    const body = this.#bodies.get(sprite);
    if (body) this.#byBody.delete(body);
    this.#bodies.delete(sprite);
  }

  /** @param {Body[]} bodies */
  follow(bodies) {
    for (const body of bodies) {
      const link = this.#byBody.get(body);
      if (!link) continue;
      const { x, y } = body.getPosition(this.#position);
      link.sprite.x = x;
      link.sprite.y = y;
      link.sprite.angle = body.getAngle() * link.perRadian;
    }
  }
}
