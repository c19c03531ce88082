// Bad geometry, materials, layers and queries get an error that names what to change, and leave the world as it was.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clipVector, createBoxMesh, createCompound, createCylinder, createGridMesh } from 'cairn-physics';
import { createHeightField, createMesh, createRock, getByteCount, init, makeCubeHull } from 'cairn-physics';
import { quatFromAxisAngle, solvePlanes, World } from 'cairn-physics';
import { assertRefused, BALL, createTerrain, createWorld, CUBE, testRefusals } from './support.js';

await init();

const vertices = [0, 0, 0, 0, 0, 1, 1, 0, 0];
const MESH = { type: 'mesh', mesh: createGridMesh(2, 2, 1, 2) };
const ROUND = { radius: 1, halfHeight: 1 };
const UP = [0, 1, 0];
const POSE = { position: [0, 0, 0] };

testRefusals('a bad mesh or height field is refused', 'invalid-argument', () => [
  [() => createMesh({ vertices, indices: [0, 1, 3] }), /^createMesh: indices\[2\] .*3/],
  [
    () => createMesh({ vertices, indices: [0, 1, -1] }),
    /^createMesh: indices\[2\] must be an integer from 0 .*got -1$/,
  ],
  [() => createMesh({ vertices, indices: Float32Array.of(0, 1, 1.5) }), /^createMesh: indices\[2\] .*got 1.5$/],
  [() => createMesh({ vertices, indices: [0, 1] }), /^createMesh: .*got 2$/],
  [() => createMesh({ vertices, indices: [] }), /^createMesh: /],
  [() => createMesh({ vertices, indices: [0, 0, 0] }), /^createMesh: .*triangle/],
  [() => createMesh({ vertices, materialIndices: [256] }), /^createMesh: materialIndices\[0\] .*got 256$/],
  [() => createMesh({ vertices, materialIndices: [0, 0] }), /^createMesh: .*material indices.*got 2$/],
  [() => createMesh({ vertices: vertices.with(4, NaN) }), /^createMesh: vertices\[1\].*NaN/],
  [() => createMesh({ vertices: vertices.with(4, '0') }), "createMesh: vertices[4] must be a number, got '0'"],
  [() => createMesh({ vertices, doublesided: true }), /did you mean 'doubleSided'/],
  [() => createMesh({}), 'createMesh: vertices must be a flat array or a list of vectors, got undefined'],
  [() => MESH.mesh.getTriangle(8), /^getTriangle: index .*8/],
  [() => createHeightField({ heights: Array(32).fill(0), countX: 9, countZ: 5 }), /^createHeightField: .*45.*32/],
  [() => createHeightField({ heights: [0, 0], countX: 2 }), /^createHeightField: countZ must .*got undefined$/],
  [() => createTerrain(2, 2, () => NaN), /^createHeightField: heights\[0\] .*NaN/],
  [() => createTerrain(2, 2, () => 5, { minHeight: 0, maxHeight: 1 }), /^createHeightField: heights\[0\] .*5/],
  [() => createGridMesh(0, 1, 1), /^createGridMesh: cellsX .*got 0$/],
  [() => createCylinder(1, 1, 2), /^createCylinder: sides .*got 2$/],
  [() => createRock(1, -1), /^createRock: variant .*got -1$/],
]);

testRefusals('a bad compound is refused, naming the child', 'invalid-argument', ({ cube }) => {
  const scaled = (child) => ({ type: 'compound', compound: createCompound([CUBE, child]), scale: [2, 1, 1] });
  return [
    [() => createCompound([]), /^createCompound: .*got 0$/],
    [() => createCompound([BALL, { type: 'sphere' }]), /^createCompound: children\[1\]: radius must be a number/],
    [() => createCompound([BALL, { ...BALL, radius: -1 }]), /^createCompound: children\[1\].*radius .*got -1$/],
    [() => createCompound([{ type: 'plane' }]), /^createCompound: children\[0\]: type must be one of/],
    [() => createCompound([null]), 'createCompound: children[0]: a child must be an object, got null'],
    [() => createCompound([{ ...BALL, density: 5 }]), /density belongs to the whole shape/],
    [() => createCompound([BALL]).getChild(1), /^getChild: index .*got 1$/],
    [() => cube.addShape(scaled(BALL)), /^addShape: children\[1\]: scale must be the same size on every axis/],
    [
      () => cube.addShape(scaled({ ...CUBE, rotation: quatFromAxisAngle(UP, 1) })),
      /children\[1\]: scale must not shear/,
    ],
  ];
});

