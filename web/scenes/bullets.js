// Continuous collision: bullets against thin bodies, a mesh and each other. One sets off an explosion.
import { createMesh, quatMultiply, sin } from 'cairn-physics';
import { along, Beam } from './markers.js';
import { addBody, addScenery, BodyQueue, box, BRIGHT_COLORS, cone, cylinder, FLOOR_COLOR, FULL_TURN } from './parts.js';
import { MACHINE_COLOR, onCircle, sphere, STONE_COLORS, turnAboutY, turnAboutZ } from './parts.js';

/**
 * @typedef {import('cairn-physics').World} World
 * @typedef {import('cairn-physics').Vec3} Vec3
 */

const WALL = { radius: 11, height: 2.2, sides: 32 };
const MUZZLE_HEIGHT = 0.9;
const BULLET = { ...sphere(0.12), density: 2000 };
const BULLET_SPEED = 300;
const BULLET_LIMIT = 30;
const TRAIL_STEPS = 12;

const DUEL_INTERVAL = 50;
const DUEL_Z = 5;
const DUEL_REACH = 7.3;
const SWEEP_INTERVAL = 15;
const SWEEPER = { x: 0, y: MUZZLE_HEIGHT, z: 2 };

const KEG_POSITION = [5, 0.6, -4];
const BLAST = { radius: 1.5, falloff: 3, impulsePerArea: 1000 };
const RESTOCK_INTERVAL = 480;

/** A round wall of no thickness. */
function createWall() {
  const vertices = [];
  for (let side = 0; side < WALL.sides; side++) {
    const [from, to] = [side, side + 1].map((index) => (FULL_TURN * index) / WALL.sides);
    const [a, b] = [0, WALL.height].map((y) => onCircle(WALL.radius, from, y));
    const [c, d] = [0, WALL.height].map((y) => onCircle(WALL.radius, to, y));
    vertices.push(a, b, c, c, b, d);
  }
  return createMesh({ vertices, doubleSided: true });
}

/**
 * Adds a row of panes, and a keg among crates.
 * @param {World} world
 */
function addTargets(world) {
  const targets = [];
  for (let i = 0; i < 7; i++) {
    const angle = Math.PI / 2 + 0.17 * (i - 1);
    const options = { position: onCircle(6.5, angle, 0.8), rotation: turnAboutY(angle), color: BRIGHT_COLORS[i % 6] };
    targets.push(addBody(world, { ...box(0.03, 0.8, 0.5), material: 'metal' }, options));
  }

  const [kegX, , kegZ] = KEG_POSITION;
  for (let i = 0; i < 15; i++) {
    const [x, y, z] = onCircle(1.4, 0.75 * (i % 5) - 0.6, 0.35 + 0.7 * Math.floor(i / 5));
    const options = { position: [kegX + x, y, kegZ + z], color: STONE_COLORS[i % 4] };
    targets.push(addBody(world, { ...box(0.35, 0.35, 0.35), density: 300 }, options));
  }
  const keg = addBody(world, cylinder(0.5, 0.6), { name: 'Keg', position: KEG_POSITION, color: BRIGHT_COLORS[0] });
  const stock = { bodies: [...targets, keg], keg, isKegShot: false };
  keg.on('hit', ({ otherBody }) => (stock.isKegShot ||= otherBody.isBullet()));
  return stock;
}

/** Fires bullets, and shows the line of each for a moment, since it is gone in a step or two. */
class Gun {
  #world;
  #muzzle;
  #bullets;
  #barrel;
  #trail;
  #stepsSinceShot = 0;

  /**
   * @param {World} world
   * @param {Vec3} muzzle
   * @param {BodyQueue} bullets
   */
  constructor(world, muzzle, bullets) {
    this.#world = world;
    this.#muzzle = muzzle;
    this.#bullets = bullets;
    this.#trail = new Beam(world, BRIGHT_COLORS[2]);
    const barrel = { ...cylinder(0.2, 0.6), filter: { maskBits: 0 } };
    this.#barrel = addBody(world, barrel, { type: 'kinematic', position: muzzle, color: MACHINE_COLOR });
    addScenery(world, cone(0.5, 0.35), { position: [muzzle.x, 0.35, muzzle.z], color: MACHINE_COLOR });
  }

  /**
   * Call once a step.
   * @param {number} angle about Y, from X
   * @param {boolean} fires
   * @param {number} range m, the longest that the line is drawn
   */
  aim(angle, fires, range) {
    this.#barrel.setTransform(this.#muzzle, quatMultiply(turnAboutY(angle), turnAboutZ(Math.PI / 2)));
    if (++this.#stepsSinceShot === TRAIL_STEPS) this.#trail.showAt(undefined);
    if (!fires) return;

    const [x, y, z] = onCircle(range, angle, 0);
    const hit = this.#world.castRay(this.#muzzle, [x, y, z]);
    this.#trail.span(this.#muzzle, along(this.#muzzle, { x, y, z }, hit?.fraction));
    this.#stepsSinceShot = 0;
    const flight = { position: this.#muzzle, linearVelocity: onCircle(BULLET_SPEED, angle, 0), isBullet: true };
    this.#bullets.add(addBody(this.#world, BULLET, { ...flight, color: BRIGHT_COLORS[2] }));
  }
}

/** @type {import('./scene.js').Scene} */
export const bullets = {
  name: 'bullets',
  title: 'Bullets',
  description: 'At 300 m/s, bullets stop at thin panes, at a wall of no thickness and at each other. One finds a keg.',
  view: { eye: [5, 19, 26], target: [0, 0, 0], radius: 15 },
  goldenSteps: 300,

  build(world) {
    addScenery(world, { type: 'plane' }, { color: FLOOR_COLOR });
    addScenery(world, { type: 'mesh', mesh: createWall() }, { color: 0xaab6cf });
    let stock = addTargets(world);

    const fired = new BodyQueue(BULLET_LIMIT);
    const sweeper = new Gun(world, SWEEPER, fired);
    const [left, right] = [-DUEL_REACH, DUEL_REACH].map(
      (x) => new Gun(world, { x, y: MUZZLE_HEIGHT, z: DUEL_Z }, fired),
    );

    return (step) => {
      if (step > 0 && step % RESTOCK_INTERVAL === 0) {
        for (const target of stock.bodies.filter((body) => body.isValid())) target.destroy();
        stock = addTargets(world);
      }
      if (stock.isKegShot && stock.keg.isValid()) {
        world.explode({ position: { ...stock.keg.getPosition(), y: 0 }, ...BLAST });
        stock.keg.destroy();
      }
      const sweep = Math.PI / 2 + 0.75 * sin((FULL_TURN * step) / RESTOCK_INTERVAL + 2.9);
      sweeper.aim(sweep, step % SWEEP_INTERVAL === 0, 2 * WALL.radius);
      left.aim(0, step % DUEL_INTERVAL === 5, DUEL_REACH);
      right.aim(Math.PI, step % DUEL_INTERVAL === 5, DUEL_REACH);
    };
  },
};
