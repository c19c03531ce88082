// Ragdolls: limp ones on a staircase, and driven ones that follow an animation.
import { fitRagdollShape, getReferenceRagdollRig, getReferenceRagdollShape, tightenRagdollLimits } from 'cairn-physics';
import { quatFromAxisAngle, rotateVector, sin } from 'cairn-physics';
import { addBody, addFloor, addScenery, box, BRIGHT_COLORS, FULL_TURN, MACHINE_COLOR, paint } from './parts.js';
import { sphere, STONE_COLORS, turnAboutY } from './parts.js';
import { Random } from './random.js';
import { TIME_STEP } from './scene.js';

/** @import { BoneName, Ragdoll, RagdollOptions, World } from 'cairn-physics' */

const STAIR_COUNT = 14;
const RISE = 0.3;
const TREAD = 0.36;
const STRIDE_TIME = 1.4; // s
const TROUSER_COLOR = 0xb9c4d8;

/** @type {BoneName[]} */
const SHIRT = ['lowerSpine', 'upperSpine', 'leftUpperArm', 'rightUpperArm'];
/** @type {BoneName[]} */
const SKIN = ['head', 'leftLowerArm', 'rightLowerArm'];

/** @param {number} angle */
const turnAboutX = (angle) => quatFromAxisAngle([1, 0, 0], angle);

/**
 * @param {World} world
 * @param {number} look Chooses its colours.
 * @param {RagdollOptions} options
 */
function addFigure(world, look, options) {
  const ragdoll = world.createRagdoll({ capsules: { customColor: TROUSER_COLOR }, ...options });
  /** @type {(bones: BoneName[], colors: number[]) => void} */
  const dress = (bones, colors) => {
    for (const shape of bones.flatMap((bone) => ragdoll.getBone(bone)?.getShapes() ?? [])) {
      paint(shape, colors[look % colors.length]);
    }
  };
  dress(SHIRT, BRIGHT_COLORS);
  dress(SKIN, STONE_COLORS);
  return ragdoll;
}

/** A figure of two thirds the size, bound with its arms out. */
function childShape() {
  const rig = getReferenceRagdollRig();
  const { y } = rig.leftUpperArm;
  Object.assign(rig, { leftLowerArm: { x: 0.5, y, z: 0 }, leftWrist: { x: 0.75, y, z: 0 } });
  Object.assign(rig, { rightLowerArm: { x: -0.5, y, z: 0 }, rightWrist: { x: -0.75, y, z: 0 } });
  for (const point of Object.values(rig)) {
    for (const axis of /** @type {const} */ (['x', 'y', 'z'])) point[axis] *= 2 / 3;
  }
  return fitRagdollShape(getReferenceRagdollShape(), rig);
}

/** @type {import('./scene.js').Scene} */
export const stairs = {
  name: 'stairs',
  title: 'Ragdolls on stairs',
  description: 'Limp figures, some with feet, tight ranges or a fitted rig, tumble down a staircase and go to sleep.',
  view: { eye: [6.5, 5, 9], target: [-0.8, 1.6, -0.4], radius: 9 },
  goldenSteps: 300,

  build(world) {
    addFloor(world, 8);
    for (let stair = 1; stair <= STAIR_COUNT; stair++) {
      addScenery(world, box(3, (stair * RISE) / 2, TREAD / 2), { position: [0, (stair * RISE) / 2, -stair * TREAD] });
    }
    /** @type {RagdollOptions[]} */
    const builds = [{}, { ankles: true }, { shape: tightenRagdollLimits(getReferenceRagdollShape()) }, {}];
    builds.push({ shape: childShape(), frictionTorque: 0.5 });

    const random = new Random(4);
    return (step) => {
      const index = step / 20;
      if (index >= 12 || !Number.isInteger(index)) return;
      const ragdoll = addFigure(world, index, {
        ...builds[index % builds.length],
        position: [1.2 * ((3 * index) % 4) - 1.8, STAIR_COUNT * RISE + 0.05, -STAIR_COUNT * TREAD],
        rotation: turnAboutY(random.between(0, FULL_TURN)),
        linearVelocity: [0, 1, random.between(2, 3)],
      });
      ragdoll.getBone('upperSpine')?.setLinearVelocity([0, 0, 8]);
    };
  },
};

