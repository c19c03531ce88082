// Every public call of every entry point, found by reflection.
import * as main from 'cairn-physics';
import * as flat from 'cairn-physics/2d';
import * as geometry from 'cairn-physics/geometry';
import * as three from 'cairn-physics/three';

const ENTRY_POINTS = { main, geometry, three, flat };
const BUILT_IN = [Object.prototype, Array.prototype, Error.prototype];
const PROBE = 'no such option';

/** The names in a function's list of parameters, or in a class's constructor's. */
function parametersOf(callable) {
  const source = String(callable);
  const [, list = ''] =
    (source.startsWith('class') ? /\bconstructor\((.*)\) \{/ : /\((.*)\) (?:\{|=>)/).exec(source) ?? [];
  return list.match(/(?<=^|, )[.\w]+/g) ?? [];
}

function* methodsOf(prototype) {
  const seen = new Set(['constructor']);
  for (let owner = prototype; !BUILT_IN.includes(owner); owner = Object.getPrototypeOf(owner)) {
    for (const [name, { value, get }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (!seen.has(name)) yield [name, value ?? get];
      seen.add(name);
    }
  }
}

function* callsOfClass(Class, className, isFlat) {
  const construct = (_, values) => new Class(...values);
  yield { title: `new ${className}`, name: `new ${className}`, parameters: parametersOf(Class), run: construct };
  for (const name of Object.getOwnPropertyNames(Class).filter((key) => typeof Class[key] === 'function')) {
    const run = (_, values) => Class[name](...values);
    yield { title: `${className}.${name}`, name: `${className}.${name}`, parameters: parametersOf(Class[name]), run };
  }
  for (const [name, method] of methodsOf(Class.prototype)) {
    // A 2D method that is made from a table has the parameters of its namesake.
    const isRow = isFlat && method.name !== name;
    const namesake = isRow && new Map(methodsOf(main[className].prototype)).get(name);
    const run = (subject, values) => method.apply(subject, values);
    yield { title: `${className}#${name}`, name, Class, method, parameters: parametersOf(namesake || method), run };
  }
}

/** Each once, as `{ title, name, isFlat, isHelper, Class, parameters, run(subject, values) }`. Only a method has a `Class`. */
export function listCalls() {
  const seen = new Set([main.CairnError]);
  const calls = [];
  for (const entryPoint of Object.values(ENTRY_POINTS)) {
    const isFlat = entryPoint === flat;
    for (const [name, value] of Object.entries(entryPoint)) {
      if (typeof value !== 'function' || seen.has(value) || name === 'init') continue;
      seen.add(value);
      const found = /^[A-Z]/.test(name)
        ? [...callsOfClass(value, name, isFlat)]
        : [{ title: name, name, parameters: parametersOf(value), run: (_, values) => value(...values) }];
      for (const call of found) {
        if (!call.method || !seen.has(call.method)) calls.push({ ...call, isFlat, isHelper: entryPoint === three });
        seen.add(call.method);
      }
    }
  }
  return calls;
}

/**
 * The options that a call takes in one of its objects, or none. The wrapper looks each given name up in a Map of them,
 * which is caught in the act.
 * @param attempt Makes the call with these options added to that object.
 */
export function listOptions(attempt) {
  const { get } = Map.prototype;
  let names = [];
  Map.prototype.get = function (key) {
    if (key === PROBE) names = [...this.keys()];
    return get.call(this, key);
  };
  try {
    attempt({ [PROBE]: 0 });
  } finally {
    Map.prototype.get = get;
  }
  return names;
}
