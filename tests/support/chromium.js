// Headless Chromium, able to reach loopback and nothing else.
import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { findProgram } from '../../wasm/scripts/run.js';

const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome'];
const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--enable-unsafe-swiftshader', // WebGL in software, for machines with no GPU
];

export const MISSING_CHROMIUM = 'needs Chromium on PATH, or its full path in CAIRN_CHROMIUM';

/** The browser's path, if there is one. */
export function findChromium() {
  const setting = process.env.CAIRN_CHROMIUM;
  if (setting) return existsSync(setting) ? setting : undefined;
  return PROGRAM_NAMES.map(findProgram).find(Boolean);
}

export function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(MISSING_CHROMIUM);
  return chromium.launch({ executablePath, args: FLAGS });
}
