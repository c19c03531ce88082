// What Safari has and its engine's bare shell lacks, as far as the package needs it.

function toUtf8(text) {
  return Uint8Array.from(unescape(encodeURIComponent(text)), (character) => character.charCodeAt(0));
}

class TextEncoder {
  encode = toUtf8;
}

class TextDecoder {
  decode(bytes) {
    return decodeURIComponent(Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, '0')}`).join(''));
  }
}

/** The wasm is inlined, so no address is ever used. */
class URL {}

const console = { log: globalThis.printErr, error: globalThis.printErr };

Object.assign(globalThis, { console, TextDecoder, TextEncoder, URL });
