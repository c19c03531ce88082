// The entry point `cairn-physics/geometry`, for browsers and bundlers.
export * from './bare/api.js';
export { init } from './web.js';
