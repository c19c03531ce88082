// Recordings as another machine or release would have made them, with sound checksums.
const HEADER_SIZE = 16;
const STEP = 0x100;
const STEP_RESULT_SIZE = 24;
const QUERY = 3;
const SAVE = 5;
const SAVE_HEADER_SIZE = 24;
const HASH_START = 0x243f6a8885a308d3n;

const wide = (value) => BigInt.asUintN(64, value);

/** The engine's hash, as docs/formats.md gives it. */
function hashBytes(hash, bytes) {
  for (let i = 0; i < bytes.length; i += 8) {
    const word = Buffer.alloc(8);
    word.set(bytes.subarray(i, i + 8));
    hash = wide((hash ^ word.readBigUInt64LE()) * 0x9e3779b97f4a7c15n);
    hash = wide((hash ^ (hash >> 32n)) * 0xd6e8feb86659fd93n);
    hash ^= hash >> 29n;
  }
  return hash;
}

/** Changes the hash of the layout of a save's continuation. */
function changeLayout(save) {
  let start = SAVE_HEADER_SIZE;
  while (save.toString('latin1', start, start + 4) !== 'CONT') start += 8 + save.readUInt32LE(start + 4);
  save[start + 8] ^= 1;
  save.writeBigUInt64LE(hashBytes(HASH_START, save.subarray(0, -8)), save.length - 8);
}

/** Changes the hashes of the steps from `firstFrame` on, those of the queries, the simulation version or the layout. */
export function forge(recording, { firstFrame = Infinity, spoilsQueries, laterVersion, otherLayout }) {
  const bytes = Buffer.from(recording);
  if (laterVersion) bytes.writeUInt32LE(bytes.readUInt32LE(12) + 1, 12);
  let checksum = hashBytes(HASH_START, bytes.subarray(0, HEADER_SIZE));
  for (let start = HEADER_SIZE, frame = 0; start < bytes.length;) {
    const tag = bytes.readUInt32LE(start);
    const end = start + 8 + bytes.readUInt32LE(start + 4);
    if (tag === STEP && ++frame >= firstFrame) bytes[end - STEP_RESULT_SIZE] ^= 1;
    if (tag === QUERY && spoilsQueries) bytes[end - 1] ^= 1;
    if (tag === SAVE && otherLayout) changeLayout(bytes.subarray(start + 16, end));
    checksum = hashBytes(checksum, bytes.subarray(start, end));
    bytes.writeUInt32LE(Number(BigInt.asUintN(32, checksum)), end);
    start = end + 4;
  }
  return bytes;
}
