// Three.js objects, instances, geometry and skeletons follow the world.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getReferenceRagdollRig } from 'cairn-physics';
import { createBodiesFromInstances, createBodyFromObject, createClothFromMesh, init } from 'cairn-physics/three';
import { createRagdollFromSkeleton, createSoftBodyFromMesh, SceneSync } from 'cairn-physics/three';
import * as THREE from 'three';
import { addBody, addGround, assertNear, assertRefused, createSpace, createWorld, DT, step } from './support.js';
import { assertCollidesAsItLooks } from './three-support.js';

await init();

const { BoxGeometry, Group, Matrix4, Mesh, Vector3 } = THREE;
const TUMBLING = { type: 'dynamic', linearVelocity: [1, 2, 3], angularVelocity: [3, 1, 2] };
const worldPosition = (object) => object.getWorldPosition(new Vector3());

function createParent(scale) {
  const parent = new Group();
  parent.position.set(3, -2, 1);
  parent.rotation.set(0.3, 1, -0.5);
  parent.scale.set(...scale);
  return parent;
}

test('an object is drawn part of the way through the last step', (t) => {
  const world = createSpace(t);
  const sync = new SceneSync(world);
  const object = new Group();
  sync.add(addBody(world, { linearVelocity: [6, 0, 0] }), object);
  sync.advance(2.25 * DT);
  assertNear(object.position, [6 * 1.25 * DT, 0, 0]);
});

test('an object stays on its body under a parent that is scaled, mirrored or moving', (t) => {
  for (const scale of [
    [2, 2, 2],
    [2, -2, 2],
    [1, 3, -0.5],
  ]) {
    const world = createSpace(t);
    const object = new Mesh(new THREE.ConeGeometry(1, 2, 5).translate(1, 0, 0));
    object.scale.set(1, -2, 0.5);
    object.rotation.set(1, 2, 3);
    object.pivot = new Vector3(0.2, 0.4, 0);
    const parent = createParent(scale).add(object);
    const sync = new SceneSync(world);
    sync.add(createBodyFromObject(world, object, TUMBLING), object);
    for (let i = 0; i < 2; i++) {
      step(world, 20);
      parent.rotation.x += 1;
      sync.update();
      assertCollidesAsItLooks(world, object);
    }
    assertNear(object.scale, [1, -2, 0.5], 0);
    assert.equal(object.matrixAutoUpdate, scale[0] === 2);
    assert.ok(sync.remove(object) && object.matrixAutoUpdate && !sync.remove(object));
  }
});

test('an object keeps to its collider when its parent is rescaled or replaced, and may be scaled itself', (t) => {
  const world = createSpace(t);
  const object = new Mesh(new THREE.ConeGeometry(1, 2, 5).translate(1, 0, 0));
  object.scale.set(1, -2, 0.5);
  const sync = new SceneSync(world);
  sync.add(createBodyFromObject(world, object, TUMBLING), object);
  const parent = createParent([1, 1, 1]).add(object);
  for (const scale of [
    [2, 2, 2],
    [1, 2, 4],
    [-3, 3, 3],
    [0, 0, 0],
    [1, 1, 1],
  ]) {
    parent.scale.set(...scale);
    step(world, 5);
    sync.update();
    if (scale[0] !== 0) assertCollidesAsItLooks(world, object);
  }
  object.scale.setScalar(7);
  parent.rotation.x += 1;
  sync.advance(DT);
  assertNear(object.scale, [7, 7, 7]);
});

test('two soft bodies cannot write to one geometry, and only an object can be removed', (t) => {
  const world = createSpace(t);
  const sync = new SceneSync(world);
  const flag = new Mesh(new THREE.PlaneGeometry());
  const [cloth, other] = [createClothFromMesh(world, flag), createClothFromMesh(world, flag)];
  sync.addSoftBody(cloth, flag);
  assertRefused(() => sync.addSoftBody(other, flag.clone()), 'invalid-argument', /shares its geometry/);
  assertRefused(() => sync.remove(cloth), 'invalid-argument', /remove: object must be a Three.js Object3D/);
  cloth.destroy();
  sync.addSoftBody(other, flag.clone());
  assert.equal(sync.update(), 1);
});

