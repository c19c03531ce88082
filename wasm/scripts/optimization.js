// How each C file is optimised for the wasm builds: for speed if a step or a query spends time in it, else for size.

/**
 * -O3 and the vectorisers add size and no speed, since what gains from SIMD is already written in lanes. -Os would slow
 * a step by a twentieth, and less inlining or unrolling slows it too.
 */
const FOR_SPEED = ['-O2', '-fno-vectorize', '-fno-slp-vectorize'];
const FOR_SIZE = ['-Oz'];

/** Whole layers, and the files of other layers, that make, change, check, draw and store things. */
const COLD_LAYERS = ['api', 'command', 'persist', 'systems'];
/** @type {Record<string, RegExp>} */
const COLD_FILES = {
  base: /^(error|memory|scheduler|text)$/,
  geometry:
    /^(asset|baked_tree|compound|fabric.*|flat_build|height_field|hull.*|inertia|mass_sum|mesh.*|split_.*|validate|weld)$/,
  collision: /^(projection|tracking)$/,
  state: /^(asset_table|drawables|layers|names|registry|tables)$/,
  dynamics: /^(body|callbacks|explosion|joint_reading|joint_rules|mass|push|shape|vehicle)$/,
  world: /^(draw.*|lifetime|outline|report|soft_reports|validate)$/,
};

/** @type {Record<string, RegExp>} The files of cold layers in which a step or a decomposition spends time. */
const HOT_FILES = {
  systems:
    /^(character_(move|step|stride|survey)|decomposition_(fit|solid)|vehicle_(controls|ground|step)|soft_(forces|grid|partners|pins|planes|reading|self_collision|step|tethers|yielding))$/,
};

/** @param {string} source A path from the root. */
export function optimizationOf(source) {
  const [layer, name] = source.replace(/\.c$/, '').split('/').slice(-2);
  if (HOT_FILES[layer]?.test(name)) return FOR_SPEED;
  return COLD_LAYERS.includes(layer) || COLD_FILES[layer]?.test(name) ? FOR_SIZE : FOR_SPEED;
}
