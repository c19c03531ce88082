// The wrapper and the native tests keep up with the C interface, and these tests with the wrapper.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as main from 'cairn-physics';
import * as geometry from 'cairn-physics/geometry';
import * as three from 'cairn-physics/three';
import * as engine from '../../dist/engine.js';
import { ROOT } from '../support/paths.js';

const cairn = { ...main, ...geometry, ...three };

/** The public C functions that the wrapper does not call, by reason. */
const LEFT_OUT = {
  'JavaScript cannot allocate within wasm memory, least of all on a worker': ['set_allocator', 'get_allocator'],
  'the wrapper owns these hooks: see setLogCallback(), and a broken invariant throws': [
    'get_log_fn',
    'set_assert_fn',
    'get_assert_fn',
  ],
  'wasm has one lane width, and setSimd() chooses the instruction set': [
    'set_simd_width',
    'get_simd_width',
    'world_enable_sse2_fallback',
  ],
  "init() makes the one scheduler, which lasts as long as the program, and counts cores with 'auto'": [
    'destroy_scheduler',
    'processor_count',
  ],
  'World.load() makes a world, with its callbacks and workers, and loads into that': ['load_world'],
  'new Player() makes a world on the shared scheduler, and plays in that': ['create_player'],
  'a character is destroyed through its body, whose shapes and joints go with it': ['destroy_character'],
  'createConcaveBody() decomposes first, so that onProgress may use the world': ['create_concave_body'],
  'a recording is bytes, which the game writes where it likes': ['save_recording_to_file'],
  'a refusal is thrown, so none is left to clear': ['clear_error'],
  'addShape() and setGeometry() take geometry of every kind': [
    ...['sphere', 'capsule', 'box', 'cylinder', 'cone', 'plane'].map((kind) => `create_${kind}_shape`),
    ...['hull', 'transformed_hull', 'mesh', 'height_field', 'compound'].map((kind) => `create_${kind}_shape`),
    ...['sphere', 'capsule', 'hull', 'mesh'].map((kind) => `shape_set_${kind}`),
  ],
  'createJoint() makes every kind': [
    ...['distance', 'motor', 'filter', 'parallel', 'prismatic', 'revolute'],
    ...['spherical', 'weld', 'wheel', 'six_dof', 'gear'],
  ].map((kind) => `create_${kind}_joint`),
  'joint and debris events are read as whole lists': ['world_joint_event', 'world_debris_event'],
  'a 2D object is a face on a 3D one, whose calls it makes': [
    ...['world_def', 'body_def', 'shape_def', 'joint_def', 'explosion_def', 'debug_draw'].map(
      (kind) => `init_${kind}_2d`,
    ),
    ...['world', 'body', 'shape', 'joint'].map((kind) => `create_${kind}_2d`),
    ...[
      'world_@_gravity',
      'world_@_pre_solve_callback',
      'body_@_transform',
      'body_@_linear_velocity',
      'body_@_angular_velocity',
      'body_@_mass_data',
      'body_@_motion_locks',
      'joint_@_def',
    ].flatMap((name) => ['set', 'get'].map((verb) => `${name.replace('@', verb)}_2d`)),
    ...['force', 'linear_impulse', 'torque', 'angular_impulse'].map((kind) => `body_apply_${kind}_2d`),
    ...['cast_ray', 'cast_shape', 'overlap_point', 'overlap_aabb', 'overlap_shape'].flatMap((name) => [
      `world_${name}_2d`,
      `world_${name}_all_2d`,
    ]),
    ...['cast_ray_closest', 'cast_shape_closest', 'solve_planes', 'clip_vector'].map((name) => `world_${name}_2d`),
    ...['world', 'body'].flatMap((subject) => [`${subject}_collide_mover_2d`, `${subject}_cast_mover_2d`]),
    ...['interpolated_transform', 'world_point', 'local_point', 'world_center', 'world_point_velocity'].map(
      (name) => `body_get_${name}_2d`,
    ),
    ...['world_explode_2d', 'world_closest_point_2d', 'shape_get_contact_data_2d'],
    ...['world_get_contact_events_2d', 'world_get_body_events_2d', 'world_draw_2d', 'joint_get_state_2d'],
    ...['body_set_target_transform_2d', 'body_get_contact_data_2d', 'shape_set_geometry_2d', 'shape_get_aabb_2d'],
  ],
  'events are read as whole lists': [
    ...['contact_begin', 'contact_persist', 'contact_end', 'contact_hit'],
    ...['sensor_begin', 'sensor_end', 'body', 'runaway'],
  ].flatMap((kind) => [`world_${kind}_event`, `world_${kind}_event_count`]),
};