test('only what moved is written, and a child that rests stays put while its parent moves', (t) => {
  const world = createSpace(t);
  const sync = new SceneSync(world);
  const [parent, child, bystander] = [new Group(), new Group(), new Group()];
  parent.add(new Group().add(child));
  const resting = addBody(world, { position: [9, 0, 0] });
  sync.add(addBody(world, { position: [-9, 0, 0] }), child);
  sync.add(addBody(world, TUMBLING), parent);
  sync.add(resting, bystander);
  assert.deepEqual([sync.update(), sync.update()], [3, 0]);
  step(world, 5);
  assert.equal(sync.update(), 2);
  assertNear(worldPosition(child), [-9, 0, 0]);
  resting.setTransform([7, 0, 0], [0, 0, 0, 1]);
  assert.equal(sync.update(), 1);
  assertNear(bystander.position, [7, 0, 0]);
});

test('a destroyed body is passed over, and followed again once a restore brings it back', (t) => {
  const world = createSpace(t);
  const sync = new SceneSync(world);
  const [body, object] = [addBody(world, { linearVelocity: [60, 0, 0] }), new Group()];
  sync.add(body, object);
  sync.update();
  const snapshot = world.snapshot();
  body.destroy();
  assert.equal(sync.update(), 0);
  world.restore(snapshot);
  step(world, 1);
  sync.update();
  assertNear(object.position, [1, 0, 0]);
  assertRefused(() => sync.add(addBody(createSpace(t)), object), 'stale-handle', /^add: body .* another world/);
  assertRefused(() => sync.add(object, body), 'invalid-argument', /^add: body must be a body/);
});

test('instances keep their scale, upload only what moved, and can still be picked', (t) => {
  const world = createSpace(t);
  const mesh = new THREE.InstancedMesh(new BoxGeometry(), new THREE.MeshBasicMaterial(), 4);
  for (let i = 0; i < 4; i++) mesh.setMatrixAt(i, new Matrix4().makeScale(1, 1 + i, 2).setPosition(2 * i, 0, 0));
  createParent([1, 2, -1]).add(mesh);
  const bodies = createBodiesFromInstances(world, mesh, { type: 'dynamic', collider: 'box' });
  const sync = new SceneSync(world);
  sync.addInstances(bodies, mesh);
  sync.update();
  mesh.computeBoundingSphere();
  mesh.instanceMatrix.clearUpdateRanges(); // as the renderer does
  const { version } = mesh.instanceMatrix;
  assert.deepEqual([sync.update(), mesh.instanceMatrix.version], [0, version]);

  bodies[2].setTransform([12, 4, 0], [0.6, 0, 0, 0.8]);
  assert.equal(sync.update(), 1);
  assert.deepEqual(mesh.instanceMatrix.updateRanges, [{ start: 32, count: 16 }]);
  assertCollidesAsItLooks(world, mesh);
});

test('cloth from a mesh starts where that is, and the geometry follows it', (t) => {
  const world = createWorld(t);
  const mesh = new Mesh(new THREE.PlaneGeometry(1, 1, 4, 4), new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }));
  createParent([1, 2, -1]).add(mesh);
  const rest = mesh.geometry.clone();
  const cloth = createClothFromMesh(world, mesh, { airDensity: 0, linearDamping: 0 });
  const sync = new SceneSync(world);
  sync.addSoftBody(cloth, mesh);
  assert.deepEqual([sync.update(), sync.update()], [1, 0]);
  for (const name of ['position', 'normal'])
    assertNear(mesh.geometry.attributes[name].array, rest.attributes[name].array, 1e-4);
  cloth.pin(0, cloth.getPositions().subarray(0, 3));
  step(world, 20);
  sync.update();
  assertCollidesAsItLooks(world, mesh);
});

