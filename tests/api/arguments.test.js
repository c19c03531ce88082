// Whatever a game passes to any public call, it either works or is refused by name, and the world goes on.
//
// Each place in the arguments gets a seeded few of the bad values. CAIRN_SEED picks others, and CAIRN_SEED=all tries all.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CairnError, init, makeCubeHull, setLogCallback, World } from 'cairn-physics';
import { listSamples } from './arguments/samples.js';
import { close, createFlatScene, createScene, empty } from './arguments/scenes.js';
import { listCalls, listOptions } from './arguments/surface.js';
import { GETTER_ERROR, listBadValues, listPaths, redefine, valueAt } from './arguments/values.js';
import { createRandom, DT } from './support.js';

await init();

const SEED = process.env.CAIRN_SEED ?? '1';
const PICK_COUNT = 3;
const CALLS = listCalls();

/** What these do is beyond a restore. */
const LASTING =
  /destroy|dispose|[lL]oad|Recording|Callback|Sprite|seekFrame|Limit$|Budget$|^(on|snapshot|clear|add|addInstances|addSoftBody|setSkeletonPose|setForcedEvents|setCellSize)$/;

/** What else a refusal may call an argument. */
const SYNONYMS = { source: ['mesh', 'vertices'] };

/** Their objects come from a world or a function, so they accept nothing. */
const isPrivate = ({ title }) =>
  /^new /.test(title) && !/^new (World|Player|Snapshot|SceneSync|DebugRenderer)$/.test(title);

const random = createRandom(Number(SEED) || 1);
const pick = (list) =>
  SEED === 'all' ? list : Array.from({ length: PICK_COUNT }, () => list[Math.floor(random(0, list.length))]);

function buildScene(isFlat) {
  if (!isFlat) return createScene();
  const scene = createFlatScene();
  const blank = new World();
  blank.load(scene.save);
  return { ...scene, blank, cleaner: { dispose: () => blank.isValid() && blank.destroy() } };
}

function subjectOf({ Class, name }, scene) {
  if (/MeshMaterial/.test(name)) return scene.level;
  if (/^(addShape|setGeometry)$/.test(name))
    return name === 'addShape' ? scene.ground : scene.ground.isValid() ? scene.ground.getShapes()[0] : scene.shape;
  return (
    Class &&
    (name === 'destroy' && scene.body instanceof Class
      ? scene.body
      : [scene.body, ...Object.values(scene)].find((object) => object instanceof Class))
  );
}

/** The state that a refusal must leave alone. */
function fingerprint(world) {
  if (!world.isValid()) return 'destroyed';
  const { bodyCount, shapeCount, jointCount } = world.getCounters();
  return `${world.hash()} ${bodyCount} ${shapeCount} ${jointCount}`;
}

/** Makes calls on a scene, putting it back after each, and gathers what went wrong. */
class Trial {
  faults = new Map();
  callCount = 0;

  constructor(isFlat) {
    this.isFlat = isFlat;
    this.rebuild();
  }

  rebuild() {
    if (this.scene) close(this.scene);
    this.scene = buildScene(this.isFlat);
    this.start = this.scene.world.snapshot();
    this.before = fingerprint(this.scene.world);
  }

  /** Gives what the call threw, or null. */
  attempt(call, values, subject = subjectOf(call, this.scene)) {
    this.callCount++;
    try {
      const result = call.run(subject, values);
      if (/^(new World|World.load)$/.test(call.name)) this.checkStep(call, result).destroy();
      else if (!call.Class) result?.dispose?.();
      if (call.name === 'on') result();
      return null;
    } catch (error) {
      return error;
    }
  }

  checkStep(call, world) {
    try {
      world.step(DT);
    } catch (error) {
      // A callback of the wrong sort is found out when it answers.
      if (!/the answer of/.test(error.message)) this.note(call, 'the next step throws', error);
    }
    if (!world.readPoses(world.getBodies()).every(Number.isFinite)) this.note(call, 'a pose is not finite');
    return world;
  }

  /** After a call that went through. */
  recover(call) {
    const { world } = this.scene;
    if (!world.isValid()) return;
    const onlyReads = !call.Class
      ? !/^create\w+From/.test(call.name)
      : /^(get|is|are|read|cast|overlap|compute)/.test(call.name);
    if (onlyReads && fingerprint(world) === this.before) return;
    this.checkStep(call, world).restore(this.start);
  }

  note(call, fault, error) {
    const key = `${call.title} ${this.place}: ${fault}`;
    const detail = error instanceof CairnError ? error.message : error?.stack?.split('\n').slice(0, 2).join();
    if (!this.faults.has(key)) this.faults.set(key, `${key}${detail ? `: ${detail.slice(0, 200)}` : ''}`);
  }