testRefusals(
  'a surface on a dynamic body is refused, saying what to use',
  'invalid-argument',
  ({ world, cube, shape, twin }) => {
    const [level] = [world, twin.world].map((each) => each.createBody({ position: [0, -9, 0] }).addShape(MESH));
    return [
      [() => cube.addShape(MESH), /^addShape: .*(hull|compound)/],
      [() => cube.addShape({ type: 'heightField', heightField: createTerrain(2, 2) }), /^addShape: .*(hull|compound)/],
      [() => cube.addShape({ type: 'compound', compound: createCompound([MESH]) }), /^addShape: .*dynamic/],
      [() => cube.addShape({ type: 'plane' }), /^addShape: .*static/],
      [() => shape.setGeometry(MESH), /^setGeometry: .*(hull|compound)/],
      [() => level.getBody().setType('dynamic'), /^setType: .*(hull|compound)/],
    ];
  },
);

testRefusals('bad geometry is refused', 'invalid-argument', ({ ground, shape }) => [
  [
    () => ground.addShape({ type: 'cylinder', ...ROUND, scale: [1, 1, 2] }),
    /scale must be the same size along X and Z/,
  ],
  [() => ground.addShape({ type: 'cone', ...ROUND, halfHeight: 0 }), /^addShape: halfHeight .*got 0$/],
  [() => ground.addShape({ type: 'plane', normal: [0, 0, 0] }), /^addShape: normal .*zero/],
  [() => ground.addShape({ type: 'plane', normal: [0, 0, 0], position: UP }), /^addShape: normal .*zero/],
  [() => ground.addShape({ ...MESH, scale: [1, 0, 1] }), /^addShape: scale must not be 0/],
  [() => ground.addShape({ type: 'mesh', mesh: makeCubeHull(1) }), /^addShape: mesh must be .*got a Hull$/],
  [() => ground.addShape({ type: 'proxy', points: vertices }), /^addShape: type must be one of/],
  [() => shape.setGeometry({ ...BALL, radius: NaN }), /^setGeometry: radius .*NaN$/],
  [() => shape.setGeometry({ ...BALL, friction: 1 }), /^setGeometry: unknown option 'friction' in geometry/],
]);

