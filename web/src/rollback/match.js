// Two peers and the network between them. They share nothing but packets of inputs.
import { createLevel, TIME_STEP } from '../../../examples/netcode/game.js';
import { Random } from '../../scenes/random.js';
import { Link } from './link.js';
import { Peer } from './peer.js';
import { Player } from './player.js';
import { Referee } from './referee.js';

export const SEATS = /** @type {const} */ ([0, 1]);
/** How many ticks the chart of rollbacks shows. */
export const HISTORY_LENGTH = 180;

export class Match {
  referee = new Referee();
  /** @type {number[][]} for each seat, how many steps each of the latest ticks repeated */
  rollbackDepths = SEATS.map(() => []);
  #tickCount = 0;
  #level = createLevel();
  /** @type {Link<import('./peer.js').Packet>[]} by the seat that they lead to */
  #links;

  /**
   * @param {{ delay: number, loss: number }} conditions which may be changed at any time
   * @param {number} seed for the bots and the losses
   * @param {import('cairn-physics').WorldOptions[]} worldOptions for each seat
   */
  constructor(conditions, seed, worldOptions = [{}, {}]) {
    const random = new Random(seed);
    this.#links = SEATS.map(() => new Link(conditions, random));
    this.players = SEATS.map((seat) => new Player(seat, random));
    this.peers = SEATS.map(
      (seat) =>
        new Peer(seat, this.#level, worldOptions[seat], (frame, hash) => this.referee.confirm(seat, frame, hash)),
    );
  }

  tick() {
    const now = this.#tickCount++ * TIME_STEP;
    const packets = SEATS.map((seat) => this.#tickPeer(seat, now));
    for (const seat of SEATS) this.#links[1 - seat].send(packets[seat], now);
  }

  /**
   * @param {number} seat
   * @param {number} now
   */
  #tickPeer(seat, now) {
    const peer = this.peers[seat];
    const repeatedBefore = peer.session.stats.repeatedStepCount;
    for (const packet of this.#links[seat].receive(now)) peer.receive(packet);
    const reply = peer.tick(() => this.players[seat].readInput(peer.world));

    const depths = this.rollbackDepths[seat];
    depths.push(peer.session.stats.repeatedStepCount - repeatedBefore);
    if (depths.length > HISTORY_LENGTH) depths.shift();
    return reply;
  }

  dispose() {
    for (const peer of this.peers) peer.dispose();
    this.#level.dispose();
  }
}
