// The error that every refusal throws, and the engine's messages put in JavaScript's terms.

/**
 * @typedef {'invalid-argument' | 'stale-handle' | 'world-locked' | 'limit-exceeded' | 'out-of-memory' | 'bad-data'
 *   | 'cancelled'} ErrorCode
 */

/** A refused call. It changed nothing, and the world stays usable. */
export class CairnError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   * @param {ErrorOptions} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    /** Always `'CairnError'`. */
    this.name = 'CairnError';
    /**
     * What kind of refusal it is.
     * @readonly
     */
    this.code = code;
  }
}

/**
 * What a call throws when a call that it made on the user's behalf has thrown: the same, under its own name.
 * @param {unknown} error
 * @param {string} call
 */
export function asRefusalOf(error, call) {
  return error instanceof CairnError ? new CairnError(error.code, error.message.replace(/^[^:]+/, call)) : error;
}

/** The words of a C message that do not simply turn to camel case. */
const RENAMED = new Map([
  ['time_step', 'dt'],
  ['sub_step_count', 'subSteps'],
  ['vertex_count', 'the number of vertices'],
  ['max_hull_count', 'maxHulls'],
  ['max_vertex_count', 'maxVertices'],
  ['worker_count', 'workers'],
  ['user_data', 'userId'],
  ['body_id_a', 'bodyA'],
  ['body_id_b', 'bodyB'],
  ['body_transform', 'bodyPose'],
  ['p', 'position'],
  ['q', 'rotation'],
  ['nan', 'NaN'],
  ['inf', 'Infinity'],
]);

/** @type {(text: string) => string} */
const nameHalves = (text) => text.replace(/^halfExtents\.(.)/, (_, axis) => `half${axis.toUpperCase()}`);

/** For the calls whose argument has another name than the engine's check gives it. */
const RENAMED_IN_CALL = new Map([
  ['makeBoxHull', nameHalves],
  ['makeOffsetBoxHull', nameHalves],
  ['advance', (text) => text.replace(/^dt/, 'timeStep')],
  ['computePose', (text) => text.replace(/^position/, 'pelvisPosition')],
]);

/** A six-degree-of-freedom joint's axes, which C numbers. */
const AXIS_NAMES = ['linearX', 'linearY', 'linearZ', 'angularX', 'angularY', 'angularZ'];

/**
 * Turns "cairn_function: def->linear_damping must ..." into "linearDamping must ...". Quoted text is a user's, and stays.
 * @param {string} message
 * @param {string} call
 */
export function translate(message, call) {
  const parts = message.replace(/^\w+: /, '').split(/((?<= )(?:'.*'|".*"))/s);
  const text = parts.map((part, index) => (index % 2 === 0 ? translateWords(part) : part)).join('');
  return RENAMED_IN_CALL.get(call)?.(text) ?? text;
}

/** @param {string} text */
function translateWords(text) {
  return text
    .replace(/\b(def->|def\.|(base_)?material\.(?=\w)|plane\.(?=\w)|cairn_(world_|body_|shape_|hull_)?)/g, '')
    .replace(/\btransform\.(?=\w)/g, 'pose.')
    .replace(/\baxes\[(\d)\]/g, (_, index) => `axes.${AXIS_NAMES[index]}`)
    .replace(/\b[a-z][a-z0-9_]*\b/g, (word) => RENAMED.get(word) ?? camelCase(word));
}

/** @param {string} word */
function camelCase(word) {
  return word.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
}

const LONGEST_QUOTE = 40; // characters

/**
 * A value as an error message shows it.
 * @param {unknown} value
 * @returns {string}
 */
export function describe(value) {
  if (typeof value === 'string') {
    return `'${value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}...` : value}'`;
  }
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  const kind = value.constructor?.name ?? 'Object';
  const article = /^[AEIO]/.test(kind) ? 'an' : 'a';
  return 'length' in value && typeof value.length === 'number'
    ? `${article} ${kind} of length ${value.length}`
    : `${article} ${kind}`;
}

/** A word is taken for a slip of another up to this many edits away, or more if it is long. */
const SLIP_EDITS = 2;
const SLIP_EDITS_PER_LETTER = 1 / 3;

/**
 * The known word that is the fewest edits from `word`, or null if none is near enough to have been meant.
 * @param {string} word
 * @param {Iterable<string>} known
 */
export function nearest(word, known) {
  const wanted = word.toLowerCase();
  const greatestScore = Math.max(SLIP_EDITS, SLIP_EDITS_PER_LETTER * word.length);
  let best = null;
  let bestScore = Infinity;
  for (const candidate of known) {
    const lower = candidate.toLowerCase();
    // `velocity` is nearer to `linearVelocity` than its six edits suggest.
    const discount = lower.includes(wanted) || wanted.includes(lower) ? 0.25 : 1;
    const score = discount * editDistance(wanted, lower);
    if (score < bestScore) {
      best = candidate;
      bestScore = score;
    }
  }
  return bestScore <= greatestScore ? best : null;
}

/**
 * @param {string} a
 * @param {string} b
 */
function editDistance(a, b) {
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const substitution = above[j] + (a[i] === b[j] ? 0 : 1);
      row.push(Math.min(substitution, above[j + 1] + 1, row[j] + 1));
    }
    above = row;
  }
  return above[b.length];
}
