// The entry point `cairn-physics/geometry`, for Node.
export * from './bare/api.js';
export { init } from './node.js';
