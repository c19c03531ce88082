// What a scene is made of, and the means of building one.
//
// Units are metres, kilograms and seconds. Y is up, and capsules lie along their own Y.
import { IDENTITY, normalize, worldPoint } from './vectors.js';

export const TIME_STEP = 1 / 60;
export const GRAVITY = -10;
export const FRICTION = 0.6;
export const DENSITY = 1000;

/** Numbers in a ray: an origin, a unit direction and a length. */
export const RAY_SIZE = 7;

/**
 * @typedef {{ type: 'box', halfExtents: number[] }
 *   | { type: 'sphere', radius: number }
 *   | { type: 'capsule', radius: number, halfHeight: number }
 *   | { type: 'hull', points: Float32Array }
 *   | { type: 'mesh', points: Float32Array, indices: Uint32Array }} Part
 * @typedef {Part | { type: 'compound', children: Child[] }} Shape
 * @typedef {{ shape: Part, position: number[], rotation: number[] }} Child a box or a hull
 * @typedef {{ linear: number[], angular: number[] }} Velocity
 * @typedef {{ shape: number, dynamic: boolean, position: number[], rotation: number[], velocity?: Velocity }} Body
 *   kinematic if it has a velocity, which it keeps
 * @typedef {{ swing?: number, lower: number, upper: number }} Range with `swing`, a cone about both bodies' Y and a
 *   twist about it; without, a hinge about their X
 * @typedef {{ bodyA: number, bodyB: number, anchorA: number[], anchorB: number[], range?: Range }} Joint a plain ball
 *   joint unless it has a range, with which its bodies do not collide
 * @typedef {Record<string, number>} Accuracy
 *
 * @typedef {object} Content
 * @property {number} steps
 * @property {boolean} collide
 * @property {Shape[]} shapes
 * @property {Body[]} bodies each naming its shape by index
 * @property {Joint[]} joints
 * @property {Float32Array} [rays] cast after the last step
 *
 * @typedef {Content & { judge: (poses: Float32Array) => Accuracy }} Scene `judge` takes every body's last pose
 */

/**
 * @param {number[]} halfExtents
 * @returns {Part}
 */
export function box(...halfExtents) {
  return { type: 'box', halfExtents };
}

/**
 * Uniform numbers in [low, high), from a 32-bit linear congruential generator.
 * @param {number} seed
 * @returns {(low: number, high: number) => number}
 */
export function createRandom(seed) {
  let state = seed;
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * state) / 2 ** 32;
  };
}

/**
 * @param {number} steps
 * @returns {Content}
 */
export function emptyContent(steps) {
  return { steps, collide: true, shapes: [], bodies: [], joints: [] };
}

/**
 * Returns the new body's index.
 * @param {Content} content
 * @param {Shape} shape
 * @param {{ dynamic?: boolean, position: number[], rotation?: number[], velocity?: Velocity }} body
 */
export function addBody(content, shape, { dynamic = false, position, rotation = IDENTITY, velocity }) {
  if (!content.shapes.includes(shape)) content.shapes.push(shape);
  return content.bodies.push({ shape: content.shapes.indexOf(shape), dynamic, position, rotation, velocity }) - 1;
}

/**
 * Adds bodies on a lattice, layer upon layer, jittered and turned at random.
 * @param {Content} content
 * @param {Shape[]} shapes
 * @param {{ count: number, countX: number, countZ: number, spacing: number, bottom: number }} lattice
 */
export function dropBodies(content, shapes, { count, countX, countZ, spacing, bottom }) {
  const random = createRandom(1);
  for (let i = 0; i < count; i++) {
    const column = (i % countX) - (countX - 1) / 2;
    const row = (Math.floor(i / countX) % countZ) - (countZ - 1) / 2;
    const layer = Math.floor(i / (countX * countZ));
    const x = column * spacing + random(-0.05, 0.05);
    const z = row * spacing + random(-0.05, 0.05);
    const rotation = normalize([random(-1, 1), random(-1, 1), random(-1, 1), random(-1, 1)]);
    const position = [x, bottom + layer * spacing, z];
    addBody(content, shapes[i % shapes.length], { dynamic: true, position, rotation });
  }
}

/**
 * Judges by how many dynamic bodies end outside, and by the mean height of the rest, which shows sinking.
 * @param {Content} content
 * @param {(position: number[]) => boolean} isInside
 * @returns {Scene}
 */
export function judgeByContainment(content, isInside) {
  return {
    ...content,
    judge(poses) {
      const all = content.bodies.flatMap((body, index) => (body.dynamic ? [worldPoint(poses, index)] : []));
      const kept = all.filter(isInside);
      const totalHeight = kept.reduce((sum, position) => sum + position[1], 0);
      return { lost: all.length - kept.length, meanY: totalHeight / kept.length };
    },
  };
}
