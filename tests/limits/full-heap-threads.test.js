// A full heap in the threaded build.
import { testFullHeap } from './full-heap.js';

await testFullHeap(2);
