// Uses every entry point that needs no DOM. A line after `@ts-expect-error` must be refused.
import { init, World, type BodyOptions, type Vec3 } from 'cairn-physics';
import { World as FlatWorld, type Vec2 } from 'cairn-physics/2d';
import { init as initFromFiles, World as WorldFromFiles } from 'cairn-physics/files';
import { closestPoints } from 'cairn-physics/geometry';

const { workers }: { workers: number } = await init({ workers: 'auto' });
await initFromFiles({ wasm: new URL('https://example.com/single.wasm') });
// @ts-expect-error
await init({ workers: 'all' });
// @ts-expect-error
await init({ wasm: 5 });

const world: World = new WorldFromFiles({ gravity: [0, -10, 0], workers });
const crate = world.createBody({ type: 'dynamic', position: [0, 4, 0] });
crate.addShape({ type: 'box', halfExtents: [0.5, 0.5, 0.5], friction: 0.4 });

const ball = { type: 'sphere', radius: 1 } as const;
const nearest = closestPoints(ball, crate.getTransform(), ball, { position: [0, 9, 0] });
const height: number = nearest.status === 'disjoint' ? 0 : nearest.pointA.y;
// @ts-expect-error
nearest.pointA.y;
const options: BodyOptions = { motionLocks: { angularX: true } };
const position: Vec3 = world.createBody(options).getPosition();
const filled: Float32Array = crate.getRotation(new Float32Array(4));
const count: number = world.getCounters().bodyCount;
world.on('hit', ({ approachSpeed, bodyA }) => bodyA.applyForceToCenter([0, approachSpeed, 0]));
// @ts-expect-error
crate.addShape({ type: 'sphere', halfExtents: [1, 1, 1] });
// @ts-expect-error
crate.on('contactEnd', ({ approachSpeed }) => {});
// @ts-expect-error
world.createBody({ type: 'rigid' });
// @ts-expect-error
crate.getPosition().w;

const pair = { bodyA: world.createBody(), bodyB: crate };
const hinge = world.createJoint({ type: 'revolute', ...pair, axis: [0, 1, 0], upperAngle: 1 });
const angle: number = hinge.getAngle();
const coneAxis: number[] = world.createJoint({ type: 'spherical', ...pair }).getConeAxis([0, 0, 0]);
world.createJoint({ type: 'sixDof', ...pair, axes: { linearX: { mode: 'limited', limit: { upper: 1 } } } });
for (const joint of world.getJoints()) if (joint.type === 'gear') joint.setRatio(2);
// @ts-expect-error
hinge.getTranslation();
// @ts-expect-error
hinge.setLimits(1);
// @ts-expect-error
world.createJoint({ type: 'weld', ...pair, upperAngle: 1 });
// @ts-expect-error
world.createJoint({ type: 'weld', bodyB: crate });

const disc = new FlatWorld({ unitsPerMeter: 100 }).createBody({ type: 'dynamic', angle: 1 });
disc.addShape({ type: 'circle', radius: 20 });
const place: Vec2 = disc.getPosition();
// @ts-expect-error
disc.getPosition().z;

// The options of a 2D query may be left out.
const plane = disc.getWorld();
const start = { position: [0, 0] };
plane.castRay([0, 0], [1, 0])?.point satisfies Vec2 | undefined;
plane.castRayEach([0, 0], [1, 0], ({ fraction }) => fraction);
plane.solvePlanes([1, 0], plane.collideMover([0, 0], { radius: 1, halfHeight: 1 })).translation satisfies Vec2;
disc.overlapShape(start, { type: 'circle', radius: 1 }, start) satisfies boolean;
