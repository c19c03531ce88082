// The toys are React state. Adding one makes its body, and one that falls off the table is removed with its body.
import { Canvas } from '@react-three/fiber';
import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Physics, RigidBody } from './physics.jsx';

const HANDFUL = 24;
const COLORS = ['#f2695c', '#f5a04c', '#f4d06f', '#62c9a5', '#4fa8dc'];
const KINDS = /** @type {const} */ ([
  { collider: 'box', geometry: <boxGeometry args={[0.8, 0.8, 0.8]} /> },
  { collider: 'sphere', geometry: <sphereGeometry args={[0.45]} /> },
  { collider: 'hull', geometry: <dodecahedronGeometry args={[0.55]} /> },
  { collider: 'capsule', geometry: <capsuleGeometry args={[0.3, 0.6, 6, 16]} /> },
]);

let nextId = 0;
const takeHandful = () => Array.from({ length: HANDFUL }, () => nextId++);

/** @param {{ id: number }} props */
function Toy({ id }) {
  const { collider, geometry } = KINDS[id % KINDS.length];
  const place = id % HANDFUL;
  const radius = 0.7 * Math.sqrt(place + 1);
  const angle = 2.4 * id; // a sunflower's spiral
  return (
    <RigidBody
      type="dynamic"
      collider={collider}
      position={[radius * Math.cos(angle), 3 + place / 6, radius * Math.sin(angle)]}
      shape={{ restitution: 0.3, enableSensorEvents: true }}
      userData={id}
    >
      <mesh castShadow receiveShadow>
        {geometry}
        <meshStandardMaterial color={COLORS[id % COLORS.length]} roughness={0.5} />
      </mesh>
    </RigidBody>
  );
}

/** @param {{ onFall: (id: unknown) => void }} props */
function Table({ onFall }) {
  return (
    <>
      <RigidBody collider="hull" position={[0, -0.25, 0]}>
        <mesh receiveShadow>
          <cylinderGeometry args={[5, 4.8, 0.5, 60]} />
          <meshStandardMaterial color="#fffaf4" />
        </mesh>
      </RigidBody>
      <RigidBody type="kinematic" collider="box" position={[0, 0.35, 0]} angularVelocity={[0, 0.8, 0]}>
        <mesh castShadow>
          <boxGeometry args={[9, 0.6, 0.25]} />
          <meshStandardMaterial color="#6b4a5c" />
        </mesh>
      </RigidBody>
      <RigidBody
        collider="box"
        position={[0, -20, 0]}
        shape={{ isSensor: true, enableSensorEvents: true }}
        onEnter={(toy) => onFall(toy.userData)}
      >
        <mesh visible={false}>
          <boxGeometry args={[200, 10, 200]} />
        </mesh>
      </RigidBody>
    </>
  );
}

function App() {
  const [toys, setToys] = useState(takeHandful);
  return (
    <>
      <Canvas flat shadows="percentage" camera={{ position: [0, 9, 13], fov: 38 }}>
        <hemisphereLight args={['white', '#b08d80', 1.7]} />
        <directionalLight castShadow position={[-5, 12, 6]} intensity={1.6} shadow-mapSize={[1024, 1024]} />
        <Physics>
          <Table onFall={(fallen) => setToys((ids) => ids.filter((id) => id !== fallen))} />
          {toys.map((id) => (
            <Toy key={id} id={id} />
          ))}
        </Physics>
      </Canvas>
      <header>
        <output>{toys.length} toys</output>
        <button onClick={() => setToys([...toys, ...takeHandful()])}>Drop more</button>
      </header>
    </>
  );
}

createRoot(/** @type {HTMLElement} */ (document.querySelector('main'))).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
