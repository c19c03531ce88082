// glTF's physics materials and collision filters, as the options of a shape.

/** @import { World } from '../../world.js' */
/** @import { FilterData, MaterialData } from './schema.js' */

/**
 * @param {MaterialData} material
 * @param {(message: string) => void} note
 */
export function surfaceOf(material, note) {
  const { staticFriction, dynamicFriction, restitution, frictionCombine, restitutionCombine } = material;
  if (staticFriction !== dynamicFriction) {
    note(`its static friction of ${staticFriction} gives way to its dynamic friction of ${dynamicFriction}`);
  }
  if (restitution > 1) note(`its restitution of ${restitution} is lowered to 1`);
  return { friction: dynamicFriction, restitution: Math.min(restitution, 1), frictionCombine, restitutionCombine };
}

/**
 * Each set of systems is one layer. With a bit for each system, a shape that is refused for one of its systems would
 * still be accepted for another.
 * @param {FilterData} filter
 */
function layerOf({ collisionSystems }) {
  return [...new Set(collisionSystems)].sort().join('+') || 'default';
}

/**
 * @param {World} world
 * @param {FilterData[]} filters
 * @param {number} index
 */
export function filterOf(world, filters, index) {
  /** @param {string[]} systems */
  const bitsOf = (systems) => {
    const members = filters.filter(({ collisionSystems }) => collisionSystems.some((name) => systems.includes(name)));
    return systems.length > 0 ? world.getLayerBits(...systems, ...members.map(layerOf)) : 0n;
  };
  const { collideWithSystems, notCollideWithSystems } = filters[index];
  const categoryBits = world.getLayerBits(layerOf(filters[index]));
  const accepted = collideWithSystems ? bitsOf(collideWithSystems) : -1n;
  return { categoryBits, maskBits: BigInt.asUintN(64, accepted & ~bitsOf(notCollideWithSystems)) };
}
