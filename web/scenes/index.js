// Every scene, in the order of the golden trace. groups.js arranges them for the playground.
import { batting } from './batting.js';
import { bridge } from './bridge.js';
import { bullets } from './bullets.js';
import { car } from './car.js';
import { clockwork } from './clockwork.js';
import { concave } from './concave.js';
import { conveyors } from './conveyors.js';
import { course } from './course.js';
import { dominoes } from './dominoes.js';
import { driveCar, driveMotorcycle, driveTank, driveTruck, traffic } from './driving.js';
import { faraway } from './faraway.js';
import { floating } from './floating.js';
import { gallery } from './gallery.js';
import { hills } from './hills.js';
import { joints } from './joints.js';
import { level } from './level.js';
import { machinery } from './machinery.js';
import { mixer } from './mixer.js';
import { downpour, pile } from './pile.js';
import { platformer } from './platformer.js';
import { platforms } from './platforms.js';
import { proximity } from './proximity.js';
import { pyramid } from './pyramid.js';
import { queries } from './queries.js';
import { marchers, stairs } from './ragdolls.js';
import { rockfall } from './rockfall.js';
import { sensors } from './sensors.js';
import { shatter } from './shatter.js';
import { slicing } from './slicing.js';
import { slingshot } from './slingshot.js';
import { drape, flag, jelly, trampoline } from './soft.js';
import { syrup } from './syrup.js';
import { terrain } from './terrain.js';
import { towers } from './towers.js';
import { tray } from './tray.js';
import { tumble } from './tumble.js';
import { wrecking } from './wrecking.js';

export const SCENES = [
  towers,
  joints,
  clockwork,
  bridge,
  wrecking,
  shatter,
  driveCar,
  driveTruck,
  driveTank,
  driveMotorcycle,
  traffic,
  car,
  course,
  terrain,
  level,
  concave,
  bullets,
  conveyors,
  floating,
  slicing,
  platforms,
  sensors,
  queries,
  proximity,
  batting,
  stairs,
  marchers,
  flag,
  drape,
  trampoline,
  jelly,
  pyramid,
  slingshot,
  platformer,
  hills,
  mixer,
  downpour,
  pile,
  rockfall,
  dominoes,
  machinery,
  gallery,
  tray,
  faraway,
  syrup,
  tumble,
];
