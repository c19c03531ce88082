// The console's commands. Each takes words and gives lines of plain text, or throws an error that says what to type.
import { getByteCount, getMaterialPresetNames } from 'cairn-physics';
import { countOf } from '../dom.js';
import { reasonOf } from '../page.js';
import { tidy } from '../panels/fields.js';
import { sum } from '../profile.js';
import { PICTURE_SWITCHES, SWITCH_NAMES, SWITCHES } from '../switches.js';

/**
 * @typedef {import('../playground.js').Playground} Playground
 *
 * @typedef {object} Command
 * @property {string} usage
 * @property {string} purpose
 * @property {number[]} [wordCounts] that it takes; any by default
 * @property {(words: string[], playground: Playground, history: string[]) => string[]} run
 */

/** They all run before the page next answers. */
const MOST_STEPS = 600;
/** @type {import('../switches.js').SwitchName[]} What `debug on` shows. */
const OVERLAY = ['colorByState', 'drawContacts', 'drawJoints'];

/** @param {string} word */
function parseFlag(word) {
  if (!/^(on|off)$/i.test(word)) throw new Error(`expected on or off, got “${word}”`);
  return word.toLowerCase() === 'on';
}

/** @param {string} word */
function parseNumber(word) {
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(word))
    throw new Error(`expected a number such as -9.81, got “${word}”`);
  return Number(word);
}

/** @param {Record<string, unknown>} entries */
function table(entries) {
  const width = Math.max(...Object.keys(entries).map((name) => name.length));
  return Object.entries(entries).map(([name, value]) => `${name.padEnd(width)}  ${value}`);
}

/** @param {import('cairn-physics').Vec3} vector */
function spell({ x, y, z }) {
  return [x, y, z].map(tidy).join(' ');
}

/** @type {Command['run']} */
function info(_, { timeline, times, view }) {
  const { world } = timeline;
  const counters = world.getCounters();
  const { geometries, textures } = view.stage.memory;
  return table({
    world: world.getName() || '(no name)',
    bodies: `${counters.bodyCount}, of which ${counters.awakeBodyCount} awake`,
    shapes: counters.shapeCount,
    joints: counters.jointCount,
    contacts: counters.contactCount,
    islands: counters.islandCount,
    gravity: spell(world.getGravity()),
    step: `${counters.stepCount}, at ${sum(times.means).toFixed(2)} ms each`,
    workers: world.getWorkerCount(),
    hash: world.hash(),
    engine: countOf(getByteCount(), 'byte'),
    graphics: `${countOf(geometries, 'geometry', 'geometries')}, ${countOf(textures, 'texture')}`,
  });
}

/** @type {Command['run']} */
function gravity(words, playground) {
  if (words.length > 0) playground.change('gravity', words.map(parseNumber));
  return [`Gravity is ${spell(playground.timeline.world.getGravity())} m/s².`];
}

/** @type {Command['run']} */
function debug([first, second], playground) {
  const { switches } = playground.view;
  const named = SWITCH_NAMES.find((name) => SWITCHES[name].word === first?.toLowerCase());
  if (named) {
    playground.setSwitch(named, second === undefined ? !switches.isOn(named) : parseFlag(second));
  } else if (second === undefined && /^(on|off)$/i.test(first)) {
    const overlays = SWITCH_NAMES.filter((name) => !PICTURE_SWITCHES.includes(name));
    for (const name of parseFlag(first) ? OVERLAY : overlays) playground.setSwitch(name, parseFlag(first));
  } else if (first !== undefined) {
    const words = SWITCH_NAMES.map((name) => SWITCHES[name].word).join(', ');
    throw new Error(
      `expected on, off or a switch, got “${[first, second].join(' ').trim()}”. The switches are ${words}`,
    );
  }
  const on = SWITCH_NAMES.filter((name) => switches.isOn(name)).map((name) => SWITCHES[name].word);
  return [`Drawing: ${on.join(', ') || 'nothing'}.`];
}

