// Cairn as two components.
import { useFrame } from '@react-three/fiber';
import { init, World } from 'cairn-physics';
import { createBodyFromObject, SceneSync } from 'cairn-physics/three';
import { createContext, use, useEffect, useEffectEvent, useRef, useState } from 'react';

/** @import { Body } from 'cairn-physics' */
/** @import { ObjectBodyOptions } from 'cairn-physics/three' */
/** @import { ReactNode } from 'react' */
/** @import { Group } from 'three' */
/** @typedef {{ world: World, sync: SceneSync }} Simulation */

const started = init();
const SimulationContext = createContext(/** @type {Simulation | null} */ (null));

/**
 * Owns a world, and advances it before each frame. Suspends until the engine has loaded.
 * @param {{ children: ReactNode }} props
 */
export function Physics({ children }) {
  use(started);
  const [simulation, setSimulation] = useState(/** @type {Simulation | null} */ (null));

  useEffect(() => {
    const world = new World();
    setSimulation({ world, sync: new SceneSync(world) });
    return () => world.destroy();
  }, []);

  useFrame((_, seconds) => simulation?.world.isValid() && simulation.sync.advance(seconds));
  return <SimulationContext value={simulation}>{children}</SimulationContext>;
}

/**
 * Gives the meshes inside it one body. Its other props are the body's options, which are read when it mounts.
 * @param {ObjectBodyOptions & {
 *   position?: [number, number, number],
 *   onEnter?: (visitor: Body) => void,
 *   children: ReactNode,
 * }} props `onEnter` is for a sensor.
 */
export function RigidBody({ position, onEnter, children, ...options }) {
  const simulation = use(SimulationContext);
  const group = useRef(/** @type {Group | null} */ (null));
  const [initial] = useState({ position, options });
  const enter = useEffectEvent((/** @type {Body} */ visitor) => onEnter?.(visitor));

  useEffect(() => {
    const object = group.current;
    if (!object || !simulation?.world.isValid()) return;
    const body = createBodyFromObject(simulation.world, object, initial.options);
    if (initial.options.shape?.isSensor) body.on('sensorBegin', ({ visitorBody }) => enter(visitorBody));
    simulation.sync.add(body, object);
    return () => {
      simulation.sync.remove(object);
      if (body.isValid()) body.destroy();
    };
  }, [simulation, initial]);

  return (
    <group ref={group} position={initial.position}>
      {children}
    </group>
  );
}
