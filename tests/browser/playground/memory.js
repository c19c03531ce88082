// What going between scenes leaves behind.
//
// Every scene must have been shown once before, in the list's order. Wasm's memory never shrinks, and its peak is that of
// two neighbours in the list, since a scene is built before the last one is destroyed.
import assert from 'node:assert/strict';
import { file, PNG, slab } from '../../playground/models.js';
import { nextFrame } from '../site.js';
import { command, drop, pickScene } from './actions.js';

const SWITCH_COUNT = 50;
const SWITCHES_PER_MODEL = 10;
/** Bytes, for the scripts that the test itself sends. A leak of over 2 kB a switch exceeds it. */
const HEAP_ALLOWANCE = 100_000;
/** These grow by themselves: V8 goes on compiling, and the browser keeps timings of long frames. */
const BROWSERS_OWN = ['code', 'native'];

/** In the page, before its scripts: keeps the memory of the first wasm instance, which is the engine's. */
export function watchWasmMemory() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...values) => {
    const made = await instantiate(...values);
    const exports = Object.values((made.instance ?? made).exports);
    globalThis.wasmMemory ??= exports.find((each) => each instanceof WebAssembly.Memory);
    return made;
  };
}

/** The bytes of the page's objects, strings, closures and array buffers. */
async function measureHeap(session) {
  const chunks = [];
  const keep = ({ chunk }) => chunks.push(chunk);
  session.on('HeapProfiler.addHeapSnapshotChunk', keep);
  await session.send('HeapProfiler.takeHeapSnapshot');
  session.off('HeapProfiler.addHeapSnapshotChunk', keep);

  const { snapshot, nodes } = JSON.parse(chunks.join(''));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [type, size] = [fields.indexOf('type'), fields.indexOf('self_size')];
  let total = (await session.send('Runtime.getHeapUsage')).backingStorageSize;
  for (let i = 0; i < nodes.length; i += fields.length) {
    if (!BROWSERS_OWN.includes(types[type][nodes[i + type]])) total += nodes[i + size];
  }
  return total;
}

/** Always in the same scene. */
async function measure(page, session) {
  await pickScene(page, 'tumble');
  // Hulls and meshes give their bytes back to the engine in a task that follows their collection.
  for (let i = 0; i < 3; i++) {
    await nextFrame(page);
    await session.send('HeapProfiler.collectGarbage');
  }
  const info = (await command(page, 'info')).replaceAll(',', '');
  const [, engine, geometries, textures] = info.match(/(\d+) bytes\s+graphics +(\d+) \w+ (\d+) texture/).map(Number);
  const wasm = await page.evaluate(() => globalThis.wasmMemory.buffer.byteLength);
  return { heap: await measureHeap(session), wasm, engine, geometries, textures };
}

/** In the page: opens, steps and draws a scene of the list. */
function switchScene(index) {
  const links = document.querySelectorAll('#scenes a');
  links[index % links.length].click();
  document.querySelector('#step').click();
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

export async function checkMemory(t, page) {
  const { json, bin } = slab();
  const openModel = () => drop(page, file('slab.gltf', json), file('slab data.bin', bin), file('red.png', PNG));
  const session = await page.context().newCDPSession(page);
  await openModel();
  async function switchAndMeasure() {
    for (let i = 0; i < SWITCH_COUNT; i++) {
      await page.evaluate(switchScene, i);
      await session.send('HeapProfiler.collectGarbage'); // or the peak would depend on when the collector last ran
      if (i % SWITCHES_PER_MODEL === 0) await openModel();
    }
    return measure(page, session);
  }
  const before = await measure(page, session);
  let after = await switchAndMeasure();
  // The first showing may have packed its blocks better, and so stopped short of the peak. A leak would go on growing.
  if (after.wasm > before.wasm) [before.wasm, after] = [after.wasm, await switchAndMeasure()];
  t.diagnostic(`before ${JSON.stringify(before)}, after ${JSON.stringify(after)}`);
  for (const [name, size] of Object.entries(before)) {
    const limit = name === 'heap' ? size + HEAP_ALLOWANCE : size;
    assert.ok(size > 0 && after[name] <= limit, `${name} went from ${size} to ${after[name]}`);
  }
}
