// One peer's half of the page: the world as it believes it to be, and its figures.
import { DebugRenderer } from 'cairn-physics/three';
import { Mesh, MeshBasicMaterial, TorusGeometry } from 'three';
import { CRATE_ID, findBall } from '../../../examples/netcode/game.js';
import { BRIGHT_COLORS, FLOOR_COLOR, STONE_COLORS } from '../../scenes/parts.js';
import { drawBars } from '../chart.js';
import { countOf, element, showText } from '../dom.js';
import { Stage } from '../stage.js';
import { HISTORY_LENGTH } from './match.js';

const SEAT_COLORS = [BRIGHT_COLORS[0], BRIGHT_COLORS[4]];
const LIGHT_SQUARE_COLOR = 0x525f7b;
const SQUARE_WIDTH = 2; // m
const SMALLEST_CHART_RANGE = 12; // frames
const VIEW = { eye: [0, 11.5, 13], target: [0, 0, 0.3], radius: 17 };

/**
 * The game has no colours of its own.
 * @param {import('cairn-physics').Body} body
 */
function colorOf(body) {
  if (body.getUserId() === CRATE_ID) return STONE_COLORS[body.id % STONE_COLORS.length];
  return SEAT_COLORS[Number(body.getUserId()) - 1];
}

/**
 * The triangles on a chessboard's squares of one shade, without which the shape of the ground cannot be seen.
 * @param {Extract<import('cairn-physics').DebugGeometry, { type: 'mesh' | 'heightField' }>} ground
 * @param {number} shade 0 or 1
 */
function squaresOf(ground, shade) {
  const { vertices, indices, hash } = ground;
  /** @type {(corner: number, axis: number) => number} */
  const squareOf = (corner, axis) => {
    const first = corner - (corner % 3);
    const sum = indices.subarray(first, first + 3).reduce((total, vertex) => total + vertices[3 * vertex + axis], 0);
    return Math.floor(sum / 3 / SQUARE_WIDTH);
  };
  const kept = indices.filter((_, corner) => (squareOf(corner, 0) + squareOf(corner, 2)) % 2 === shade);
  return { ...ground, indices: kept, hash: `${hash} ${shade}` };
}

/** @param {number} color */
function createHalo(color) {
  return new Mesh(new TorusGeometry(0.85, 0.05, 8, 40).rotateX(Math.PI / 2), new MeshBasicMaterial({ color }));
}

export class PeerView {
  #seat;
  #stage;
  #painter;
  /** Where the other player's ball is on its own peer. The gap to the ball is the error of the prediction. */
  #halo;

  /**
   * @param {number} seat
   * @param {() => void} onChange called when the view must be drawn again
   */
  constructor(seat, onChange) {
    this.#seat = seat;
    this.#stage = new Stage(element(`view-${seat}`, HTMLCanvasElement), onChange);
    this.#stage.frame(VIEW);
    this.#painter = new DebugRenderer(this.#stage.scene);
    this.#halo = createHalo(SEAT_COLORS[1 - seat]);
    this.#stage.scene.add(this.#halo);
  }

  /** @returns {import('cairn-physics').WorldOptions} */
  get worldHooks() {
    const hooks = this.#painter.worldHooks;
    return {
      ...hooks,
      createDebugShape(shape, geometry) {
        /** @type {(part: typeof geometry, color: number) => object[]} */
        const paint = (part, color) =>
          hooks.createDebugShape?.(shape, part).pieces.map((/** @type {{}} */ piece) => ({ ...piece, color }));
        if (geometry.type !== 'heightField') return { shape, pieces: paint(geometry, colorOf(shape.getBody())) };
        const colors = [FLOOR_COLOR, LIGHT_SQUARE_COLOR];
        return { shape, pieces: colors.flatMap((color, shade) => paint(squaresOf(geometry, shade), color)) };
      },
    };
  }

  /** @param {import('./match.js').Match} match */
  show(match) {
    const otherSeat = 1 - this.#seat;
    const otherBall = findBall(match.peers[otherSeat].world, otherSeat);
    this.#halo.visible = otherBall !== undefined;
    if (otherBall) this.#halo.position.copy(otherBall.getPosition());
    this.#painter.paint(match.peers[this.#seat].world, {});
    this.#stage.render();
    this.#showFigures(match);
  }

  /** @param {import('./match.js').Match} match */
  #showFigures({ peers, players, rollbackDepths }) {
    const seat = this.#seat;
    const { session, isWaiting } = peers[seat];
    showText(`driver-${seat}`, isWaiting ? 'Waiting for the other peer' : players[seat].isBot ? 'Bot' : 'You');
    showText(`frame-${seat}`, `${session.getFrame()}`);
    showText(`predicted-${seat}`, countOf(session.getFrame() - session.getConfirmedFrame(), 'frame'));
    showText(`rollbacks-${seat}`, `${session.stats.rollbackCount}`);
    showText(`repeated-${seat}`, `${session.stats.repeatedStepCount}`);
    const scale = { barCount: HISTORY_LENGTH, range: Math.max(SMALLEST_CHART_RANGE, ...rollbackDepths[seat]) };
    drawBars(element(`chart-${seat}`, HTMLCanvasElement), rollbackDepths[seat], scale);
  }
}
