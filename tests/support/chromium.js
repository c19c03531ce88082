// Headless Chromium, able to reach loopback and nothing else.
import { chromium } from 'playwright-core';
import { findConfiguredProgram } from './programs.js';

const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome'];

/** These replace Playwright's list, so those of it that matter here are given again. */
const UNWANTED_FEATURES = [
  // Every window would load these unseen, at a second of processor time.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'],
  // These look for the network.
  ...['AimEnabled', 'MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints', 'PreconnectToSearch'],
  // These get in the way of driving a page.
  ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'AvoidCorsURLLoaderRestartOnRedirect', 'DestroyProfileOnBrowserClose'],
  ...['HttpsUpgrades', 'HttpsFirstBalancedModeAutoEnable', 'PaintHolding', 'ThirdPartyStoragePartitioning'],
];

const FLAGS = [
  `--disable-features=${UNWANTED_FEATURES.join()}`,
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
