// Headless Firefox, able to reach one server on loopback and nothing else. Nothing drives it: its page reports back.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findConfiguredProgram } from './programs.js';

export const MISSING_FIREFOX = 'needs Firefox on PATH, or its full path in CAIRN_FIREFOX';

/** The browser's path, if there is one. */
export function findFirefox() {
  return findConfiguredProgram('CAIRN_FIREFOX', ['firefox-esr', 'firefox']);
}

function preferences({ hostname, port }) {
  return {
    'app.normandy.enabled': false,
    'app.update.enabled': false,
    'browser.aboutwelcome.enabled': false,
    'browser.newtabpage.enabled': false,
    'browser.region.network.url': '',
    'browser.safebrowsing.malware.enabled': false,
    'browser.safebrowsing.phishing.enabled': false,
    'browser.shell.checkDefaultBrowser': false,
    'browser.startup.homepage_override.mstone': 'ignore',
    'datareporting.healthreport.uploadEnabled': false,
    'datareporting.policy.dataSubmissionEnabled': false,
    'dom.push.connection.enabled': false,
    'extensions.update.enabled': false,
    'media.gmp-manager.updateEnabled': false,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,

    // Whatever those miss can look up no name, and has only the test's server for a proxy, which forwards nothing.
    'network.dns.disabled': true,
    'network.trr.mode': 5,
    'network.proxy.type': 1,
    'network.proxy.http': hostname,
    'network.proxy.http_port': Number(port),
    'network.proxy.ssl': hostname,
    'network.proxy.ssl_port': Number(port),
    'network.proxy.allow_bypass': false,
    'network.proxy.failover_direct': false,

    // A job keeps its thread for as long as it takes.
    'dom.max_script_run_time': 0,
  };
}

/** Keeps a page open, in a new profile, until the test ends. Gives the value of `outcome`, unless Firefox ends first. */
export async function withFirefox(t, url, outcome) {
  const profile = await mkdtemp(join(tmpdir(), 'cairn-firefox-'));
  const lines = Object.entries(preferences(new URL(url))).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  await writeFile(join(profile, 'user.js'), lines.join(''));

  const firefox = spawn(findFirefox(), ['--headless', '--no-remote', '--profile', profile, url], {
    env: { ...process.env, MOZ_CRASHREPORTER_DISABLE: '1' },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let complaints = '';
  firefox.stderr.on('data', (text) => (complaints += text));
  const ended = once(firefox, 'close');
  t.after(async () => {
    firefox.kill();
    await ended;
    await rm(profile, { recursive: true, maxRetries: 5 });
  });

  const endedEarly = ended.then(() => Promise.reject(new Error(`Firefox ended too soon\n${complaints}`)));
  return Promise.race([outcome, endedEarly]);
}
