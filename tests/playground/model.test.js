// From a visitor's files to a world, with no browser. Three.js's rays on the drawn meshes are the reference.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { getByteCount, init, World } from 'cairn-physics';
import { Ray, Vector3 } from 'three';
import { readModel } from '../../web/src/model/read.js';
import { stageModel } from '../../web/src/model/scene.js';
import { Timeline } from '../../web/src/timeline/timeline.js';
import { assertNear } from '../api/support.js';
import { assertCollidesAsItLooks, writeGLTF } from '../api/three-support.js';
import { ROOT } from '../support/paths.js';
import { AWKWARD_NAME, file, PNG, ROOM, slab, toGlb, yard } from './models.js';

await init();

const DATA = join(ROOT, '../shared/data');
const FORWARD = { forward: 1, right: 0, space: false, shift: false, facing: { x: 0, z: -1 } };

/** Node has no decoder, so a PNG's signature stands for one. */
async function decodeImage(blob) {
  if (!(await blob.text()).startsWith('PNG', 1)) throw new Error('not a PNG');
  return { width: 1, height: 1 };
}

async function open(t, ...files) {
  const staged = stageModel(await readModel(files, decodeImage));
  const timeline = new Timeline(staged.scene, {});
  t.after(() => timeline.dispose());
  return { ...staged, timeline, root: staged.appearance.root, world: timeline.world };
}

function run(timeline, count, input = null) {
  for (let i = 0; i < count; i++) timeline.step(input);
  return timeline.world.getCharacters()[0].getPosition();
}

/** Without the floor and the character, which are not the model's. */
function assertModelCollidesAsItLooks({ world, root }) {
  const bare = World.load(world.save());
  bare.getCharacters()[0].destroy();
  for (const body of bare.getBodies()) if (body.getUserId() === 0) body.destroy();
  assertCollidesAsItLooks(bare, root);
  bare.destroy();
}

function mapOf(root) {
  return root.getObjectByProperty('isMesh', true).material.map;
}

test('a character walks up to the wall of an OBJ room, and still can after a branch', async (t) => {
  const { timeline, scene, notes } = await open(t, file('room.obj', ROOM));
  assert.deepEqual(notes, []);
  assertNear(run(timeline, 120, FORWARD), [0, 0, -5 + 0.3], 0.05);

  timeline.seek(5);
  timeline.pursue(Infinity);
  timeline.branch(scene);
  assertNear(run(timeline, 120, FORWARD), [0, 0, -5 + 0.3], 0.05);
});

test('a thrown prop lands where it was aimed', async (t) => {
  const { timeline, world } = await open(t, file('room.obj', ROOM));
  const [eye, aim] = [new Vector3(5, 2, 9), new Vector3(5, 2, -5)];
  timeline.live.shoot(new Ray(eye, new Vector3(0, 0, -1)), 100);
  const prop = world.getBodies().at(-1);
  while (prop.getPosition().z > -4.5 && timeline.frame < 100) timeline.step();
  assertNear(prop.getPosition(), aim.toArray(), 0.5);
});

test('a character starts on top of a solid, inside a hall, and beside a prop', async (t) => {
  const { json, bin } = slab();
  const solid = { ...json, nodes: [{ mesh: 0, scale: [1, 5, 1] }] };
  const hall = { ...json, nodes: [{ mesh: 0 }, { mesh: 0, translation: [0, 4, 0] }], scenes: [{ nodes: [0, 1] }] };
  const prop = { ...json, nodes: [{ mesh: 0, scale: [0.1, 1, 0.1] }] };
  for (const [model, height] of [
    [solid, 5],
    [hall, 1],
    [prop, 0],
  ]) {
    const { timeline } = await open(t, file('a.glb', toGlb(model, bin)));
    assertNear(run(timeline, 30).y, height, 0.05);
  }
});

test('a model in millimetres, far from its origin, is brought to size and says so', async (t) => {
  const text = ROOM.replace(
    /^v (.*)/gm,
    (_, numbers) =>
      `v ${numbers
        .split(' ')
        .map((n) => 1000 * n + 5e5)
        .join(' ')}`,
  );
  const { timeline, notes } = await open(t, file('room.obj', text));
  assert.deepEqual(notes, ['It is 20000 units across, so a unit is taken as 0.001 m.']);
  assertNear(run(timeline, 120, FORWARD), [0, 0, -5 + 0.3], 0.05);
});

test('an OBJ file is read the same however it is spelled', async (t) => {
  const { world } = await open(t, file('room.obj', ROOM));
  const spellings = {
    'a byte-order mark and CRLF': `\ufeff${ROOM.replaceAll('\n', '\r\n')}`,
    'bare CR': ROOM.replaceAll('\n', '\r'),
    tabs: ROOM.replaceAll(' ', '\t'),
    'comments after statements': ROOM.replaceAll('\n', ' # note\n'),
    'a continued line': ROOM.replace('f 1 2', 'f 1\\\n2'),
    'indices from the end': ROOM.replace('5 6 7 8', '-4 -3 -2 -1'),
    'a line among the faces': `${ROOM}l 1 2\n`,
  };
  for (const [name, text] of Object.entries(spellings)) {
    const opened = await open(t, file('room.obj', text));
    assert.equal(opened.world.hash(), world.hash(), name);
    assertModelCollidesAsItLooks(opened);
  }
});

