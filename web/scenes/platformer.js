// A 2D game in pixels: run and jump up through one-way platforms, and collect the coins.
import { addFlat, flatten, following, INTANGIBLE, slab } from './flat-parts.js';
import { BRIGHT_COLORS, FLOOR_COLOR, MACHINE_COLOR, STONE_COLORS } from './parts.js';

/** @import { Body, Shape, Vec2 } from 'cairn-physics/2d' */

const PIXELS_PER_METER = 32;
const GRAVITY = 900;
const RUNNING_SPEED = 210;
const JUMP_SPEED = 430;
/** px/s that a step may add to the hero's speed. */
const AGILITY = 30;
/** px. Feet this far below a platform's top still stand on it. */
const FOOTING = 6;
const STOREY = 80;
const COIN_HEIGHT = 24;
/** The x and the storey of each, starting with a way to the top. */
const PLATFORMS = [
  [-160, 1],
  [0, 2],
  [160, 3],
  [0, 4],
  [-160, 3],
  [160, 1],
];
const LIFT = { x: 310, speed: 60, turnSteps: 240 };
const DROPPING_STEPS = 12;
const HERO = 'Hero';

/** @param {Body} hero */
function isStanding(hero) {
  return hero.getContactData().some(({ shapeA, normal, points }) => {
    const rise = shapeA.getBody() === hero ? -normal.y : normal.y;
    return rise > 0.7 && points.some(({ normalImpulse }) => normalImpulse > 0);
  });
}

/**
 * A platform holds whatever is above it, unless that wants to drop.
 * @type {(shapeA: Shape, shapeB: Shape, point: Vec2, normal: Vec2) => boolean}
 */
function holds(platform, rider, _, normal) {
  const isAbove = rider.getAabb().lower.y > platform.getAabb().upper.y - FOOTING;
  return normal.y > 0.7 && isAbove && !(rider.getBody().userData?.droppingSteps > 0);
}

/**
 * Heads for a coin, by way of the next storey if it is out of reach, and jumps when it is near.
 * @param {Vec2} hero
 * @param {number} storey on which it last stood
 * @param {number[]} platform that has the coin
 */
function playItself(hero, storey, platform) {
  const [x, goal] = platform[1] > storey + 1 ? PLATFORMS[storey] : platform;
  const coin = { x, y: goal * STOREY + COIN_HEIGHT };
  const across = coin.x - hero.x;
  const isNear = Math.abs(across) < 130;
  return {
    right: Math.abs(across) < 8 ? 0 : Math.sign(across),
    space: isNear && coin.y > hero.y + 20,
    forward: coin.y < hero.y - 40 && isNear ? -1 : 0,
  };
}

/** @type {import('./scene.js').Scene} */
export const platformer = {
  name: 'platformer',
  title: '2D platformer',
  description: 'A game at 32 pixels a metre. Jump up through the platforms, ride the lift and collect the coins.',
  keys: 'Left and right run, space or up jumps, and down drops through a platform.',
  buttons: { space: 'Jump' },
  view: { eye: [0, 4, 27], target: [0, 2, 0], radius: 20 },
  goldenSteps: 360,
  follow: following(HERO),

  build(stage) {
    const world = flatten(stage, { unitsPerMeter: PIXELS_PER_METER, gravity: [0, -GRAVITY] });
    world.setPreSolveCallback(holds);
    const ground = [400, 460, 400, -8, 230, -8, 200, 0, -250, 0, -330, 30, -400, 30, -400, 460];
    addFlat(world, { type: 'chain', points: ground }, FLOOR_COLOR, { type: 'static' });
    const plank = { ...slab(62, 6), enablePreSolveEvents: true };
    const coins = PLATFORMS.map(([x, storey]) => {
      addFlat(world, plank, BRIGHT_COLORS[3], { type: 'static', position: [x, storey * STOREY - 6] });
      const coin = addFlat(world, { type: 'circle', radius: 9, isSensor: true }, BRIGHT_COLORS[2], {
        type: 'static',
        position: [x, storey * STOREY + COIN_HEIGHT],
      });
      coin.addShape({ type: 'circle', radius: 7, customColor: BRIGHT_COLORS[2], ...INTANGIBLE });
      coin.on('sensorBegin', ({ visitorBody }) => (coin.userData ||= visitorBody === hero));
      return coin;
    });
    const lift = addFlat(world, plank, BRIGHT_COLORS[4], { type: 'kinematic', position: [LIFT.x, 40] });
    for (const [x, y] of [
      [60, 14],
      [90, 14],
      [75, 42],
    ])
      addFlat(world, { ...slab(14, 14), density: 0.3 }, STONE_COLORS[1], { position: [x, y] });
    const hero = addFlat(world, { type: 'capsule', radius: 11, halfHeight: 10, friction: 0 }, MACHINE_COLOR, {
      position: [-60, 21],
      motionLocks: { angular: true },
      enableSleep: false,
      name: HERO,
      userData: { droppingSteps: 0 },
    });

    let storey = 0;

    return (step, input) => {
      if (step % LIFT.turnSteps === 0)
        lift.setLinearVelocity([0, (step / LIFT.turnSteps) % 2 === 0 ? LIFT.speed : -LIFT.speed]);
      for (const coin of coins) if (coin.userData && coin.isEnabled()) coin.disable();
      if (coins.every((coin) => coin.userData)) {
        for (const coin of coins) {
          coin.userData = false;
          coin.enable();
        }
      }
      const wanted = PLATFORMS[coins.findIndex((coin) => !coin.userData)];
      const stands = isStanding(hero);
      if (stands) storey = Math.max(Math.floor(hero.getPosition().y / STOREY), 0);
      const { right, forward, space } = input ?? playItself(hero.getPosition(), storey, wanted);
      const { x, y } = hero.getLinearVelocity();
      const jumps = (space || forward > 0) && stands;
      hero.setLinearVelocity([
        x + Math.min(Math.max(right * RUNNING_SPEED - x, -AGILITY), AGILITY),
        jumps ? JUMP_SPEED : y,
      ]);
      hero.userData.droppingSteps = forward < 0 ? DROPPING_STEPS : hero.userData.droppingSteps - 1;
    };
  },
};
