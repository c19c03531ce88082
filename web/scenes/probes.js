// The probes of the queries scene. Each adds its markers, and returns a script that asks its question and shows the answer.
//
// Yellow is castRays. Red is castRay as far as the wall, castRayAll for the props on the way, and castRayAny for the lamp.
// Green is castShape and castShapeAll. Blue, violet and the white dot are overlapShape, overlapAabb and overlapPoint.
// Orange is closestPoint, the white figure is a mover, and the glass cross is one body at a pose that it does not have.
import { clipVector, sin, solvePlanes } from 'cairn-physics';
import { along, Beam, Dot, Marker } from './markers.js';
import { box, BRIGHT_COLORS, cylinder, FULL_TURN, MACHINE_COLOR, onCircle, sphere, turnAboutY } from './parts.js';
import { TIME_STEP } from './scene.js';

/**
 * @typedef {import('cairn-physics').World} World
 * @typedef {(shape: import('cairn-physics').Shape, color: number) => void} Highlight for this step
 * @typedef {(step: number, highlight: Highlight) => void} Probe
 */

const [RED, ORANGE, YELLOW, GREEN, BLUE, VIOLET] = BRIGHT_COLORS;
const PROPS = { layers: 'prop' };
const GLASS = { isSensor: true };

const FAN_RAY_COUNT = 24;
const RAY_LENGTH = 13;
const WALKER = /** @type {const} */ ({ type: 'capsule', radius: 0.35, halfHeight: 0.45 });
const WALK_SPEED = 3;
/** Ground as near as this is kept to. */
const SNAP = { x: 0, y: -0.15, z: 0 };

/**
 * @param {number} radius
 * @param {number} angle
 * @param {number} height
 */
function orbit(radius, angle, height) {
  const [x, y, z] = onCircle(radius, angle, height);
  return { x, y, z };
}

/**
 * A batch of rays fans out and down from a point.
 * @param {World} world
 * @returns {Probe}
 */
export function addRayFan(world) {
  const origin = { x: 0, y: 5, z: 0 };
  const origins = new Array(FAN_RAY_COUNT).fill(origin);
  const dots = origins.map(() => new Dot(world, YELLOW));
  const beams = origins.map(() => new Beam(world, YELLOW));
  new Dot(world, YELLOW, 0.25).showAt(origin);
  return (step) => {
    const translations = origins.map((_, index) => onCircle(3 + 0.4 * index, 0.012 * step + 0.03 * index, -8));
    const { shapes, points } = world.castRays(origins, translations);
    for (const [index, shape] of shapes.entries()) {
      const [x, y, z] = points.subarray(3 * index);
      dots[index].showAt(shape ? { x, y, z } : undefined);
      beams[index].span(origin, shape && index % 4 === 0 ? { x, y, z } : undefined);
    }
  };
}

/**
 * A ray passes through every prop, as far as the scenery. Its source is lit while any prop is in the way.
 * @param {World} world
 * @returns {Probe}
 */
export function addLaser(world) {
  const origin = { x: -8.5, y: 0.6, z: 0 };
  const beam = new Beam(world, RED);
  const lamp = new Dot(world, RED, 0.3);
  return (step, highlight) => {
    const translation = orbit(1.5 * RAY_LENGTH, 0.7 * sin(0.015 * step), 0);
    const end = world.castRay(origin, translation, { layers: 'default' });
    const reach = along({ x: 0, y: 0, z: 0 }, translation, end?.fraction);
    beam.span(origin, along(origin, reach));
    for (const { shape } of world.castRayAll(origin, reach, PROPS)) if (shape) highlight(shape, RED);
    lamp.showAt(world.castRayAny(origin, reach, PROPS) ? origin : undefined);
  };
}

/**
 * A disc is lowered until it touches, and all that lies beneath it is found.
 * @param {World} world
 * @returns {Probe}
 */
export function addPlumb(world) {
  const disc = cylinder(0.8, 0.15);
  const ghost = new Marker(world, { ...disc, ...GLASS }, GREEN);
  const line = new Beam(world, GREEN);
  const translation = { x: 0, y: -6, z: 0 };
  return (step, highlight) => {
    const position = orbit(4.5, 2 - 0.008 * step, 5);
    const rest = along(position, translation, world.castShape(disc, { position }, translation)?.fraction);
    ghost.showAt(rest);
    line.span(position, rest);
    for (const { shape } of world.castShapeAll(disc, { position }, translation, PROPS)) highlight(shape, GREEN);
  };
}

