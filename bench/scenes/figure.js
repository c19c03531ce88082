// The ragdoll of the benchmark: twelve upright capsules, simple enough for every engine to build alike.

/**
 * @typedef {object} Bone
 * @property {number} x m, from the figure's middle
 * @property {[number, number]} span the heights of the capsule's two centres, above the hips
 * @property {number} radius
 * @property {{ parent: number, height: number, range: import('./content.js').Range }} [joint] on the bone's own axis
 */

/**
 * @param {number} swing
 * @param {number} twist
 * @returns {import('./content.js').Range}
 */
function cone(swing, twist) {
  return { swing, lower: -twist, upper: twist };
}

/** @type {Bone[]} */
const TRUNK = [
  { x: 0, span: [0.05, 0.1], radius: 0.13 },
  { x: 0, span: [0.22, 0.27], radius: 0.12, joint: { parent: 0, height: 0.16, range: cone(0.4, 0.3) } },
  { x: 0, span: [0.42, 0.48], radius: 0.14, joint: { parent: 1, height: 0.34, range: cone(0.4, 0.3) } },
  { x: 0, span: [0.73, 0.78], radius: 0.1, joint: { parent: 2, height: 0.63, range: cone(0.6, 0.6) } },
];

/**
 * A leg and an arm.
 * @param {number} side -1 or 1
 * @param {number} first the index that the thigh will have
 * @returns {Bone[]}
 */
function limbs(side, first) {
  const leg = 0.1 * side;
  const arm = 0.23 * side;
  const knee = { lower: 0, upper: 2.3 };
  const elbow = { lower: -2.3, upper: 0 };
  return [
    { x: leg, span: [-0.34, -0.06], radius: 0.08, joint: { parent: 0, height: 0, range: cone(1, 0.4) } },
    { x: leg, span: [-0.84, -0.46], radius: 0.06, joint: { parent: first, height: -0.4, range: knee } },
    { x: arm, span: [0.3, 0.5], radius: 0.05, joint: { parent: 2, height: 0.54, range: cone(1.4, 0.6) } },
    { x: arm, span: [-0.05, 0.2], radius: 0.045, joint: { parent: first + 2, height: 0.25, range: elbow } },
  ];
}

export const FIGURE = [...TRUNK, ...limbs(-1, TRUNK.length), ...limbs(1, TRUNK.length + 4)];
