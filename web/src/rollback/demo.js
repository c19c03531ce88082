// What the rollback page can do, whichever control asks for it.
import { countOf, element, showText } from '../dom.js';
import { Pacer } from '../pacer.js';
import { Match, SEATS } from './match.js';
import { PeerView } from './view.js';

/** @param {import('./referee.js').Referee} referee */
function showVerdict({ latest, firstMismatch }) {
  const shown = firstMismatch ?? latest;
  element('verdict', HTMLElement).className = `card ${firstMismatch ? 'bad' : latest ? 'good' : 'running'}`;
  for (const seat of SEATS) showText(`hash-${seat}`, shown?.hashes[seat] ?? '');
  if (firstMismatch) showText('headline', `Desync at frame ${firstMismatch.frame}`);
  else
    showText('headline', latest ? `${countOf(latest.frame, 'frame')} confirmed, all equal` : 'No frame confirmed yet');
}

export class Demo {
  /** In seconds, and from 0 to 1. */
  conditions = { delay: 0, loss: 0 };
  #paused = false;
  #isStale = true;
  #pacer = new Pacer();
  #views = SEATS.map((seat) => new PeerView(seat, () => (this.#isStale = true)));
  #matchCount = 0;
  match = this.#createMatch();

  #createMatch() {
    const hooks = this.#views.map((view) => view.worldHooks);
    return new Match(this.conditions, ++this.#matchCount, hooks);
  }

  restart() {
    this.match.dispose();
    this.match = this.#createMatch();
    this.#isStale = true;
  }

  /** @param {boolean} flag */
  pause(flag = !this.#paused) {
    this.#paused = flag;
    showText('pause', flag ? 'Play' : 'Pause');
  }

  stepOnce() {
    this.pause(true);
    this.match.tick();
    this.#isStale = true;
  }

  /** @param {number} seconds since the last frame */
  runFrame(seconds) {
    if (!this.#paused && this.#pacer.advance(seconds, () => this.match.tick())) this.#isStale = true;
    if (!this.#isStale) return;
    this.#isStale = false;
    for (const view of this.#views) view.show(this.match);
    showVerdict(this.match.referee);
  }
}
