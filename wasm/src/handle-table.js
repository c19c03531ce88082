// The JavaScript object for each handle of one kind, with snapshots in constant time.
//
// Objects lie by index in chunks that are copied on write. A snapshot shares every chunk and starts a new epoch, and
// only what was made in the current epoch may be changed in place. So a snapshot keeps its objects alive, and costs
// nothing for those that stay as they are.
import { finish } from './bridge/call.js';
import { i32, scratch } from './bridge/memory.js';
import { readList, wideId } from './bridge/values.js';
import { HANDLE, indexOf, serialOf, writeHandle } from './handle.js';

/** @import { Handle } from './handle.js' */
/** @import { WorldState } from './world-state.js' */

const CHUNK_BITS = 8;
const CHUNK_SIZE = 1 << CHUNK_BITS;

/** @template T @typedef {{ epoch: number, objects: (T | undefined)[] }} Chunk */
/** @template T @typedef {{ chunks: Chunk<T>[], departed: Map<number, T> }} SavedTable */

/** @type {Map<number, any>} Shared, and never written to. */
const NOBODY = new Map();

/** @template {Handle} T */
export class HandleTable {
  #make;
  #isValid;
  #list;
  /** @type {Chunk<T>[]} */
  #chunks = [];
  #chunksEpoch = 0;
  #epoch = 0;
  /** @type {Map<number, T>} By serial, those destroyed since the last step, whose contacts the next step ends. */
  #departed = NOBODY;
  #departedIsShared = true;
  /** @type {Map<number, T>} Those destroyed before it, which its events may still name. */
  #departedEarlier = NOBODY;
  #lostBodyCount = 0;

  /**
   * @param {WorldState} owner
   * @param {(table: HandleTable<any>, address: number) => T} make
   * @param {(address: number) => number} isValid
   * @param {(world: number, handles: number, capacity: number) => number} [list] Gives every handle in a world.
   */
  constructor(owner, make, isValid, list = () => 0) {
    /** @readonly */
    this.owner = owner;
    this.#make = make;
    this.#isValid = isValid;
    this.#list = list;
  }

  /**
   * Makes the object for a new handle. One that still has its place was destroyed by the engine, along with a body.
   * @param {number} address
   */
  add(address) {
    const object = this.#make(this, address);
    const former = this.#at(indexOf(object));
    if (former !== undefined) this.remove(former);
    this.#set(indexOf(object), object);
    return object;
  }

  /** @param {T} object */
  remove(object) {
    this.#set(indexOf(object), undefined);
    if (this.#departedIsShared) this.#departed = new Map(this.#departed);
    this.#departedIsShared = false;
    this.#departed.set(serialOf(object), object);
  }

  /**
   * Lets go of the objects that went with bodies that the engine destroyed. Only a search of the whole table finds
   * them, so a large one waits until as many bodies have gone as it has chunks.
   * @param {number} count
   */
  noteLostBodies(count) {
    this.#lostBodyCount += count;
    if (this.#lostBodyCount < this.#chunks.length) return;
    this.#lostBodyCount = 0;
    const address = scratch(HANDLE.sizeof);
    for (const object of this.#chunks.flatMap(({ objects }) => objects)) {
      if (object !== undefined && !this.#isValid(writeHandle(address, object))) this.remove(object);
    }
  }

  /**
   * The object for a handle that the engine gave. One that the engine made by itself, as in a replay, gets its object
   * now.
   * @param {number} address
   * @returns {T}
   */
  find(address) {
    const index = i32[(address + HANDLE.index) >> 2];
    const serial = i32[(address + HANDLE.serial) >> 2];
    const current = this.#at(index);
    if (current !== undefined && serialOf(current) === serial) return current;
    return this.#departed.get(serial) ?? this.#departedEarlier.get(serial) ?? this.#adopt(address);
  }

  /**
   * The live object that has this `id`, or null. A call must have begun.
   * @param {number} id
   * @param {(result: number, world: number, key: bigint) => void} lookUp
   */
  findById(id, lookUp) {
    const address = scratch(HANDLE.sizeof);
    finish(lookUp(address, this.owner.id, wideId(id, 'id')));
    return i32[(address + HANDLE.world) >> 2] === 0 ? null : this.find(address);
  }

  /** Every live object, in the engine's order. A call must have begun. */
  all() {
    return readList(
      (handles, capacity) => this.#list(this.owner.id, handles, capacity),
      HANDLE.sizeof,
      (address) => this.find(address),
    );
  }

  /** Lets go of the destroyed objects that no event can name any more. */
  endStep() {
    this.#departedEarlier = this.#departed;
    this.#departed = NOBODY;
    this.#departedIsShared = true;
  }

  /**
   * @param {SavedTable<T>} [saved] An earlier result, to write over.
   * @returns {SavedTable<T>}
   */
  save(saved = { chunks: [], departed: NOBODY }) {
    this.#share();
    saved.chunks = this.#chunks;
    saved.departed = this.#departed;
    return saved;
  }

  /** @param {SavedTable<T>} saved */
  restore(saved) {
    this.#share();
    this.#chunks = saved.chunks;
    this.#departed = saved.departed;
    this.#departedEarlier = NOBODY;
  }

  clear() {
    this.restore({ chunks: [], departed: NOBODY });
  }

  /** From now on, what the table holds is copied before it is changed. */
  #share() {
    this.#epoch++;
    this.#departedIsShared = true;
  }

  /** @param {number} index */
  #at(index) {
    return this.#chunks[index >> CHUNK_BITS]?.objects[index & (CHUNK_SIZE - 1)];
  }

  /** @param {number} address */
  #adopt(address) {
    const object = this.#make(this, address);
    if (this.#isValid(address)) this.#set(indexOf(object), object);
    return object;
  }

  /**
   * @param {number} index
   * @param {T | undefined} object
   */
  #set(index, object) {
    if (this.#chunksEpoch !== this.#epoch) {
      this.#chunks = this.#chunks.slice();
      this.#chunksEpoch = this.#epoch;
    }
    let chunk = this.#chunks[index >> CHUNK_BITS];
    if (chunk?.epoch !== this.#epoch) {
      chunk = { epoch: this.#epoch, objects: chunk?.objects.slice() ?? new Array(CHUNK_SIZE).fill(undefined) };
      this.#chunks[index >> CHUNK_BITS] = chunk;
    }
    chunk.objects[index & (CHUNK_SIZE - 1)] = object;
  }
}
