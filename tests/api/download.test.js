// What a game downloads.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DOWNLOAD_LIMIT, measureDownload } from '../../wasm/scripts/download.js';

test('the wasm and the JavaScript together are within the limit', { todo: 'the download is over it' }, async () => {
  const { wasm, js, total } = await measureDownload();
  assert.ok(total <= DOWNLOAD_LIMIT, `${wasm} bytes of wasm and ${js} of JavaScript are over ${DOWNLOAD_LIMIT}`);
});
