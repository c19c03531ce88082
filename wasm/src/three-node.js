// The entry point `cairn-physics/three`, for Node.
export * from './three/api.js';
export { init } from './node.js';
