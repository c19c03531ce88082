// Every scene, in the order of the playground's picker.
import { dominoes } from './dominoes.js';
import { faraway } from './faraway.js';
import { gallery } from './gallery.js';
import { machinery } from './machinery.js';
import { mixer } from './mixer.js';
import { downpour, pile } from './pile.js';
import { pyramid } from './pyramid.js';
import { rockfall } from './rockfall.js';
import { towers } from './towers.js';
import { tray } from './tray.js';
import { tumble } from './tumble.js';

export const SCENES = [
  towers,
  pyramid,
  mixer,
  downpour,
  pile,
  rockfall,
  dominoes,
  machinery,
  gallery,
  tray,
  faraway,
  tumble,
];
