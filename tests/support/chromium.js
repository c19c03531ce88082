// Headless Chromium, able to reach loopback and nothing else.
import { chromium } from 'playwright-core';
import { findConfiguredProgram } from './programs.js';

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
  return findConfiguredProgram('CAIRN_CHROMIUM', PROGRAM_NAMES);
}

export function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(MISSING_CHROMIUM);
  return chromium.launch({ executablePath, args: FLAGS });
}
