// A full heap in the single-thread build.
import { testFullHeap } from './full-heap.js';

await testFullHeap(1);
