// Lint rules for all the JavaScript. Prettier sees to layout, and tsc to types.
import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/build/', '**/dist/', '.cache/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals['shared-node-browser'] },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error', 'no-throw-literal': 'error' },
  },
  {
    files: [
      'web/**',
      'wasm/src/start/browser.js',
      'tests/browser/**',
      'tests/targets/hosted/**',
      'tests/package/game/**',
      'bench/**',
    ],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['wasm/scripts/**', 'tools/**', 'tests/**', 'bench/**', 'examples/**', '.ci/**', '**/*.config.js'],
    languageOptions: { globals: globals.nodeBuiltin },
  },
  {
    files: ['examples/**/*.{js,jsx}'],
    languageOptions: { globals: globals.browser, parserOptions: { ecmaFeatures: { jsx: true } } },
  },
];
