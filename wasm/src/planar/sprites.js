// Simulated sprites: a game's own objects, which follow their bodies.
//
// A sprite hangs on its body's JavaScript object, so it rests while the body is destroyed or detached, and follows it
// again if a restore brings that back.
import { begin, mustBe, refusal } from '../bridge/call.js';
import { asRefusalOf } from '../bridge/errors.js';
import { requireOptions } from '../bridge/options.js';
import { choice, flag, number } from '../bridge/values.js';
import { toVec2 } from './measures.js';

/** @import { Body, BodyOptions } from './body.js' */
/** @import { Vec2Like } from './measures.js' */
/** @import { ShapeSettings } from './shape.js' */
/** @import { WorldContents } from './world/contents.js' */

/**
 * A shape's options, its outline, whether the sprite's angle is in degrees, and the body's options.
 * @typedef {object} Sprite
 * @property {number} x of its anchor, about which it turns
 * @property {number} y Likewise.
 * @property {number} [w] The width of a box.
 * @property {number} [h] The height of a box.
 * @property {number} [radius] which makes it a circle
 * @property {Vec2Like} [anchor] as shares of its size from its corner of least x and y; the middle by default
 * @property {number} [anchorX] the same
 * @property {number} [anchorY] Likewise.
 * @property {number} [angle] Its turn about the anchor; 0.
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
  if (!Number.isFinite(anchor.x + anchor.y)) throw refusal("the sprite's anchor must be finite");
  const position = [(0.5 - anchor.x) * width, (0.5 - anchor.y) * height];
  if (!isRound) return { type: 'box', halfExtents: [width / 2, height / 2], position };
  return { type: 'circle', radius: (diameter ?? Math.min(width, height)) / 2, position };
}

/** @type {WeakMap<Body, { sprite: Sprite, perRadian: number }>} */
const links = new WeakMap();
const place = { x: 0.5, y: 0.5 };

/** @param {Body} body whose sprite, if it has one, takes its pose */
export function moveSprite(body) {
  const link = links.get(body);
  if (!link) return;
  const { x, y } = body.getPosition(place);
  link.sprite.x = x;
  link.sprite.y = y;
  link.sprite.angle = body.getAngle() * link.perRadian;
}

/**
 * @param {object} options
 * @param {string[]} names of those that the sprite itself settles
 * @param {string} prefix
 */
function refuseOverrides(options, names, prefix) {
  const name = names.find((each) => Reflect.get(options, each) !== undefined);
  if (name) throw refusal(`${prefix}${name} cannot be given, since the sprite's own fields settle it`);
}

/**
 * @param {object} sprite
 * @param {string} name
 */
function isWritable(sprite, name) {
  for (let owner = sprite; owner; owner = Object.getPrototypeOf(owner)) {
    const field = Object.getOwnPropertyDescriptor(owner, name);
    if (field && (owner === sprite || !field.writable)) return Boolean(field.writable || field.set);
  }
  return Object.isExtensible(sprite);
}

export class Sprites {
  /** @type {WeakMap<Sprite, Body>} */
  #bodies = new WeakMap();

  /**
   * @param {WorldContents} world
   * @param {Sprite} sprite
   * @param {SpriteOptions} options
   */
  attach(world, sprite, options) {
    const isTaken = this.#bodies.get(sprite)?.isValid();
    begin('simulateSprite');
    requireOptions(sprite, 'sprite');
    requireOptions(options, 'options');
    if (isTaken) throw refusal('this sprite is simulated already; detach it first');
    const { shape, degrees = false, body: bodyOptions = {}, ...settings } = options;
    requireOptions(bodyOptions, 'body');
    refuseOverrides(bodyOptions, ['position', 'angle'], 'body.');
    refuseOverrides(settings, ['type', 'position', 'angle', 'radius', 'halfExtents'], '');
    const perRadian = flag(degrees, 'degrees') ? DEGREES_PER_RADIAN : 1;
    const geometry = geometryOf(sprite, shape);
    const position = [number(sprite.x, 'sprite.x'), number(sprite.y, 'sprite.y')];
    const angle = number(sprite.angle ?? 0, 'sprite.angle') / perRadian;
    if (!['x', 'y', 'angle'].every((name) => isWritable(sprite, name))) {
      throw mustBe('sprite', 'an object whose x, y and angle can be written', sprite);
    }
    let body;
    try {
      body = world.createBody({ type: 'dynamic', ...bodyOptions, position, angle });
      body.addShape({ ...settings, ...geometry });
    } catch (error) {
      body?.destroy();
      throw asRefusalOf(error, 'simulateSprite');
    }
    links.set(body, { sprite, perRadian });
    this.#bodies.set(sprite, body);
    return body;
  }

  /** @param {Sprite} sprite */
  detach(sprite) {
    const body = this.#bodies.get(sprite);
    if (!body?.isValid()) return false;
    body.destroy();
    return true;
  }

  /**
   * Gives each sprite the body that it had in a state that has been restored.
   * @param {Body[]} bodies
   */
  recover(bodies) {
    for (const body of bodies) {
      const link = links.get(body);
      if (link) this.#bodies.set(link.sprite, body);
      moveSprite(body);
    }
  }
}
