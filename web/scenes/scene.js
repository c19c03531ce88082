// What a scene is, and how one is run. The playground and the golden trace both run scenes through this.
//
// A scene must do the same on every JavaScript engine. So it uses arithmetic, Math.sqrt, rounding and Cairn's own
// trigonometry, and never Math.sin, Math.cos, Math.hypot, Math.pow, `**` or Math.random.
//
// Its listeners only take note, and leave changes to its script. A replay takes its hash as the step ends, which is
// before any listener has run.

export const TIME_STEP = 1 / 60;
export const SUB_STEPS = 4;

/**
 * @typedef {import('cairn-physics').World} World
 *
 * @typedef {object} Input What the visitor holds down.
 * @property {number} forward 1 for W or the up arrow, -1 for S or the down arrow, and between them by the stick
 * @property {number} right 1 for D or the right arrow, -1 for A or the left arrow, and between them by the stick
 * @property {boolean} space
 * @property {boolean} shift
 * @property {{ x: number, z: number }} facing the level unit vector along which the camera looks
 *
 * @typedef {object} Subject What the camera follows.
 * @property {import('cairn-physics').Vec3} position
 * @property {import('cairn-physics').Vec3} [heading] if given, the camera swings round to look along it
 *
 * @typedef {object} Scene
 * @property {string} name in addresses and in the golden trace
 * @property {string} title
 * @property {string} description
 * @property {number[]} [origin] that the view is relative to; the world's by default
 * @property {{ eye: number[], target: number[], radius: number }} view `radius` holds all that casts a shadow
 * @property {string[]} [switches] of debug drawing, such as `drawJoints`, that the playground turns on for it
 * @property {number} [jointScale] m, the size at which its joints are drawn
 * @property {number} [goldenSteps] how many of its steps are in the golden trace; none by default
 * @property {string} [keys] says what the keys do, in a scene whose script reads them
 * @property {{ space?: string, shift?: string }} [buttons] the labels of those keys on a touch screen
 * @property {boolean} [throwsProps] a click lobs a light prop, and does not fire a heavy ball
 * @property {(world: World) => Subject | undefined} [follow] The camera keeps the offset of `view.eye` from
 *   `view.target`, and the shadows go along. The world may be a replay's, so this finds its subject by asking it.
 * @property {(world: World) => ((step: number, input: Input | null) => void) | void} build fills an empty world, and
 *   may return a script to run before each step. That is given the number of steps so far, and the input, which is null
 *   until the visitor first presses a key: till then a scene plays itself.
 * @property {Scene['build']} [resume] gives the script again for a loaded save, if it has no state of its own
 */

/**
 * Builds a scene in an empty world. Returns the function that advances it by one step.
 * @param {Scene} scene
 * @param {World} world
 */
export function startScene(scene, world) {
  return runScript(scene.build(world), world);
}

/**
 * The same for a scene that has been built.
 * @param {ReturnType<Scene['build']>} script
 * @param {World} world
 */
export function runScript(script, world) {
  let stepCount = 0;
  return (/** @type {Input | null} */ input = null, subSteps = SUB_STEPS) => {
    script?.(stepCount, input);
    world.step(TIME_STEP, subSteps);
    stepCount++;
  };
}
