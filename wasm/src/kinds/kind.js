// What every kind of geometry supplies, and sets of kinds as the calls that take geometry see them.
import * as c from '../../../dist/engine.js';
import { i32 } from '../bridge/memory.js';
import { requireOptions } from '../bridge/options.js';
import { choice } from '../bridge/values.js';
import { PLACEMENT_OPTIONS } from './placement.js';

/** @import { Field, OptionTable } from '../bridge/options.js' */
/** @import { Temporaries } from '../bridge/temporaries.js' */

/**
 * `write` and `read` take the address of the kind's member of a `cairn_geometry`.
 * @typedef {object} GeometryKind
 * @property {number} code
 * @property {string[]} options Besides the type and the placement.
 * @property {(address: number, options: any, temporaries: Temporaries) => void} write
 * @property {(address: number) => any} read In a form that `write` takes again.
 * @property {(address: number) => any} [readPlain] For a kind whose `read` gives more than plain data.
 */
/** @typedef {Pick<GeometryKind, 'code' | 'options' | 'write'>} WritableKind */
/** @typedef {Record<string, { kind: WritableKind, table: OptionTable }>} KindTable */

/** The members of the union all start here. */
const MEMBER = c.GEOMETRY.sphere;

/**
 * Gives each kind an option table of its own, so that a sphere refuses `halfExtents`.
 * @param {Record<string, WritableKind>} kinds
 * @param {Record<string, Field | null>} [fields] The options that all of them take.
 * @returns {KindTable}
 */
export function kindTable(kinds, fields = {}) {
  const entries = Object.entries(kinds).map(([type, kind]) => {
    const table = new Map(Object.entries(fields));
    for (const name of ['type', ...kind.options, ...PLACEMENT_OPTIONS]) table.set(name, null);
    return [type, { kind, table }];
  });
  return Object.fromEntries(entries);
}

/**
 * @param {KindTable} kinds
 * @param {any} options
 * @param {string} name
 */
export function chooseKind(kinds, options, name) {
  requireOptions(options, name);
  return choice(kinds, options.type, 'type');
}

/**
 * @param {number} geometry
 * @param {WritableKind} kind
 * @param {unknown} options
 * @param {Temporaries} temporaries
 */
export function writeGeometry(geometry, kind, options, temporaries) {
  i32[(geometry + c.GEOMETRY.type) >> 2] = kind.code;
  kind.write(geometry + MEMBER, options, temporaries);
  return geometry;
}

/**
 * The readers of a `cairn_geometry` that is one of these kinds.
 * @param {Record<string, GeometryKind>} kinds
 */
export function readersOf(kinds) {
  const byCode = Object.fromEntries(Object.values(kinds).map((kind) => [kind.code, kind]));
  /** @param {number} geometry */
  const kindAt = (geometry) => byCode[i32[(geometry + c.GEOMETRY.type) >> 2]];
  return {
    /** @param {number} geometry */
    read: (geometry) => kindAt(geometry).read(geometry + MEMBER),
    /** @param {number} geometry */
    readPlain(geometry) {
      const { read, readPlain = read } = kindAt(geometry);
      return readPlain(geometry + MEMBER);
    },
  };
}
