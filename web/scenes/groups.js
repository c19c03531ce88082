// The playground's list: every scene's name under a heading, with a line on it.

/** @type {Record<string, Record<string, string>>} */
export const GROUPS = {
  Destruction: {
    towers: '2,000 bricks under fire',
    shatter: 'Fracture, finest at the impact',
    wrecking: 'Twenty tonnes on a light chain',
    bridge: 'Joints that break under load',
    slicing: 'Hulls and meshes cut by a plane',
  },
  Characters: {
    course: 'Walk, jump, crouch and push',
    stairs: 'Limp figures take a fall',
    marchers: 'Motors that follow an animation',
  },
  Vehicles: {
    'drive-car': 'Gears, tyres and ice',
    'drive-truck': 'Eight tonnes on three axles',
    'drive-tank': 'Tracks that turn on the spot',
    'drive-motorcycle': 'It leans into its turns',
    traffic: 'Each preset on loose ground',
    car: 'Wheel joints and a trailer',
  },
  'Joints and machines': {
    joints: 'All eleven kinds',
    clockwork: 'Gears, a rack and a piston',
    machinery: 'Kinematic bodies and locks',
    conveyors: 'Belts and named materials',
  },
  'Cloth and water': {
    flag: 'Cloth in a gusting wind',
    drape: 'Cloth on shapes, and on itself',
    trampoline: 'A sheet that pushes back',
    jelly: 'Soft bodies and a rope',
    floating: 'Buoyancy, drag and a sail',
  },
  Shapes: {
    terrain: 'Height fields with no seams',
    level: 'Meshes and compounds',
    concave: 'Meshes decomposed into hulls',
    rockfall: 'Hulls from raw points',
    tumble: 'The basic shapes, spinning',
  },
  'Fast things': {
    bullets: 'No tunnelling at 300 m/s',
    gallery: 'Rays, bullets and bounces',
    batting: 'A thin bat that never misses',
  },
  'Queries and events': {
    queries: 'Rays, casts and overlaps',
    proximity: 'Distances with no world',
    sensors: 'Gates and a tripwire',
    platforms: 'Contacts that callbacks decide',
  },
  '2D': {
    slingshot: 'Knock down the fort',
    platformer: 'A game measured in pixels',
    hills: 'Over hills and a bridge',
  },
  'Stress tests': {
    pyramid: '2,870 cubes in one stack',
    mixer: '3,200 bodies that never rest',
    downpour: '5,000 bodies in one pen',
    pile: 'One hash on any worker count',
    dominoes: 'Sleeping and waking',
    tray: '100 bodies on one body',
    faraway: '50,000 km from the origin',
    syrup: 'Speeds that fade to nothing',
  },
};