  /** `names` are those of which a refusal must use one. */
  judge(call, values, names, subject) {
    const error = this.attempt(call, values, subject);
    if (!error) return this.recover(call);
    if (!(error instanceof CairnError) && error !== GETTER_ERROR) this.note(call, 'not a CairnError', error);
    else if (names && !mentions(error, call, names)) this.note(call, 'not named', error);
    if (fingerprint(this.scene.world) === this.before) return;
    if (names) this.note(call, 'a refusal changed the world', error);
    this.recover(call);
  }

  /** What a call threw, or else the state that it left and the numbers that it gave. */
  outcomeOf(call, values) {
    let result;
    const error = this.attempt({ ...call, run: (...both) => (result = call.run(...both)) }, values);
    const numbers = JSON.stringify(result, (_, value) =>
      typeof value === 'bigint' || value?.isValid || value?.isObject3D ? null : value,
    );
    const outcome = error
      ? String(error)
      : `${fingerprint(this.scene.world)} ${/^(new|register|createBodies)/.test(call.name) ? '' : numbers}`;
    if (!error) this.recover(call);
    return outcome;
  }

  /** For each variant of the call, arguments that it accepts. */
  findSamples(call, index) {
    const variants = listSamples(call, this.scene);
    if (index >= variants.length) return null;
    let refusal;
    for (const values of variants[index]) {
      const error = this.attempt(call, values);
      if (!error) return values;
      refusal = error;
    }
    this.place = `variant ${index}`;
    if (!isPrivate(call) && call.parameters.length > 0) this.note(call, 'samples.js has no good arguments', refusal);
    return null;
  }

  /** Runs `visit` with each variant of each call that takes arguments. */
  forEachSample(visit) {
    for (const call of CALLS.filter(({ isFlat, parameters }) => isFlat === this.isFlat && parameters.length > 0)) {
      for (let index = 0, values; (values = this.findSamples(call, index)); index++) {
        this.recover(call);
        visit(call, values);
      }
      setLogCallback(null);
      if (LASTING.test(call.name)) this.rebuild();
    }
  }

  /** Every place in some arguments, and every option that could be added to them. */
  listPlaces(call, values) {
    const paths = [...listPaths(values)];
    for (const path of paths) {
      const given = valueAt(values, path);
      if (given !== undefined && given?.constructor !== Object) continue;
      const probe = (extra) => {
        if (!this.attempt(call, redefine(values, path, { value: { ...given, ...extra } }))) this.recover(call);
      };
      const absent = listOptions(probe).filter((name) => given?.[name] === undefined);
      paths.push(...absent.map((name) => [...path, name]));
    }
    return paths;
  }

  report(t) {
    close(this.scene);
    t.diagnostic(`${this.callCount} calls`);
    assert.ok(this.faults.size === 0, ['', ...this.faults.values()].join('\n'));
  }
}

/** Bad bytes and stale objects go by what they are, and the Three.js helpers pass on the refusals of their own calls. */
function mentions(error, call, names) {
  if (error === GETTER_ERROR) return true;
  if (!call.isHelper && !error.message.startsWith(`${call.name}:`)) return false;
  const text = error.message.slice(error.message.indexOf(':')).toLowerCase();
  return (
    names.length === 0 ||
    /bad-data|stale-handle/.test(error.code) ||
    text.includes('the save') ||
    names.some((name) => text.includes(name.toLowerCase()))
  );
}

/** A method that is made from a table has no names for its parameters. */
function namesOn({ parameters }, [index, ...keys]) {
  const names = [parameters[index].replace('...', ''), ...keys.filter((key) => !/^\d+$/.test(key))];
  return /^(first|second)$/.test(names[0]) ? [] : names.flatMap((name) => SYNONYMS[name] ?? name);
}

/**
 * A finite number, a flag or an absence may be refused for what it leads to, such as a hull too large, and an object for
 * a field that it lacks or should not have. The refusal then names that instead.
 */
function isRefusedByEffect(value) {
  if (value === undefined || value === null || typeof value === 'boolean') return true;
  if (typeof value !== 'object') return Number.isFinite(value);
  return !Array.isArray(value) || (value.length < 5 && Array.from(value).every(Number.isFinite));
}

