// The entry point `cairn-physics/2d`, for Node.
export * from './planar/api.js';
export { init } from './node.js';