/** The fields of definitions that have no option of their own, by reason. */
const FIELDS_LEFT_OUT = {
  'the defaults fill it in': ['header'],
  'JavaScript functions carry their own context': ['context', 'mixContext', 'debugShapeContext'],
  'set once the world exists': ['workerCount', 'frictionCallback', 'restitutionCallback'],
};

/** The native tests that make calls to see them refused or survived, and not for what they do. */
const NO_EFFECTS = /fuzz|bad_input|oversize|starvation|soak|many_threads|random_calls/;

function readFolder(folder, ending, leftOut = /^$/) {
  const files = readdirSync(join(ROOT, folder), { recursive: true }).filter(
    (file) => file.endsWith(ending) && !leftOut.test(file),
  );
  return files.map((file) => readFileSync(join(ROOT, folder, file), 'utf8')).join('\n');
}

const wrapper = readFolder('wasm/src', '.js');

test('every public C function is called by the wrapper, or left out for a stated reason', () => {
  const headers = readFolder('engine/include', '.h');
  const declared = Array.from(headers.matchAll(/^CAIRN_API [^(]*\bcairn_(\w+)\(/gm), (match) => match[1]);
  const called = new Set(Array.from(wrapper.matchAll(/\bc\.cairn_(\w+)/g), (match) => match[1]));
  assert.ok(declared.length > 100);
  assert.deepEqual(declared.filter((name) => !called.has(name)).sort(), Object.values(LEFT_OUT).flat().sort());
});

test('every public C function, inline ones too, is named by a native test of effects', () => {
  const surface = readFileSync(join(ROOT, 'tools/surface/c.txt'), 'utf8');
  const functions = surface.match(/(?<=^function )\w+/gm);
  const tests = readFolder('native-tests', '_test.c', NO_EFFECTS);
  const words = new Set(tests.replaceAll(/\/\/.*|"(\\.|[^"\\\n])*"/g, '').match(/\w+/g));
  assert.ok(functions.length > 100);
  assert.deepEqual(
    functions.filter((name) => !words.has(name)),
    [],
  );
});

test('every field of a definition is an option, or left out for a stated reason', () => {
  const excused = ['sizeof', ...Object.values(FIELDS_LEFT_OUT).flat()];
  const definitions = Object.entries(engine).filter(([name, struct]) => struct?.header === 0 && !name.endsWith('_2D'));
  assert.ok(definitions.length >= 4);
  for (const [name, struct] of definitions) {
    const missing = Object.keys(struct).filter((field) => !wrapper.includes(`c.${name}.${field}`));
    assert.deepEqual(
      missing.filter((field) => !excused.includes(field)),
      [],
      name,
    );
  }
});

test('every export and method is used by a test and listed in the manual', () => {
  const methodsOf = (type) =>
    type?.prototype && type !== Error && type !== Array
      ? [...Object.getOwnPropertyNames(type.prototype), ...methodsOf(Object.getPrototypeOf(type))]
      : [];
  const functions = Object.keys(cairn).filter((name) => /^[a-z]/.test(name));
  const names = new Set([...functions, ...Object.values(cairn).flatMap(methodsOf)]);
  names.delete('constructor');
  for (const text of [readFolder('tests/api', '.js', /arguments/), readFolder('docs', '.md')]) {
    const words = new Set(text.match(/\w+/g));
    assert.deepEqual(
      [...names].filter((name) => !words.has(name)),
      [],
    );
  }
});
