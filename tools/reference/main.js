// `npm run reference`: writes the C and JavaScript references as a static site, with relative links only.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../wasm/scripts/run.js';
import { findEntryPoints } from '../surface/entry-points.js';
import { readHeaders } from '../surface/headers.js';
import { renderHeaders } from './c.js';
import { writeModules } from './javascript.js';

const folder = path.resolve(ROOT, process.argv[2] ?? 'build/reference');

mkdirSync(path.join(folder, 'c'), { recursive: true });
writeFileSync(path.join(folder, 'c/index.html'), renderHeaders(await readHeaders()));
cpSync(new URL('style.css', import.meta.url), path.join(folder, 'c/style.css'));
await writeModules(findEntryPoints(), path.join(folder, 'js'));

for (const language of ['c', 'js']) console.log(path.join(folder, language, 'index.html'));