for (const isFlat of [false, true]) {
  const prefix = isFlat ? 'in 2D, ' : '';

  test(`${prefix}every argument and option takes or refuses wrong types and extreme numbers`, (t) => {
    const trial = new Trial(isFlat);
    const { numbers, vectors, others } = listBadValues(isFlat ? 2 : 3);
    trial.forEachSample((call, values) => {
      for (const path of trial.listPlaces(call, values)) {
        trial.place = path.join('.');
        const given = valueAt(values, path);
        const extremes =
          typeof given === 'number'
            ? [numbers]
            : Array.isArray(given)
              ? [vectors]
              : given === undefined
                ? [numbers, vectors]
                : [];
        for (const make of [others, ...extremes].flatMap(pick)) {
          const value = make();
          trial.judge(call, redefine(values, path, { value }), isRefusedByEffect(value) ? [] : namesOn(call, path));
        }
      }
    });
    trial.report(t);
  });

  test(`${prefix}every argument takes or refuses objects that are stale, of another world or of another kind`, (t) => {
    const trial = new Trial(isFlat);
    const strangers = [buildScene(isFlat), empty(buildScene(isFlat)), close(buildScene(isFlat)), buildScene(!isFlat)];
    trial.forEachSample((call, values) => {
      for (const path of listPaths(values)) {
        trial.place = path.join('.');
        const role = Object.keys(trial.scene).find((key) => trial.scene[key] === valueAt(values, path));
        if (!role) continue;
        const objects = [
          ...strangers.map((scene) => scene[role]),
          ...Object.values(trial.scene).filter((object) => object !== trial.scene[role]),
        ];
        for (const value of objects) trial.judge(call, redefine(values, path, { value }), namesOn(call, path));
        const object = trial.scene[role];
        if (object === trial.scene.world || !object.isValid?.()) continue;
        const { before } = trial;
        object.destroy();
        trial.before = fingerprint(trial.scene.world);
        trial.judge(call, values, namesOn(call, path));
        trial.before = before;
        trial.scene.world.restore(trial.start);
      }
    });
    strangers.forEach(close);
    trial.report(t);
  });

  test(`${prefix}every method of a stale object is refused, or does no harm`, (t) => {
    const trial = new Trial(isFlat);
    const stale = [empty(buildScene(isFlat)), close(buildScene(isFlat))];
    const judgeStale = (call, values) => {
      trial.place = 'when stale';
      const scenes = subjectOf(call, trial.scene) === trial.scene.world ? stale.slice(1) : stale;
      for (const scene of scenes) trial.judge(call, values, [], subjectOf(call, scene));
    };
    trial.forEachSample((call, values) => call.Class && judgeStale(call, values));
    for (const call of CALLS)
      if (call.Class && call.isFlat === isFlat && call.parameters.length === 0) judgeStale(call, []);
    close(stale[0]);
    trial.report(t);
  });

  test(`${prefix}a getter among the arguments may throw, or call the engine`, (t) => {
    const trial = new Trial(isFlat);
    const other = buildScene(isFlat);
    const harmless = {
      'is refused': () => assert.throws(() => other.body.setMass(-1), CairnError),
      queries: () => other.world.overlapPoint(isFlat ? [0, 0] : [0, 0, 0]),
      'reads much': () => Array.from({ length: 400 }, () => other.body.getTransform()),
      'disposes of a hull': () => makeCubeHull(1).dispose(),
    };
    const harmful = {
      throws: () => assert.fail(GETTER_ERROR),
      'destroys the body': () => trial.scene.body.isValid() && trial.scene.body.destroy(),
    };
    trial.forEachSample((call, values) => {
      const expected = trial.outcomeOf(call, values);
      for (const path of [...listPaths(values)].filter(({ length }) => length > 1)) {
        for (const [name, deed] of pick(Object.entries({ ...harmless, ...harmful }))) {
          trial.place = `${path.join('.')}, whose getter ${name}`;
          const changed = redefine(values, path, { get: () => (deed(), valueAt(values, path)) });
          if (name in harmful) {
            trial.judge(call, changed, name === 'throws' ? [] : null);
            if (!trial.scene.body.isValid()) trial.scene.world.restore(trial.start);
          } else if (!LASTING.test(call.name) && call.parameters[path[0]] !== 'out') {
            const outcome = trial.outcomeOf(call, changed);
            if (outcome !== expected && !/: a getter of /.test(outcome))
              trial.note(call, `it changed the outcome to ${outcome}`);
          }
        }
      }
    });
    close(other);
    trial.report(t);
  });
}

test('a class whose objects come from a world or a function refuses to be constructed', () => {
  for (const call of CALLS.filter(isPrivate)) {
    for (const values of [[], [{}], [1024, 1024], [[0, 0, 0], {}]]) {
      assert.throws(() => call.run(null, values), CairnError, call.title);
    }
  }
});