test("an OBJ file takes its MTL file's colours and maps, or names what is missing", async (t) => {
  const obj = file('room.obj', `mtllib my room.mtl\nusemtl red\n${ROOM}`);
  const mtl = file('my room.mtl', 'newmtl red\nKd 1 0 0\nmap_Kd C:\\art\\Red.png\n');
  const { root, notes } = await open(t, mtl, obj, file('red.png', PNG));
  assert.deepEqual([notes, mapOf(root).image.width], [[], 1]);
  assert.equal(root.getObjectByName('wall').material.color.getHex(), 0xff0000);
  assert.match((await open(t, obj, mtl)).notes[0], /texture “C:\\art\\Red.png” is missing/);
  assert.match((await open(t, obj)).notes[0], /“my room.mtl” are missing/);
});

test('a .gltf file finds its buffer and its texture, or names what is missing', async (t) => {
  const { json, bin } = slab();
  const files = [file('slab data.bin', bin), file('slab.gltf', json)];
  const whole = await open(t, ...files, file('old/red.png', 'stale'), file('textures/red.png', PNG));
  assert.deepEqual([whole.notes, mapOf(whole.root).image.width], [[], 1]);
  assertModelCollidesAsItLooks(whole);
  assert.match((await open(t, ...files)).notes[0], /texture “textures\/red.png” is missing/);
  assert.match((await open(t, ...files, file('red.png', 'text'))).notes[0], /“textures\/red.png” is not an image/);
});

test('nothing is fetched for a file that gives addresses', async (t) => {
  const fetch = t.mock.method(globalThis, 'fetch', () => Promise.reject(new Error('fetched')));
  const { json, bin } = slab({ bufferUri: '/far/a.bin', imageUri: '/far/a.png' });
  await assert.rejects(open(t, file('a.gltf', json)), /needs the file “\/far\/a.bin”/);
  assert.match((await open(t, file('a.glb', toGlb(json, bin)))).notes[0], /“\/far\/a.png” is missing/);
  assert.equal(fetch.mock.callCount(), 0);
});

test("a file's own physics runs, its notes are kept, and its meshes follow a replay and a reset", async (t) => {
  const { timeline, appearance, root, notes, scene } = await open(t, file('yard.gltf', yard()));
  assert.ok(notes.length === 1 && notes[0].startsWith(`Node “${AWKWARD_NAME}”: `), notes.join());
  const heightIn = ({ world }) => {
    appearance.follow(world);
    return root.children[1].position.y;
  };
  run(timeline, 100);
  assertNear(heightIn(timeline), 0.5, 0.01);
  for (const frame of [30, 0, 12]) {
    timeline.seek(frame);
    timeline.pursue(Infinity);
    assertNear(heightIn(timeline), 3 - 5 * (frame / 60) ** 2, 0.02);
  }
  const again = new Timeline(scene, {});
  t.after(() => again.dispose());
  assertNear(heightIn(again), 3);
});

test('a file with colliders and no meshes opens, and has them drawn', async (t) => {
  const json = writeGLTF({ shapes: [{ type: 'plane' }], nodes: [{ collider: { geometry: { shape: 0 } } }] });
  const { timeline, world, appearance } = await open(t, file('plane.gltf', json));
  assertNear(run(timeline, 30).y, 0, 0.05);
  assert.equal(appearance.covers(world.getBodies()[0].getShapes()[0]), false);
});

