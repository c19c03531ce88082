// Making one recording of several.
import * as c from '../../dist/engine.js';
import { byteSpan, requireArray, writeSpan } from './bridge/arrays.js';
import { enter, finish } from './bridge/call.js';
import { copyBytes, i32, u8 } from './bridge/memory.js';
import { optionTable, writeOptions } from './bridge/options.js';
import { withTemporaries } from './bridge/temporaries.js';
import { writeFlag, writeInteger } from './bridge/values.js';

/**
 * @typedef {object} RecordingPart
 * @property {Uint8Array} bytes A recording.
 * @property {number} [frameCount] How many of its steps to take. By default it must be complete, and is taken whole.
 * @property {boolean} [isContinuous] Whether it was started on the world just as the part before left it. Its opening
 *   save is then left out; false.
 */

const PART = c.RECORDING_PART;
const PART_OPTIONS = optionTable({
  bytes: null,
  frameCount: [PART.frameCount, writeInteger],
  isContinuous: [PART.isContinuous, writeFlag],
});

/**
 * @param {import('./bridge/temporaries.js').Temporaries} temporaries
 * @param {number} address
 * @param {RecordingPart} part
 * @param {string} name
 */
function writePart(temporaries, address, part, name) {
  i32[(address + PART.frameCount) >> 2] = c.CAIRN_ALL_FRAMES;
  u8[address + PART.isContinuous] = 0;
  writeOptions(address, PART_OPTIONS, part, name);
  writeSpan(address + PART.data, address + PART.size, byteSpan(temporaries, part.bytes, `${name}.bytes`));
}

/**
 * One recording that plays the parts in turn. It simulates nothing.
 * @param {readonly RecordingPart[]} parts
 * @returns {Uint8Array}
 */
export function joinRecordings(parts) {
  enter('joinRecordings');
  requireArray(parts, 'parts');
  return withTemporaries((temporaries) => {
    const count = parts.length;
    const list = temporaries.block(count * PART.sizeof);
    for (let i = 0; i < count; i++) writePart(temporaries, list + i * PART.sizeof, parts[i], `parts[${i}]`);
    const joined = temporaries.hold(finish(c.cairn_create_recording()), c.cairn_destroy_recording);
    finish(c.cairn_join_recordings(list, count, joined));
    return copyBytes(c.cairn_recording_data(joined) >>> 0, c.cairn_recording_size(joined) >>> 0);
  });
}
