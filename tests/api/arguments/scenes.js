// Small worlds with one object of every public class, each under the name of the parameters that take it.
import * as main from 'cairn-physics';
import * as flat from 'cairn-physics/2d';
import * as three from 'cairn-physics/three';
import { Bone, BoxGeometry, Group, InstancedMesh, Mesh } from 'three';
import { BALL, CUBE, DT, JOINT_TYPES } from '../support.js';

export const TETRAHEDRON = {
  vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1],
  indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
};
export const FLAT_JOINT_TYPES = ['distance', 'motor', 'filter', 'prismatic', 'revolute', 'weld', 'wheel'];

let baked;

/** What both kinds of world have. */
function furnish({ World, Player }, at, cube, jointTypes) {
  const world = new World();
  world.startRecording();
  const add = (options, shape = cube) => world.createBody(options).addShape(shape).getBody();
  const ground = add({ position: at(0, -0.5) });
  const body = add({ type: 'dynamic', position: at(0, 0.5) });
  const [bodyA, bodyB] = [5, 7].map((x) => add({ type: 'dynamic', position: at(x, 5) }));
  const joints = jointTypes.map((type) => [`${type}Joint`, world.createJoint({ type, bodyA, bodyB })]);
  world.step(DT);
  const recording = world.stopRecording();
  const [shape] = body.getShapes();
  return {
    world,
    ground,
    body,
    bodyA,
    bodyB,
    shape,
    recording,
    player: new Player(recording),
    ...Object.fromEntries(joints),
  };
}

function remember(scene) {
  scene.world.step(DT);
  const ring = scene.world.createSnapshotRing(2);
  ring.snapshot(0);
  return { ...scene, ring, snapshot: scene.world.snapshot(), save: scene.world.save() };
}

/** A rig of the reference figure, as loose bones by role. */
export function createSkeleton() {
  const root = new Group();
  const bones = Object.entries(main.getReferenceRagdollRig()).map(([role, point]) => {
    const bone = new Bone();
    bone.name = role;
    bone.position.copy(point);
    root.add(bone);
    return [role, role];
  });
  root.position.x = 20;
  return { root, bones: Object.fromEntries(bones) };
}

export function createScene() {
  const scene = furnish(main, (x, y) => [x, y, 0], CUBE, JOINT_TYPES);
  const { world } = scene;
  baked ??= main.decompose(TETRAHEDRON, { maxHulls: 1 }).bake();
  const mesh = main.createGridMesh(1, 1, 1);
  const { root, bones } = createSkeleton();
  const skeleton = three.createRagdollFromSkeleton(world, root, { bones });
  skeleton.ragdoll.createMotorAnchors();
  const softBody = world.createCloth({ countX: 2, countZ: 2, origin: [0, 3, 0] });
  softBody.pin(0, [0, 3, 0]);
  return remember({
    ...scene,
    mesh,
    baked,
    softBody,
    skeleton,
    ragdoll: skeleton.ragdoll,
    level: world.createBody({ position: [0, 0, 9] }).addShape({ type: 'mesh', mesh, materials: [{}] }),
    character: world.createCharacter({ position: [-5, 0, 0] }),
    vehicle: world.createVehicle({ position: [-10, 1, 0] }),
    hull: main.makeCubeHull(0.5),
    heightField: main.createHeightField({ heights: [0, 0, 0, 1], countX: 2, countZ: 2 }),
    compound: main.createCompound([BALL]),
    decomposition: main.loadDecomposition(baked),
    sync: new three.SceneSync(world),
    renderer: new three.DebugRenderer(new Group()),
    object: new Mesh(new BoxGeometry()),
    instances: new InstancedMesh(new BoxGeometry(), undefined, 1),
  });
}

export function createFlatScene() {
  return remember(furnish(flat, (x, y) => [x, y], { type: 'box', halfExtents: [0.5, 0.5] }, FLAT_JOINT_TYPES));
}

/** Destroys or disposes of all but the world itself. */
export function empty(scene) {
  for (const object of Object.values(scene).reverse()) {
    if (object !== scene.world && object.isValid?.()) object.destroy();
    object.dispose?.();
  }
  return scene;
}

export function close(scene) {
  for (const object of Object.values(scene)) object.dispose?.();
  if (scene.world.isValid()) scene.world.destroy();
  return scene;
}
