// Good arguments for every call, from which the bad ones are made.
//
// Each parameter has candidates by its name, and the first combination that a call accepts serves. So a new call needs
// a line here only if it takes something new. Options need not be listed, unless the call cannot do without them.
import { getReferenceRagdollRig, getReferenceRagdollShape } from 'cairn-physics';
import { contactManifolds } from 'cairn-physics/geometry';
import { BufferGeometry, Group, Mesh } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { BALL, CUBE, DT, JOINT_TYPES } from '../support.js';
import { loadGLTF, writeGLTF } from '../three-support.js';
import { createSkeleton, FLAT_JOINT_TYPES, TETRAHEDRON } from './scenes.js';

const TURN = [0, 0, 0, 1];
const INERTIA = [1, 0, 0, 0, 1, 0, 0, 0, 1];
const ROUND = { radius: 0.5, halfHeight: 0.5 };
const GLTF = await loadGLTF(writeGLTF({ nodes: [{ motion: { mass: 1, inertiaDiagonal: [1, 1, 1] } }] }));
const yes = () => true;

function solidShapes({ hull, mesh, heightField, compound }) {
  return [
    ...[BALL, CUBE, { type: 'plane' }, { type: 'hull', hull }, { type: 'mesh', mesh, materials: [{}] }],
    ...['capsule', 'cylinder', 'cone'].map((type) => ({ type, ...ROUND })),
    ...[
      { type: 'heightField', heightField },
      { type: 'compound', compound },
    ],
  ];
}

const FLAT_SHAPES = [
  { type: 'circle', radius: 0.5 },
  { type: 'box', halfExtents: [0.5, 0.5] },
  { type: 'polygon', points: [0, 0, 1, 0, 0, 1] },
  { type: 'capsule', ...ROUND },
  { type: 'segment', point1: [0, 0], point2: [1, 0] },
  {
    type: 'chain',
    points: [
      [0, 0],
      [1, 0],
    ],
  },
];

/** The candidates for a parameter, by the first pattern that its name matches. */
function candidatesFor(parameter, scene, isFlat) {
  const vector = isFlat ? [0, 1] : [0, 1, 0];
  const pose = isFlat ? { position: vector, angle: 0 } : { position: vector, rotation: TURN };
  const shape = isFlat ? FLAT_SHAPES[0] : CUBE;
  const mass = { mass: 1, center: vector, inertia: isFlat ? 1 : INERTIA };
  const plain = [0.5, 1, 4, true, vector, TURN, {}];
  const rows = [
    [/^(out|reuse)$/, () => [isFlat ? { x: 0, y: 0 } : { x: 0, y: 0, z: 0 }, [], scene.snapshot, undefined]],
    [/^(options|settings|changes|kinds|locks|filter|input|switches|material|labels)$/, () => [{}, undefined]],
    [/^(pose[AB]?|bodyPose|\w+Frame|target|animated)$/, () => [pose, vector, scene.ragdoll?.getPose()]],
    [/^(geometry|a|b)$/, () => [shape, mass, TURN]],
    [/^(data|whole|part)$/, () => [mass]],
    [/^sweep/, () => [{ start: pose, end: pose }]],
    [/^(index|vertex|face|frame|bone|id)$/, () => [0, 3]],
    [/^(dt|elapsed)$/, () => [DT]],
    [/^(name|\.\.\.names)$/, () => ['wood', 'hit', 'jointThreshold']],
    [/^(type|simd|broadPhase|axis)$/, () => ['dynamic', 'auto', 'tree', 'linearX', 'x', vector]],
    [/^(listener|callback)$/, () => [/(Friction|Restitution)/.test(scene.calling) ? () => 0.5 : yes]],
    [/^visitor$/, () => [() => {}]],
    [/^bytes$/, () => [scene.save, scene.recording, scene.baked, 1e8]],
    [/^parts$/, () => [[{ bytes: scene.recording }]]],
    [/^bodies$/, () => [[scene.body]]],
    [/^inertia$/, () => [mass.inertia]],
    [/^box$/, () => [{ lower: vector.map(() => -1), upper: vector }]],
    [/^(origins|translations)$/, () => [vector]],
    [/^(points|vertices)$/, () => [TETRAHEDRON.vertices]],
    [/^(mesh|source)$/, () => [scene.decomposition, TETRAHEDRON, scene.instances, new Mesh(new BufferGeometry())]],
    [/^mover$/, () => [ROUND]],
    [/^planes?$/, () => [{ normal: vector, offset: 0.25 }, [{ normal: vector, offset: 0.25 }]]],
    [/^(manifolds|previous)$/, () => [contactManifolds(BALL, pose, BALL, pose)]],
    [/^children$/, () => [[BALL, { type: 'hull', hull: scene.hull }]]],
    [/^halfExtents$/, () => [[1, 1, 1]]],
    [/^shape$/, () => [getReferenceRagdollShape()]],
    [/^rig$/, () => [getReferenceRagdollRig()]],
    [/^rotations$/, () => [{ head: TURN }]],
    [/^sprite$/, () => [{ x: 0, y: 9, w: 1, h: 1, angle: 0, anchor: [0, 0] }]],
    [/^scene$/, () => [new Group()]],
    [/^loader$/, () => [new GLTFLoader()]],
    [/^gltf$/, () => [GLTF]],
    [/^(first|second)$/, () => [...plain.slice(0, -1), 0]],
  ];
  const row = rows.find(([pattern]) => pattern.test(parameter));
  return row ? row[1]() : parameter in scene ? [scene[parameter]] : plain;
}

