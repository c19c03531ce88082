// One story that uses every system, told with all the memory that it wants, and again with the heap full at each call.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World as World2D } from '../../wasm/src/2d-node.js';
import { splitMesh } from '../../wasm/src/geometry-node.js';
import * as cairn from '../../wasm/src/node.js';
import { Ballast, shrinkHeap } from './heap.js';

const DT = 1 / 60;
const BOX = { type: 'box', halfExtents: [0.3, 0.3, 0.3] };
const TETRAHEDRON = { vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] };

/** `run` makes each call, and is given the world that a refusal must leave alone. Returns all that came of them. */
function tell(run) {
  const results = [];
  const owned = [];
  let world = run(() => new cairn.World({ name: 'everything', workers: 1, frictionCallback: (a, b) => a * b }));
  const call = (task) => run(task, world);
  const own = (task) => owned[owned.push(call(task)) - 1];
  const step = (count) => Array.from({ length: count }, () => results.push(call(() => world.step(DT) ?? world.hash())));
  function add(options, shape) {
    const body = call(() => world.createBody({ type: 'dynamic', ...options }));
    call(() => body.addShape(shape));
    return body;
  }

  function addThings() {
    const mesh = own(() => cairn.createGridMesh(6, 6, 10));
    const heightField = own(() => cairn.createHeightField({ heights: [0, 0, 0, 0.2], countX: 2, countZ: 2 }));
    const hull = own(() => cairn.createHull(TETRAHEDRON.vertices));
    const compound = own(() => cairn.createCompound([BOX, { type: 'hull', hull, scale: [1, 2, 1] }]));
    add({ type: 'static' }, { type: 'mesh', mesh, materials: [{ friction: 0.5 }, 'ice'] });
    add({ type: 'static' }, { type: 'heightField', heightField, name: 'hill' });
    add({ type: 'static' }, { type: 'sphere', radius: 3, isSensor: true });
    const bodyA = add({ position: [0, 0.5, 0] }, { type: 'compound', compound, scale: [0.5, 0.5, 0.5] });
    const bodyB = add({ position: [2, 0.3, 0] }, { ...BOX, layer: 'props' });
    call(() => world.createJoint({ type: 'revolute', bodyA, bodyB, anchor: [1, 0.3, 0] }));
    call(() => world.createConcaveBody(TETRAHEDRON, { position: [-6, 0, 0], decompose: { maxHulls: 1 } }));
    call(() => world.setWater({ position: [0, 0.1, 0] }));
    call(() => world.createCharacter({ position: [4, 0, 4] }));
    call(() => world.createVehicle({ preset: 'car', position: [10, 1, 0] }));
    const ragdoll = call(() => world.createRagdoll({ position: [-10, 0, 0] }));
    call(() => ragdoll.createMotorAnchors());
    const cloth = call(() => world.createCloth({ countX: 4, countZ: 4, origin: [2, 0.7, 0] }));
    call(() => cloth.pinToBody(0, bodyB));
    call(() => world.createSoftBody({ ...TETRAHEDRON, origin: [0, 0.1, -6] }));
    const brick = add({ position: [6, 0.3, -3] }, BOX);
    results.push(call(() => brick.fracture({ pieces: 3 })).length);
    const vase = add({ position: [6, 0.4, 0], linearVelocity: [0, -8, 0] }, BOX);
    call(() => vase.setBreakable({ threshold: 10, pieces: 3, lifetime: 2 * DT }));
    return cloth;
  }

  function keepAndReplay() {
    const snapshot = own(() => world.snapshot());
    const bytes = call(() => world.save());
    step(2);
    call(() => world.restore(snapshot));
    call(() => world.load(bytes));
    results.push(call(() => cairn.stripSave(bytes)).length);
    const copy = call(() => world.constructor.load(bytes));
    results.push(copy.hash());
    copy.destroy();
    call(() => world.startRecording());
    step(2);
    return call(() => world.stopRecording());
  }

  for (const name of ['contactBegin', 'sensorBegin', 'fracture']) call(() => world.on(name, () => results.push(name)));
  const cloth = addThings();
  step(6);
  results.push(
    call(() => cloth.getPositions()),
    call(() => world.readPoses(world.getBodies())),
    call(() => world.castRayAll([0, 5, 0], [0, -9, 0])).length,
    call(() => splitMesh(TETRAHEDRON, { normal: [0, 1, 0], offset: 0.5 })),
  );
  const recording = keepAndReplay();
  const player = own(() => new cairn.Player(recording));
  call(() => player.seekFrame(2));
  assert.deepEqual([player.hasDiverged(), player.getWorld().hash()], [false, world.hash()]);
  world.destroy();

  world = run(() => new World2D({ unitsPerMeter: 50 }));
  add({ type: 'static' }, { type: 'chain', points: [99, 0, -99, 0], doubleSided: true });
  add({}, { type: 'polygon', points: [0, 0, 20, 0, 0, 20] });
  step(2);
  keepAndReplay();
  world.destroy();
  for (const resource of owned) resource.dispose();
  return results;
}

function fingerprint(world) {
  const { bodyCount, shapeCount, jointCount, stepCount } = world?.getCounters() ?? {};
  return [world?.hash(), bodyCount, shapeCount, jointCount, stepCount];
}

export async function testFullHeap(workers) {
  await cairn.init({ workers });

  test(`on ${workers} worker(s), a full heap is a CairnError that changes nothing and leaks nothing`, (t) => {
    const expected = tell((task) => task());
    const [byteCount, ballast] = [cairn.getByteCount(), new Ballast()];
    shrinkHeap(2 ** 24);
    const freeBefore = ballast.fill();

    let refusalCount = 0;
    function starve(task, world) {
      const before = fingerprint(world);
      ballast.fill();
      for (let ration = 64; ; ration = Math.ceil(1.2 * ration)) {
        try {
          const result = task();
          ballast.release(Infinity);
          return result;
        } catch (error) {
          assert.ok(error instanceof cairn.CairnError && error.code === 'out-of-memory', `${task}: ${error.stack}`);
          assert.deepEqual(fingerprint(world), before, String(task));
          assert.ok(ballast.release(ration), `${task} was still refused`);
          refusalCount++;
        }
      }
    }
    assert.deepEqual(tell(starve), expected);
    t.diagnostic(`${refusalCount} calls were refused`);
    assert.ok(refusalCount > 500);
    assert.equal(cairn.getByteCount(), byteCount);
    const lost = freeBefore - ballast.fill();
    assert.ok(lost < 1024, `${lost} bytes of the heap were not given back`);
  });
}
