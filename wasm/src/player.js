// Replaying a recording into a world of its own.
import * as c from '../../dist/engine.js';
import { begin, enter, finish, forgiveRefusal, mustBe, refusal, withBlock } from './bridge/call.js';
import { u8 } from './bridge/memory.js';
import { addressOf, Resource } from './bridge/resource.js';
import { hexDigits } from './bridge/values.js';
import { BorrowedWorld } from './world-options.js';
import { World } from './world.js';

/** A player makes its own threads, and in wasm none can start after init(). */
const WORKER_COUNT = 1;

/** @param {Uint8Array} bytes */
function createPlayer(bytes) {
  enter('new Player');
  if (!(bytes instanceof Uint8Array)) throw mustBe('bytes', 'a Uint8Array', bytes);
  return withBlock(bytes.length, (address) => {
    u8.set(bytes, address);
    return finish(c.cairn_create_player(address, bytes.length, WORKER_COUNT));
  });
}

/** Replays the bytes from `world.stopRecording()`, made on any target. They need not be trusted. */
export class Player extends Resource {
  /** @type {World | null} */
  #world = null;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    super(createPlayer(bytes), c.cairn_destroy_player);
  }

  /** The world being replayed into, to read and to draw. It goes with the player, and runs no listeners. */
  getWorld() {
    const id = finish(c.cairn_player_world(this.#begin('getWorld')));
    this.#world ??= new World(/** @type {{}} */ (new BorrowedWorld(id, this)));
    return this.#world;
  }

  /** Replays up to the end of the next step. False at the end of the recording; throws if it is damaged. */
  stepFrame() {
    const player = this.#begin('stepFrame');
    if (c.cairn_player_step_frame(player)) {
      forgiveRefusal(); // a step that met a limit when it was recorded meets it again
      return finish(true);
    }
    if (finish(c.cairn_player_status(player)) === c.CAIRN_OK) return false;
    throw refusal('the recording is damaged or cut short', 'bad-data');
  }

  /** Whether any hash, id or query answer so far has differed from the recorded one. */
  hasDiverged() {
    return finish(c.cairn_player_has_diverged(this.#begin('hasDiverged'))) !== 0;
  }

  /** `world.getRecordingDigest()`, computed from the replay's own results. */
  getDigest() {
    return hexDigits(finish(c.cairn_player_digest(this.#begin('getDigest'))));
  }

  /** @param {string} call */
  #begin(call) {
    begin(call);
    return addressOf(this, 'the player');
  }
}