test('a soft body is drawn as far back in time as a rigid one', (t) => {
  const world = createSpace(t);
  const ball = new Mesh(new THREE.SphereGeometry(0.5, 8, 6));
  ball.scale.x = -1;
  const soft = createSoftBodyFromMesh(world, ball, { linearVelocity: [6, 0, 0] });
  assert.ok(soft.getVolume() > 0.4);
  const shown = new Mesh();
  const sync = new SceneSync(world);
  sync.addSoftBody(soft, shown);
  sync.advance(2.25 * DT);
  assertNear(new THREE.Box3().setFromObject(shown).getCenter(new Vector3()), [6 * 1.25 * DT, 0, 0], 1e-3);
  assert.equal(shown.geometry.index.count, ball.geometry.index.count);
  assertRefused(
    () => sync.addSoftBody(soft, new Mesh(new BoxGeometry())),
    'invalid-argument',
    /24 vertices, and the soft body 63/,
  );
});

/** In centimetres, with Mixamo's names, bones that are each turned their own way, and one that a ragdoll lacks. */
function createFigure() {
  const rig = getReferenceRagdollRig();
  const root = new Group();
  root.scale.setScalar(0.01);
  const bones = {};
  const chain = (parent, ...links) => {
    for (const [role, name] of links) {
      const bone = (bones[role] = Object.assign(new THREE.Bone(), { name: `mixamorig${name}` }));
      bone.position.copy(rig[role] ?? new Vector3().lerpVectors(rig.lowerSpine, rig.upperSpine, 0.5));
      bone.rotation.set(name.length, Object.keys(bones).length, 1);
      bone.scale.setScalar(0.01);
      parent.attach(bone);
      parent = bone;
    }
  };
  chain(
    root,
    ['pelvis', 'Hips'],
    ['lowerSpine', 'Spine'],
    ['middle', 'Spine1'],
    ['upperSpine', 'Spine2'],
    ['head', 'Neck'],
    ['headTop', 'HeadTop_End'],
  );
  for (const [side, Side] of [
    ['left', 'Left'],
    ['right', 'Right'],
  ]) {
    const sided = (links) => Object.entries(links).map(([role, name]) => [side + role, Side + name]);
    chain(bones.pelvis, ...sided({ Thigh: 'UpLeg', Calf: 'Leg', Foot: 'Foot', Toe: 'ToeBase' }));
    chain(bones.upperSpine, ...sided({ UpperArm: 'Arm', LowerArm: 'ForeArm', Wrist: 'Hand' }));
  }
  root.position.set(5, 1, 0);
  root.rotation.set(0.4, 2, 0);
  return { root, bones };
}

test('a skeleton follows its ragdoll to the ground', (t) => {
  const world = createWorld(t);
  addGround(world);
  const { root, bones } = createFigure();
  const figure = createRagdollFromSkeleton(world, root, { mass: 60 });
  const forearm = figure.ragdoll.getBone('leftLowerArm');
  const wrist = forearm.getLocalPoint(worldPosition(bones.leftWrist));
  step(world, 150);
  figure.setSkeletonPose();
  assert.ok(worldPosition(bones.head).y < 0.5);
  assertNear(worldPosition(bones.head), figure.ragdoll.getBone('head').getPosition(), 1e-4);
  assertNear(worldPosition(bones.leftWrist), forearm.getWorldPoint(wrist), 1e-4);
});

test('a ragdoll takes the pose of its skeleton, with its joints closed', (t) => {
  const world = createSpace(t);
  const { root, bones } = createFigure();
  bones.head.name = 'skull';
  assertRefused(
    () => createRagdollFromSkeleton(world, root),
    'invalid-argument',
    /no bone named 'Neck'; give bones.head/,
  );
  const figure = createRagdollFromSkeleton(world, root, {
    ankles: true,
    bones: { head: 'skull', pelvis: bones.pelvis },
  });
  const foot = figure.ragdoll.getBone('rightFoot');
  const toe = foot.getLocalPoint(worldPosition(bones.rightToe));
  root.rotation.y += 1;
  bones.rightThigh.rotateX(0.3);
  figure.ragdoll.setPose(figure.getSkeletonPose());
  assertNear(foot.getWorldPoint(toe), worldPosition(bones.rightToe), 1e-4);
  assertNear(figure.ragdoll.getJoint('rightCalf').getLinearSeparation(), 0, 1e-4);
  assertRefused(() => figure.setSkeletonPose([1, 2]), 'invalid-argument', /98 finite numbers/);
});