testRefusals('bad materials, layers and settings are refused', 'invalid-argument', ({ world, ground, shape }) => [
  [() => ground.addShape({ ...BALL, material: 'wet_nan' }), /^addShape: the material name .*wet_nan/],
  [() => ground.addShape({ ...BALL, material: { friction: 1 } }), /^addShape: material must be a material's name/],
  [() => ground.addShape({ ...BALL, frictionCombine: 'max' }), /^addShape: frictionCombine must be one of .*'maximum'/],
  [() => ground.addShape({ ...BALL, rollingResistance: -1 }), /^addShape: rollingResistance .*got -1$/],
  [() => ground.addShape({ ...BALL, tangentVelocity: [NaN, 0, 0] }), /^addShape: tangentVelocity.*NaN/],
  [() => ground.addShape({ ...MESH, materials: [{}] }), /^addShape: .*material/],
  [() => ground.addShape({ ...MESH, materials: [{}, { friction: '1' }] }), /^addShape: materials\[1\]: friction must/],
  [() => ground.addShape({ ...BALL, layer: 2 }), "addShape: layer must be a layer's name, got 2"],
  [() => ground.addShape({ ...BALL, collidesWith: ['a'], filter: { maskBits: 1 } }), /collidesWith and maskBits/],
  [() => shape.applyMaterial('cheese'), /^applyMaterial: .*cheese/],
  [() => shape.setMeshMaterial(3, {}), /^setMeshMaterial: index .*3/],
  [() => world.registerMaterial('lead', { density: -1 }), /^registerMaterial: .*density .*got -1$/],
  [() => world.getMaterial('lead'), /^getMaterial: .*lead/],
  [() => world.explode({ radius: -1 }), /^explode: radius .*got -1$/],
  [() => world.explode({ radius: 5, impulsePerArea: NaN }), /^explode: impulsePerArea .*NaN$/],
  [() => world.setBroadPhase('grid'), /^setBroadPhase: broadPhase must be one of 'tree', 'spatialHash'/],
  [() => world.setCellSize(0), /^setCellSize: cellSize .*got 0$/],
  [() => new World({ preSolveCallback: true }), 'new World: preSolveCallback must be a function or null, got true'],
]);

testRefusals('a bad query is refused', 'invalid-argument', ({ world, cube }) => [
  [() => world.castRayAny(UP, [NaN, 0, 0]), /^castRayAny: translation.*NaN/],
  [() => world.castRay(UP, UP, { layers: ['a'], maskBits: 1 }), /^castRay: layers and maskBits/],
  [() => world.castRays([UP, UP], [UP]), 'castRays: origins and translations must be as many, got 2 and 1'],
  [() => world.castRays([UP, [0, NaN, 0]], [UP, UP]), /^castRays: .*NaN/],
  [() => world.castRays(UP, UP, {}, world.castRays([], [])), /^castRays: reuse must be what castRays\(\) gave for 1/],
  [() => world.castShape(MESH, POSE, UP), /^castShape: type must be one of .*got 'mesh'$/],
  [() => world.castShape(BALL, { position: [NaN, 0, 0] }, UP), /^castShape: pose\.position\.x .*NaN$/],
  [() => world.castShape(BALL, UP, UP), /^castShape: pose must be an object/],
  [() => world.castShape({ ...BALL, radius: -1 }, POSE, UP), /^castShape: radius .*got -1$/],
  [() => world.overlapShape({ type: 'proxy', points: [] }, POSE), /^overlapShape: .*got 0$/],
  [
    () => world.overlapShape({ type: 'compound', compound: createCompound([MESH]), scale: [2, 2, 2] }, POSE),
    /^overlapShape: /,
  ],
  [() => world.overlapAabb({ lower: UP, upper: [0, 0, 0] }), /^overlapAabb: .*lower/],
  [() => world.overlapPoint([0, Infinity, 0]), /^overlapPoint: point.*Infinity/],
  [() => world.closestPoint(UP, -1), /^closestPoint: maxDistance .*got -1$/],
  [() => world.collideMover(UP, BALL), "collideMover: type must be 'capsule' for a mover, got 'sphere'"],
  [() => world.castMover(UP, { ...ROUND, radius: 0 }, UP), /^castMover: .*radius .*got 0$/],
  [() => cube.castRay({ ...POSE, rotation: [0, 0, 0, 0] }, UP, UP), /^castRay: bodyPose\.rotation .*zero/],
  [() => solvePlanes(UP, [{ normal: UP }]), 'solvePlanes: planes[0]: offset must be a number, got undefined'],
  [() => clipVector([NaN, 0, 0], []), /^clipVector: vector.*NaN/],
]);

testRefusals('geometry that has been disposed of is refused', 'stale-handle', ({ ground }) => {
  const mesh = createBoxMesh([0, 0, 0], [1, 1, 1]);
  mesh.dispose();
  return [
    [() => mesh.droppedTriangleCount, 'droppedTriangleCount: the mesh has been disposed of'],
    [() => ground.addShape({ type: 'mesh', mesh }), 'addShape: mesh has been disposed of'],
    [() => createCompound([{ type: 'mesh', mesh }]), 'createCompound: children[0]: mesh has been disposed of'],
  ];
});

test('a refusal halfway through a scaled compound leaves no memory held', (t) => {
  const body = createWorld(t).createBody();
  const compound = createCompound([{ type: 'hull', hull: makeCubeHull(1) }, MESH, BALL]);
  const before = getByteCount();
  assertRefused(
    () => body.addShape({ type: 'compound', compound, scale: [1, 2, 3] }),
    'invalid-argument',
    /children\[2\]/,
  );
  assert.ok(getByteCount() <= before);
});
