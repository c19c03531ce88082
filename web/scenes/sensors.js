// Sensors on static, kinematic and dynamic bodies, and shapes that change while they move.
import { sin } from 'cairn-physics';
import { addBody, addScenery, BodyQueue, box, BRIGHT_COLORS, cone, cylinder, FLOOR_COLOR } from './parts.js';
import { MACHINE_COLOR, paint, penWalls, SCENERY_COLOR, sphere, turnAboutY, turnAboutZ } from './parts.js';
import { Random } from './random.js';
import { TIME_STEP } from './scene.js';

/**
 * @typedef {import('cairn-physics').World} World
 * @typedef {import('cairn-physics').Shape} Shape
 * @typedef {import('cairn-physics').ShapeOptions} ShapeOptions
 */

const IDLE_COLOR = 0x9fb2d6;
const DROP_INTERVAL = 12;
const BALL_LIMIT = 36;
/** @type {import('cairn-physics').GeometryOptions[]} */
const NEW_FORMS = [
  { type: 'box', halfExtents: [0.27, 0.27, 0.27] },
  { type: 'cylinder', radius: 0.32, halfHeight: 0.22 },
  { type: 'cone', radius: 0.36, halfHeight: 0.32 },
];

/** m/s^2 */
const UPDRAUGHT = 20;
/** 1/s */
const DRAG = 2.5;
const SHOT_INTERVAL = 70;
const SHOT_SPEED = 200;
const SHOT_Z = -6.5;
const ALARM_STEPS = 30;

/**
 * @param {ShapeOptions} shape
 * @returns {ShapeOptions} a sensor that has no mass, and sees no fixture
 */
function sensor(shape) {
  return { ...shape, isSensor: true, density: 0, layer: 'fixture', collidesWith: 'default' };
}

/** @type {typeof addScenery} */
function addFixture(world, shapes, options) {
  const fixtures = [shapes].flat().map((shape) => ({ ...shape, layer: 'fixture' }));
  return addScenery(world, fixtures, options);
}

/**
 * Adds a gate across the run. Its `admit()` acts on each shape that entered in the last step.
 * @param {World} world
 * @param {{ name: string, position: number[] }} options
 * @param {(visitor: Shape) => void} act
 */
function addGate(world, options, act) {
  const gate = addFixture(world, sensor(box(0.4, 1.1, 2.4)), options);
  const posts = [-2.5, 2.5].map((z) => ({ ...box(0.12, 1.1, 0.1), position: [0, 0, z] }));
  addFixture(world, [...posts, { ...box(0.12, 0.1, 2.6), position: [0, 1.2, 0] }], { position: options.position });
  /** @type {Shape[]} */
  const arrivals = [];
  gate.getBody().on('sensorBegin', ({ visitor }) => arrivals.push(visitor));
  return { gate, admit: () => arrivals.splice(0).forEach(act) };
}

/**
 * Adds a gun, and a sensor far thinner than a shot travels in a step. Returns their script.
 * @param {World} world
 */
function addTripwire(world) {
  const wire = addFixture(world, sensor(box(0.02, 1, 1)), { name: 'Tripwire', position: [0.9, 1, SHOT_Z] });
  const lamp = addFixture(world, sphere(0.35), { position: [0.9, 2.4, SHOT_Z] });
  addFixture(world, { ...cylinder(0.25, 0.6), rotation: turnAboutZ(Math.PI / 2) }, { position: [-8.3, 1, SHOT_Z] });
  addFixture(world, box(0.2, 1, 1), { position: [8.5, 1, SHOT_Z] });
  const shots = new BodyQueue(3);
  let alarmSteps = 0;
  wire.getBody().on('sensorBegin', () => (alarmSteps = ALARM_STEPS));

  return (/** @type {number} */ step) => {
    paint(lamp, alarmSteps > 0 ? BRIGHT_COLORS[0] : SCENERY_COLOR);
    paint(wire, alarmSteps > 0 ? BRIGHT_COLORS[0] : IDLE_COLOR);
    alarmSteps--;
    if (step % SHOT_INTERVAL !== 0) return;
    const flight = { position: [-7.5, 1, SHOT_Z], linearVelocity: [SHOT_SPEED, 0, 0], isBullet: true };
    shots.add(addBody(world, sphere(0.12), { ...flight, color: BRIGHT_COLORS[2] }));
  };
}

/** @param {number} step */
function fanPosition(step) {
  return [5.5, 2, 2.5 * sin(0.02 * step)];
}

/** @type {import('./scene.js').Scene} */
export const sensors = {
  name: 'sensors',
  title: 'Sensors',
  description: 'One gate paints the balls and the next reshapes them. A draught lifts them. A tripwire sees each shot.',
  view: { eye: [5, 13, 21], target: [0, 0.8, 0], radius: 14 },
  goldenSteps: 360,

  build(world) {
    const random = new Random(15);
    addFixture(world, box(9, 0.5, 9), { position: [0, -0.5, 0], color: FLOOR_COLOR });
    addFixture(world, penWalls(8.8, 0.5, 0.2));
    addFixture(world, box(3.6, 0.1, 2.2), { position: [-5.2, 1.1, 0], rotation: turnAboutZ(-0.34) });

    const painter = addGate(world, { name: 'Painter', position: [-4.2, 1.1, 0] }, (visitor) => {
      paint(visitor, random.pick(BRIGHT_COLORS));
    });
    const press = addGate(world, { name: 'Press', position: [1, 1.1, 0] }, (visitor) => {
      visitor.setGeometry(random.pick(NEW_FORMS));
      visitor.setDensity(400);
    });
    const fan = addBody(world, sensor(cylinder(1.7, 2)), {
      type: 'kinematic',
      name: 'Draught',
      position: fanPosition(0),
    });
    const [draught] = fan.getShapes();
    const buoy = addBody(world, [sensor(sphere(1.6)), { ...cone(0.5, 0.5), density: 200 }], {
      name: 'Buoy',
      position: [3.2, 0.5, 2],
      color: MACHINE_COLOR,
    });
    const aura = /** @type {Shape} */ (buoy.getShapes().find((shape) => shape.isSensor()));
    const runTripwire = addTripwire(world);
    const balls = new BodyQueue(BALL_LIMIT);

    return (step) => {
      painter.admit();
      press.admit();
      runTripwire(step);
      fan.setTargetTransform({ position: fanPosition(step), rotation: turnAboutY(0) }, TIME_STEP);
      for (const [index, shape] of [painter.gate, press.gate, draught, aura].entries()) {
        paint(shape, shape.getSensorOverlaps().length > 0 ? BRIGHT_COLORS[2 + index] : IDLE_COLOR);
      }
      for (const visitor of draught.getSensorOverlaps()) {
        const body = visitor.getBody();
        const { x, y, z } = body.getLinearVelocity();
        const acceleration = [-DRAG * x, UPDRAUGHT - DRAG * y, -DRAG * z];
        body.applyLinearImpulseToCenter(acceleration.map((component) => component * TIME_STEP * body.getMass()));
      }

      if (step % DROP_INTERVAL !== 0) return;
      const options = { position: [-8, 2.7, random.between(-1.6, 1.6)], linearVelocity: [4, -1, 0] };
      balls.add(addBody(world, sphere(0.33), { ...options, color: MACHINE_COLOR }));
    };
  },
};