/**
 * A ball, a box of the world's axes and a point each find what they overlap.
 * @param {World} world
 * @returns {Probe}
 */
export function addOverlaps(world) {
  const ball = sphere(1.5);
  const reach = { x: 1.3, y: 0.9, z: 1.3 };
  const bubble = new Marker(world, { ...ball, ...GLASS }, BLUE);
  const crate = new Marker(world, { ...box(reach.x, reach.y, reach.z), ...GLASS }, VIOLET);
  const dot = new Dot(world, MACHINE_COLOR);
  return (step, highlight) => {
    const [center, middle, point] = [0, 1, 2].map((third) => orbit(5, 0.01 * step + (FULL_TURN * third) / 3, 0.6));
    bubble.showAt(center);
    crate.showAt(middle);
    dot.showAt(point);
    const bounds = { lower: along(middle, reach, -1), upper: along(middle, reach) };
    for (const shape of world.overlapShape(ball, { position: center }, PROPS)) highlight(shape, BLUE);
    for (const shape of world.overlapAabb(bounds, PROPS)) highlight(shape, VIOLET);
    for (const shape of world.overlapPoint(point, PROPS)) highlight(shape, MACHINE_COLOR);
  };
}

/**
 * A line joins a drone to the nearest prop.
 * @param {World} world
 * @returns {Probe}
 */
export function addTether(world) {
  const drone = new Dot(world, ORANGE, 0.22);
  const line = new Beam(world, ORANGE);
  return (step, highlight) => {
    const position = orbit(6.5, 4 - 0.013 * step, 2.8);
    const nearest = world.closestPoint(position, RAY_LENGTH, PROPS);
    drone.showAt(position);
    line.span(position, nearest?.point);
    if (nearest) highlight(nearest.shape, ORANGE);
  };
}

/**
 * A capsule with no body follows a point round the yard, and slides along what it meets.
 * @param {World} world
 * @returns {Probe}
 */
export function addWalker(world) {
  const figure = new Marker(world, WALKER, MACHINE_COLOR);
  let position = orbit(8, -1.2, 1.2);
  let fallSpeed = 0;
  return (step) => {
    const toGoal = along(orbit(5.5, 0.009 * step - 1, 0), position, -1);
    const scale = WALK_SPEED / Math.max(1, Math.sqrt(toGoal.x * toGoal.x + toGoal.z * toGoal.z));
    const velocity = [scale * toGoal.x, world.getGravity().y * TIME_STEP - fallSpeed, scale * toGoal.z];

    const planes = world.collideMover(position, WALKER);
    const wanted = velocity.map((component) => component * TIME_STEP);
    const { translation } = solvePlanes(wanted, planes);
    position = along(position, translation, world.castMover(position, WALKER, translation));
    const drop = world.castMover(position, WALKER, SNAP);
    if (drop < 1) position = along(position, SNAP, drop);
    fallSpeed = Math.max(0, -clipVector(velocity, planes).y);
    figure.showAt(position);
  };
}

/**
 * Asks about one body as if it were elsewhere, as a server does of where a player was. Glass stands in for it there.
 * @param {World} world
 * @param {import('cairn-physics').Body} body
 * @returns {Probe}
 */
export function addDouble(world, body) {
  const ghost = new Marker(world, { ...body.getShapes()[0].getGeometry(), ...GLASS }, MACHINE_COLOR);
  const pebble = sphere(0.2);
  const dots = [RED, GREEN, BLUE].map((color) => new Dot(world, color));
  const down = { x: 0, y: -3, z: 0 };
  return (step, highlight) => {
    const pose = { position: { x: 6, y: 3.2, z: -6 }, rotation: turnAboutY(0.02 * step) };
    ghost.showAt(pose.position, pose.rotation);
    const [first, second, third] = [0, 2, 4].map((angle) => along(pose.position, orbit(0.6, angle, 2.5)));
    dots[0].showAt(body.castRay(pose, first, down)?.point);
    dots[1].showAt(body.castShape(pose, pebble, { position: second }, down)?.point);
    const landing = along(third, down, body.castMover(pose, third, WALKER, down));
    dots[2].showAt(body.collideMover(pose, landing, WALKER).at(0)?.point);
    if (body.overlapShape(pose, pebble, { position: along(pose.position, orbit(1.1, 0, 0)) })) {
      highlight(body.getShapes()[0], MACHINE_COLOR);
    }
  };
}
