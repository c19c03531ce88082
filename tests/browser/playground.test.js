// The playground as a visitor uses it, in one browser. Screenshots are left in build/screenshots.
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { visit, withBrowser } from './page.js';
import { testDragging } from './playground/drag.js';
import { testKeyboardAlone } from './playground/keyboard.js';
import { testModels } from './playground/models.js';
import { testPanels } from './playground/panels.js';
import { testPhone } from './playground/phone.js';
import { testScenes } from './playground/scenes.js';
import { testSteering } from './playground/steering.js';
import { testTimeline } from './playground/timeline.js';
import { PHONE, startDevServer, startPlainHost } from './site.js';

await init();

const TOUCH_SCREEN = { viewport: PHONE, hasTouch: true, isMobile: true };

/** In the page. Antialiasing is a third of the cost of drawing in software, so only the phone's visit keeps it. */
function refuseAntialiasing() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, antialias: false });
  };
}

test('the playground', (t) =>
  withBrowser(t, async (browser) => {
    const [dev, built] = [await startDevServer(), await startPlainHost()];
    t.after(() => Promise.all([dev.close(), built.close()]));

    const visits = [
      ['as `npm start` serves it', dev, {}, [testPanels, testTimeline, testDragging]],
      ['built, under a sub-path', built, {}, [testScenes, testSteering, testModels, testKeyboardAlone]],
      ['built, on a phone', built, TOUCH_SCREEN, [testPhone]],
    ];
    for (const [name, { url }, options, parts] of visits) {
      await t.test(name, (each) =>
        visit(browser, url, options, async (page) => {
          if (options !== TOUCH_SCREEN) await page.addInitScript(refuseAntialiasing);
          for (const part of parts) await part(each, page, url);
        }),
      );
    }
  }));
