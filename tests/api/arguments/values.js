// What a game might pass by mistake, and the places in a call's arguments where it can go.

export const GETTER_ERROR = new Error('from a getter');

const NUMBERS = [
  NaN,
  Infinity,
  -Infinity,
  0,
  -0,
  -1,
  0.5,
  5e-324,
  1e-42,
  1e-20,
  1e6,
  -1e6,
  1e17,
  1e30,
  -1e300,
  2 ** 31 - 1,
  -(2 ** 31),
  2 ** 32,
  2 ** 53,
];

function detached(Type) {
  const array = new Type(12);
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

/** Made afresh, since a call may write to what it is given. */
const OTHERS = [
  ...[
    undefined,
    null,
    true,
    false,
    '',
    '1',
    'toString',
    '__proto__',
    '\0\ud800',
    'x'.repeat(5000),
    1n,
    -1n,
    2n ** 64n,
    Symbol('odd'),
  ].map((value) => () => value),
  () => () => {},
  () => ({}),
  () => Object.create(null),
  () => Object.freeze({ x: 0, y: 0, z: 0, w: 1 }),
  () => Object.freeze([]),
  () => ({ length: 3 }),
  () => ({ position: 1, rotation: null, lower: 'a', center: 1 }),
  () => [],
  () => [1],
  () => [null, null, null],
  () => [1n, 2n, 3n],
  () => new Array(3),
  () => new Array(2 ** 32 - 1),
  () => new Map(),
  () => new Float32Array(1),
  () => new Int8Array(3),
  () => new Uint8Array(40),
  () => new BigInt64Array(3),
  () => new DataView(new ArrayBuffer(12)),
  () => new ArrayBuffer(12),
  () => detached(Float32Array),
  () => detached(Uint32Array),
  () => detached(Uint8Array),
];

/** Each makes a value. `dimension` is the length of a vector. */
export function listBadValues(dimension) {
  const vectors = NUMBERS.flatMap((number) => [() => Array(dimension).fill(number), () => [number, 0, 0, number]]);
  return { numbers: NUMBERS.map((number) => () => number), vectors, others: OTHERS };
}

const isPlain = (value) => value?.constructor === Array || value?.constructor === Object;

export function valueAt(values, path) {
  return path.reduce((holder, key) => holder?.[key], values);
}

/** The path to each argument and to each part of one, but for the middle of a list. */
export function* listPaths(value, path = []) {
  if (path.length > 0) yield path;
  if (!isPlain(value) || value.parser) return;
  const keys = Object.keys(value);
  for (const key of Array.isArray(value) && path.length > 0 ? keys.slice(-1) : keys)
    yield* listPaths(value[key], [...path, key]);
}

/** A copy of the arguments in which the property at `path` has this descriptor. */
export function redefine(holder, [key, ...rest], descriptor) {
  const copy = Array.isArray(holder) ? [...holder] : { ...holder };
  const own = rest.length > 0 ? { value: redefine(copy[key], rest, descriptor) } : descriptor;
  const access = own.get ? { set() {} } : { writable: true };
  return Object.defineProperty(copy, key, { ...own, ...access, enumerable: true, configurable: true });
}
