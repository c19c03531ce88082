// The colours that tell the states of bodies apart.

/** @typedef {'static' | 'kinematic' | 'awake' | 'asleep' | 'bullet' | 'sensor'} BodyState */

/** @type {Readonly<Record<BodyState, number>>} */
export const STATE_COLORS = Object.freeze({
  static: 0x56627c,
  kinematic: 0x4fa8dc,
  awake: 0xf5b04c,
  asleep: 0x9a86e0,
  bullet: 0xf2506e,
  sensor: 0x62c9a5,
});

/**
 * @param {import('../../api.js').Shape} shape
 * @returns {BodyState}
 */
export function stateOf(shape) {
  if (shape.isSensor()) return 'sensor';
  const body = shape.getBody();
  const type = body.getType();
  if (type !== 'dynamic') return type;
  if (!body.isAwake()) return 'asleep';
  return body.isBullet() ? 'bullet' : 'awake';
}
