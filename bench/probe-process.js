// The process that finds what wasm Cairn costs between steps: the processor time of its idle workers, and the garbage
// of reading poses. It takes the number of workers, and prints JSON.
import { setTimeout as wait } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import { load } from './adapters/cairn.js';
import { findScene } from './scenes.js';
import { POSE_SIZE } from './scenes/vectors.js';

const JIT_SETTLING_MS = 500;
const IDLE_MS = 1000;
const READS_PER_SAMPLE = 4000;
const GARBAGE_SAMPLES = 5;

/**
 * The share of one core that the process uses while it does nothing, from the end of a step.
 * @param {() => void} step
 */
async function measureIdleShare(step) {
  await wait(JIT_SETTLING_MS);
  step();
  const before = process.cpuUsage();
  await wait(IDLE_MS);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / IDLE_MS;
}

/**
 * The median growth of the heap in bytes a call. A collection spoils a sample, by making the heap shrink.
 * @param {() => void} work
 */
function measureGarbage(work) {
  const samples = Array.from({ length: GARBAGE_SAMPLES }, () => {
    const before = getHeapStatistics().used_heap_size;
    for (let i = 0; i < READS_PER_SAMPLE; i++) work();
    return (getHeapStatistics().used_heap_size - before) / READS_PER_SAMPLE;
  });
  const growths = samples.filter((growth) => growth >= 0).sort((a, b) => a - b);
  return growths[growths.length >> 1];
}

const scene = findScene('mixed_pile').full();
const simulation = (await load('cairn-physics', Number(process.argv[2])))(scene);
const poses = new Float32Array(POSE_SIZE * scene.bodies.length);
simulation.populate();
for (let i = 0; i < scene.steps / 3; i++) simulation.step();

const idleShare = await measureIdleShare(simulation.step);
const garbageBytes = measureGarbage(() => simulation.readPoses(poses));
process.stdout.write(`\n${JSON.stringify({ idleShare, garbageBytes })}`, () => process.exit(0));