/** For the calls that take one of several kinds of thing, or need options, the arguments of each variant. */
function variantsOf(name, scene, isFlat) {
  const { world, bodyA, bodyB } = scene;
  const each = (list) => list.map((options) => [options]);
  const shapes = () => each(isFlat ? FLAT_SHAPES : solidShapes(scene));
  const posed = (geometry) => [geometry, { position: [0, 0, 0] }, [0, 1, 0], [0, -2, 0]];
  const variants = {
    addShape: shapes,
    setGeometry: () => shapes().map(([options]) => [options.mesh ? { type: 'mesh', mesh: options.mesh } : options]),
    createJoint: () => each((isFlat ? FLAT_JOINT_TYPES : JOINT_TYPES).map((type) => ({ type, bodyA, bodyB }))),
    createRope: () => each([{ start: [0, 9, 0], end: [1, 9, 0], count: 3 }, { points: [0, 9, 0, 1, 9, 0] }]),
    createCloth: () => each([{ countX: 2, countZ: 2 }, TETRAHEDRON]),
    createSoftBody: () => each([TETRAHEDRON]),
    createVehicle: () => each([{ position: [0, 9, 0], wheels: [{}, {}] }, { chassis: bodyA }]),
    createMesh: () => each([TETRAHEDRON]),
    createHeightField: () => each([{ heights: [0, 0, 0, 1], countX: 2, countZ: 2 }]),
    decompose: () => [[TETRAHEDRON, { maxHulls: 1 }]],
    alignSpring: () => each([{ hertz: 1 }]),
    'World.from': () => [[scene.blank]],
    createRagdollFromSkeleton() {
      const { root, bones } = createSkeleton();
      return [[world, root, { bones }]];
    },
    projectPoint: () =>
      [
        { type: 'triangle', vertices: INERTIA },
        { type: 'proxy', points: INERTIA },
      ].map((geometry) => posed(geometry).slice(0, 3)),
  };
  return variants[name]?.();
}

function* combinations([first, ...rest]) {
  if (!first) return yield [];
  for (const tail of combinations(rest)) for (const value of first) yield [value, ...tail];
}

/** For each variant of a call, the lists of arguments of which one should be accepted. */
export function listSamples({ name, parameters, isFlat }, scene) {
  const variants = variantsOf(name, scene, isFlat);
  if (variants) return variants.map((values) => [values]);
  return [combinations(parameters.map((parameter) => candidatesFor(parameter, { ...scene, calling: name }, isFlat)))];
}
