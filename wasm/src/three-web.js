// The entry point `cairn-physics/three`, for browsers and bundlers.
export * from './three/api.js';
export { init } from './web.js';