/**
 * The pose of a march on the spot.
 * @param {Ragdoll} ragdoll
 * @param {number} x
 * @param {number} time
 * @param {import('cairn-physics').Vec3[]} elbowAxes The left and the right.
 */
function march(ragdoll, x, time, elbowAxes) {
  const swing = sin((FULL_TURN * time) / STRIDE_TIME);
  const [left, right] = [Math.max(swing, 0), Math.max(-swing, 0)];
  return ragdoll.computePose([x, 0.98, 0], {
    upperSpine: turnAboutY(0.15 * swing),
    leftThigh: turnAboutX(-1.2 * left),
    leftCalf: turnAboutX(1.5 * left),
    rightThigh: turnAboutX(-1.2 * right),
    rightCalf: turnAboutX(1.5 * right),
    leftUpperArm: turnAboutX(0.6 * swing - 0.2),
    rightUpperArm: turnAboutX(-0.6 * swing - 0.2),
    leftLowerArm: quatFromAxisAngle(elbowAxes[0], 1 - 0.4 * swing),
    rightLowerArm: quatFromAxisAngle(elbowAxes[1], 1 + 0.4 * swing),
  });
}

/** @type {import('./scene.js').Scene} */
export const marchers = {
  name: 'marchers',
  title: 'Driven ragdolls',
  description:
    'One march under fire. From the left: motor anchors, weak ones that let go and take hold again, the pose drive ' +
    'hung from a hook, and parallel anchors.',
  view: { eye: [1.4, 2.4, 8], target: [0, 1, 0], radius: 6 },
  goldenSteps: 360,

  build(world) {
    addFloor(world, 6);
    const places = [-2.4, -0.8, 0.8, 2.4];
    const figures = places.map((x, index) => addFigure(world, index, { position: [x, 0.02, 0], ankles: index < 2 }));
    const [strong, weak, hung, balanced] = figures;
    const weakAnchors = { hertz: 2, maxForce: 400 };
    strong.createMotorAnchors();
    weak.createMotorAnchors(weakAnchors);
    balanced.createParallelAnchors({ hertz: 25 });

    hung.setJointSpringHertz(12);
    hung.alignSpring({ hertz: 8, dampingRatio: 4 });
    const hook = addBody(world, sphere(0.06), { type: 'static', position: [places[2], 2.6, 0], color: MACHINE_COLOR });
    const chest = hung.getBone('upperSpine');
    if (chest)
      world.createJoint({
        type: 'distance',
        bodyA: hook,
        bodyB: chest,
        localFrameB: { position: [0, 0.2, 0] },
        length: 1,
      });

    const elbows = getReferenceRagdollShape().bones.filter(({ name }) => name.endsWith('LowerArm'));
    const elbowAxes = elbows.map(({ frame }) => rotateVector(frame, [0, 0, 1]));
    /** @type {import('cairn-physics').Body[]} */
    const balls = [];

    return (step) => {
      if (step % 480 === 200) weak.destroyAnchors();
      if (step % 480 === 300) weak.createMotorAnchors(weakAnchors);
      figures.forEach((figure, index) => {
        const pose = march(figure, places[index], (step + 1) * TIME_STEP, elbowAxes);
        // New anchors take their time to rise from the floor.
        const isRising = figure === weak && step % 480 >= 300 && step % 480 < 400;
        if (figure.getAnchorType()) figure.setAnchorTargets(pose, isRising ? 0.3 : TIME_STEP);
        if (figure === hung) figure.setJointTargets(pose);
      });

      if (step % 45 !== 30) return;
      const { x } = figures[Math.floor(step / 45) % figures.length].getBone('pelvis')?.getPosition() ?? { x: 0 };
      const shot = { position: [x, 1.3, -4], linearVelocity: [0, 2, 10], mass: 8, color: MACHINE_COLOR };
      balls.push(addBody(world, sphere(0.15), shot));
      if (balls.length > 4) balls.shift()?.destroy();
    };
  },
};
