// Where a model goes, and where a character can stand in it.
import { Box3, Group, Vector3 } from 'three';

/** m. A model whose longest side is outside these was made in another unit. */
const SMALLEST_SIDE = 0.25;
const LARGEST_SIDE = 500;
/** m. A model that is narrower than this is a prop, to stand beside and not in. */
const NARROWEST_LEVEL = 8;
const HEADROOM = 2;
const THINNEST_LAYER = 0.05;
const LEAST_UPNESS = 0.8;
const PLACES_TRIED = 400;
const GOLDEN_ANGLE = 2.399963;
/** A little wider than a character, from its knees to above its head. */
const CLEARANCE = /** @type {const} */ ({ type: 'capsule', radius: 0.4, halfHeight: 0.4 });
const CLEARANCE_HEIGHT = 1.15;
const SIGHT = /** @type {const} */ ({ type: 'sphere', radius: 1.5 });

/**
 * Of the meshes at and under an object.
 * @param {import('three').Object3D} object
 */
export function boundsOf(object) {
  const bounds = new Box3();
  object.updateWorldMatrix(true, true);
  object.traverse((each) => 'isMesh' in each && bounds.expandByObject(each, true));
  return bounds;
}

/**
 * A body with no end, such as a plane, counts only by its position.
 * @param {import('cairn-physics').World} world
 */
export function boundsOfBodies(world) {
  const bounds = new Box3();
  for (const body of world.getBodies()) {
    const { lower, upper } = body.computeAabb();
    const isEndless = new Vector3().copy(upper).distanceTo(lower) > LARGEST_SIDE;
    for (const point of isEndless ? [body.getPosition()] : [lower, upper])
      bounds.expandByPoint(new Vector3().copy(point));
  }
  return bounds;
}

/**
 * Stands a model on the origin, where single precision is finest, at a size that a person could walk about.
 * @param {import('three').Object3D} object
 * @param {string[]} notes
 * @returns {Group} which holds it, and is not moved itself
 */
export function standOnOrigin(object, notes) {
  const bounds = boundsOf(object);
  const holder = new Group().add(object);
  const side = Math.max(...bounds.getSize(new Vector3()));
  // Making the colliders will say what is wrong with such a model.
  if (!(side > 0 && side < Infinity)) return holder;

  const isOdd = side < SMALLEST_SIDE || side > LARGEST_SIDE;
  const power = isOdd ? Math.floor(Math.log10(side)) - Number(side > LARGEST_SIDE) : 0;
  const scale = Number(`1e${-power}`);
  if (isOdd) notes.push(`It is ${Number(side.toPrecision(3))} units across, so a unit is taken as ${scale} m.`);
  holder.scale.setScalar(scale);
  bounds.getCenter(holder.position).setY(bounds.min.y).multiplyScalar(-scale);
  return new Group().add(holder);
}

/**
 * Every surface that faces up on a vertical line, lowest first. castRayAll() would give only one for each mesh.
 * @param {import('cairn-physics').World} world
 * @param {Vector3} top
 * @param {number} depth m
 */
function surfacesUnder(world, top, depth) {
  const hits = [];
  const from = top.clone();
  for (let hit; (hit = world.castRay(from, [0, -depth, 0])); from.y = hit.point.y - THINNEST_LAYER) {
    if (hit.point.y < top.y - depth) break;
    hits.unshift(hit);
  }
  return hits;
}

/**
 * The lowest ground on a vertical line that has room for a character.
 * @param {import('cairn-physics').World} world
 * @param {Vector3} top
 * @param {number} depth m
 */
function groundUnder(world, top, depth) {
  const hits = surfacesUnder(world, top, depth);
  return hits.find(({ body, point, normal }, index) => {
    if (body?.getType() !== 'static' || normal.y < LEAST_UPNESS) return false;
    // Under a surface that has no ceiling beneath it is the inside of something, or the underside of the land.
    const gap = hits[index + 1] ? hits[index + 1].point.y - point.y : Infinity;
    const middle = new Vector3(0, CLEARANCE_HEIGHT, 0).add(point);
    if (gap < HEADROOM || (gap < Infinity && !world.castRay(middle, [0, gap - CLEARANCE_HEIGHT, 0]))) return false;
    return world.overlapShape(CLEARANCE, { position: middle }).length === 0;
  })?.point;
}

/**
 * A place for a character's feet, as near to the middle of a level as there is one, and in sight if any is.
 * @param {import('cairn-physics').World} world
 * @param {Box3} bounds
 * @param {number[]} eye from the character's head to the camera
 */
export function findStandingPlace(world, bounds, eye) {
  let hidden;
  const size = bounds.getSize(new Vector3()).max(new Vector3(2, 0, 2));
  const middle = bounds.getCenter(new Vector3()).setY(bounds.max.y + HEADROOM);
  for (let i = 0; i < PLACES_TRIED; i++) {
    const reach = Math.sqrt(i / PLACES_TRIED) / 2;
    const top = new Vector3(Math.cos(GOLDEN_ANGLE * i), 0, Math.sin(GOLDEN_ANGLE * i)).multiplyScalar(reach);
    const ground = groundUnder(world, top.multiply(size).add(middle), size.y + 2 * HEADROOM);
    if (!ground) continue;
    const place = new Vector3().copy(ground);
    if (!world.castShape(SIGHT, { position: place.clone().setY(place.y + HEADROOM) }, eye)) return place;
    hidden ??= place;
  }
  return hidden;
}

/** @param {Box3} bounds */
export function isProp({ min, max }) {
  return Math.max(max.x - min.x, max.z - min.z) < NARROWEST_LEVEL;
}
