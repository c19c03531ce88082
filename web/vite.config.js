// Serves and builds the playground.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

/** Without these a page gets no shared memory, and so steps on one worker. */
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

const PAGES = ['index.html', 'rollback.html', 'check.html'];

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  base: './',
  server: { headers },
  preview: { headers },
  worker: { format: 'es' }, // so that a worker too downloads only the wasm build that it uses
  build: {
    rolldownOptions: { input: PAGES.map((page) => fileURLToPath(new URL(page, import.meta.url))) },
    outDir: '../build/playground',
    emptyOutDir: true,
    chunkSizeWarningLimit: 1000, // kB; Three.js and each inlined wasm build are one chunk apiece
  },
});