test('a bad file is refused with its cause, and leaves nothing in the engine', async (t) => {
  const { json, bin } = slab();
  const glb = (changes, data = bin) => [file('a.glb', toGlb({ ...json, ...changes }, data))];
  const obj = (text) => [file('a.obj', text)];
  const primitive = (more) => ({ meshes: [{ primitives: [{ attributes: { POSITION: 0 }, ...more }] }] });
  const withNaN = Buffer.from(bin);
  withNaN.writeFloatLE(NaN, 12);
  // The floats, read as integers, are far beyond the vertices.
  const wildIndices = { bufferView: 0, count: 3, componentType: 5125, type: 'SCALAR' };
  const cases = [
    [obj(''), /is empty/],
    [obj('# nothing\n'), /no triangles/],
    [obj('v 0 0 0\nv 1 0 0\nl 1 2'), /no triangles/],
    [obj('v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3'), /area|triangle/],
    [obj('<html>404</html>'), /not an OBJ model: line 1/],
    [obj(Buffer.from(ROOM, 'utf16le')), /UTF-8/],
    [obj(ROOM.slice(0, -5)), /line 13, a face has 2 corners/],
    [obj(ROOM.replace('v 10 3 -5', 'v 10 3')), /line 11, a vertex has 2 numbers/],
    [obj(ROOM.replace('v 10 3', 'v 10 nan')), /line 11, a vertex has “nan”/],
    [obj(ROOM.replace('v 10 3', 'v 10 3,5')), /“3,5”/],
    [obj(ROOM.replace('v 10 3', 'v 10 1e39')), /“1e39”/],
    [obj(ROOM.replace('7 8', '7 9')), /line 13, a face uses vertex 9/],
    [obj(ROOM.replace('f 1', 'f 0')), /uses vertex 0/],
    [obj(ROOM.replace('f 1', 'f 1//1')), /uses normal 1/],
    [[file('a.png', PNG)], /not a glTF, GLB or OBJ model/],
    [[file('a.png', PNG), file('a.bin', bin)], /none of them/],
    [[...obj(ROOM), ...glb({})], /one model opens at a time/],
    [[file('a.gltf', { name: 'a package' })], /not a glTF 2 model/],
    ...['null', '1', '[]', '"text"', '{"asset":null}', '{"asset":{}}'].map((text) => [
      [file('a.gltf', text)],
      /not a glTF 2 model/,
    ]),
    [glb({ nodes: [null] }), /nodes\[0\] should be an object, and is null/],
    [glb({ meshes: [{}] }), /meshes\[0\].primitives is missing/],
    [[file('a.gltf', JSON.stringify(json).slice(0, 200))], /JSON is cut short/],
    [[file('a.gltf', json)], /needs the file “slab data.bin”/],
    [[file('a.gltf', json), file('slab data.bin', bin.subarray(0, 9))], /“slab data.bin” was cut short, at 9 of/],
    [[file('a.glb', toGlb(json, bin).subarray(0, -1))], /cut short, at \d+ of/],
    [[file('a.glb', 'glTF\x02')], /cut short within its header/],
    [glb({ extensionsRequired: ['KHR_draco_mesh_compression'] }), /Draco decoder/],
    [glb({ extensionsRequired: ['KHR_texture_basisu'] }), /KTX2 decoder/],
    [glb({ extensionsRequired: ['EXT_novel'] }), /extension EXT_novel/],
    [glb({ scenes: [] }), /no scene/],
    [glb(primitive({ mode: 1 })), /no triangles/],
    [glb({}, withNaN), /vertex 1 of 'slab' is not finite/],
    [
      glb({ ...primitive({ indices: 1 }), accessors: [...json.accessors, wildIndices] }),
      /'slab' has index \d+, but 36/,
    ],
    [glb({ accessors: [{ ...json.accessors[0], count: 37 }] }), /accessors\[0\] runs past/],
    [glb({ nodes: [{ mesh: 7 }] }), /nodes\[0\] refers to meshes\[7\]/],
    [glb({ nodes: [{ mesh: 0, children: [0] }] }), /their own ancestors/],
    [glb({ nodes: [{ mesh: 0, scale: [0, 0, 0] }] }), /no triangles/],
    [[file('a.gltf', writeGLTF({ nodes: [{ name: 'crate', motion: { mass: -1 } }] }))], /'crate'.*mass/],
  ];
  const byteCount = getByteCount();
  for (const [files, cause] of cases) await assert.rejects(open(t, ...files), cause);
  assert.equal(getByteCount(), byteCount);
});

test('whichever part of the JSON is of the wrong type or missing, the file opens or the fault is named', async () => {
  const { json, bin } = slab();
  function* spoil(value) {
    yield* [undefined, null, 'text', 0.5, [], {}];
    for (const key of typeof value === 'object' ? Object.keys(value) : []) {
      for (const part of spoil(value[key])) yield Object.assign(structuredClone(value), { [key]: part });
    }
  }
  const raw = [];
  for (const spoilt of spoil(json)) {
    const files = [
      file('a.gltf', JSON.stringify(spoilt ?? null)),
      file('slab data.bin', bin),
      file('textures/red.png', PNG),
    ];
    await readModel(files, decodeImage).catch(({ name, message }) => {
      if (name === 'TypeError' || /it is malformed/.test(message)) raw.push(`${message}: ${JSON.stringify(spoilt)}`);
    });
  }
  assert.deepEqual(raw, []);
});

test(
  'real props and levels collide as they look, and can be stood in',
  { skip: !existsSync(DATA) && 'needs ../shared/data' },
  async (t) => {
    for (const folder of ['props', 'levels']) {
      for (const name of readdirSync(join(DATA, folder)).filter((each) => each !== 'LICENSE.txt')) {
        await t.test(name, async () => {
          const opened = await open(t, file(name, readFileSync(join(DATA, folder, name))));
          assertModelCollidesAsItLooks(opened);
          const start = run(opened.timeline, 0);
          assertNear(run(opened.timeline, 60), [start.x, start.y, start.z], 0.2);
        });
      }
    }
  },
);
