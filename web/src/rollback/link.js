// One direction of a bad network. Its clock is the match's, so a paused or slow page loses no more than a quick one.

/** @template Packet */
export class Link {
  /** @type {{ arrival: number, packet: Packet }[]} */
  #inFlight = [];
  #conditions;
  #random;

  /**
   * @param {{ delay: number, loss: number }} conditions in seconds, and from 0 to 1; read as each packet is sent
   * @param {import('../../scenes/random.js').Random} random
   */
  constructor(conditions, random) {
    this.#conditions = conditions;
    this.#random = random;
  }

  /**
   * @param {Packet} packet
   * @param {number} now s
   */
  send(packet, now) {
    const { delay, loss } = this.#conditions;
    if (this.#random.between(0, 1) >= loss) this.#inFlight.push({ arrival: now + delay, packet });
  }

  /**
   * Takes out the packets that have arrived. One overtakes another if the delay has been lowered between them.
   * @param {number} now s
   */
  receive(now) {
    const arrived = this.#inFlight.filter(({ arrival }) => arrival <= now);
    this.#inFlight = this.#inFlight.filter(({ arrival }) => arrival > now);
    return arrived.map(({ packet }) => packet);
  }
}