/** @type {Command['run']} */
function pause([word], playground) {
  playground.pause(word === undefined ? undefined : parseFlag(word));
  return [playground.isPaused ? `Paused at frame ${playground.timeline.goal}.` : 'Playing.'];
}

/** @type {Command['run']} */
function step([word = '1'], playground) {
  const count = /^\d+$/.test(word) ? Number(word) : 0;
  if (count < 1 || count > MOST_STEPS)
    throw new Error(`expected a whole number from 1 to ${MOST_STEPS}, got “${word}”`);
  for (let i = 0; i < count; i++) playground.stepOnce();
  const { goal, hasEnded } = playground.timeline;
  return [`Paused at frame ${goal}${hasEnded ? ', where the recording ends' : ''}.`];
}

/** @type {Command['run']} */
function material(words, { timeline }) {
  const name = words.join(' ');
  const presets = `The presets are ${getMaterialPresetNames().join(', ')}`;
  if (name === '') return [`${presets}. A scene may register more.`];
  let found;
  try {
    found = timeline.world.getMaterial(name);
  } catch {
    throw new Error(`this world has none called “${name}”. ${presets}`);
  }
  return table({
    material: name,
    friction: `${tidy(found.friction)}, combined by ${found.frictionCombine}`,
    restitution: `${tidy(found.restitution)}, combined by ${found.restitutionCombine}`,
    density: `${tidy(found.density)} kg/m³`,
    rolling: tidy(found.rollingResistance),
    damping: `${tidy(found.linearDamping)} linear, ${tidy(found.angularDamping)} angular`,
  });
}

/** @type {Command['run']} */
function help([name]) {
  const commands = name === undefined ? Object.values(COMMANDS) : [findCommand(name)];
  return commands.flatMap(({ usage, purpose }) => [usage, `  ${purpose}`]);
}

/** @type {Command['run']} */
function history(_, __, lines) {
  return lines.map((line, index) => `${index + 1}  ${line}`);
}

/** @type {Record<string, Command>} */
const COMMANDS = {
  info: { usage: 'info', purpose: 'Counts, time, hash and memory', wordCounts: [0], run: info },
  gravity: { usage: 'gravity [X Y Z]', purpose: 'Shows or sets gravity', wordCounts: [0, 3], run: gravity },
  debug: { usage: 'debug [SWITCH] [on|off]', purpose: 'The overlay, or one switch', wordCounts: [0, 1, 2], run: debug },
  pause: { usage: 'pause [on|off]', purpose: 'Stops or starts the clock', wordCounts: [0, 1], run: pause },
  step: { usage: 'step [COUNT]', purpose: 'Pauses, and takes steps', wordCounts: [0, 1], run: step },
  material: { usage: 'material [NAME]', purpose: 'Shows a named material', run: material },
  history: { usage: 'history', purpose: 'What you typed; or press Up', wordCounts: [0], run: history },
  help: { usage: 'help [COMMAND]', purpose: 'This list', wordCounts: [0, 1], run: help },
};

/** @param {string} name */
function findCommand(name) {
  if (Object.hasOwn(COMMANDS, name.toLowerCase())) return COMMANDS[name.toLowerCase()];
  throw new Error(`there is no command “${name}”. The commands are ${Object.keys(COMMANDS).join(', ')}`);
}

/**
 * @param {string} line
 * @param {Playground} playground
 * @param {string[]} earlier lines that were typed
 * @returns {{ text: string, isError: boolean }}
 */
export function runCommand(line, playground, earlier) {
  const [name, ...words] = line.trim().split(/\s+/);
  try {
    const { usage, wordCounts, run } = findCommand(name);
    if (wordCounts && !wordCounts.includes(words.length)) {
      throw new Error(`expected “${usage}”, got ${countOf(words.length, 'argument')}`);
    }
    return { text: run(words, playground, earlier).join('\n'), isError: false };
  } catch (error) {
    return { text: `Error: ${reasonOf(error)}.`, isError: true };
  }
}
