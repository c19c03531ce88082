// The deterministic maths, against JavaScript's own.
import { test } from 'node:test';
import { acos, atan2, cos, init, quatFromAxisAngle, quatMultiply, rotateVector, sin } from 'cairn-physics';
import { assertNear, assertRefused, createRandom } from './support.js';

await init();

test('trigonometry agrees with Math to single precision', () => {
  const random = createRandom(3);
  for (let i = 0; i < 1000; i++) {
    const [angle, y, x] = [random(-100, 100), random(-1, 1), random(-1, 1)].map(Math.fround);
    const expected = [Math.sin(angle), Math.cos(angle), Math.atan2(y, x), Math.acos(x)];
    assertNear([sin(angle), cos(angle), atan2(y, x), acos(x)], expected, 5e-7);
  }
});

test('rotations are right-handed, and the second factor acts first', () => {
  const aboutZ = quatFromAxisAngle([0, 0, 5], Math.PI / 2);
  const aboutX = quatFromAxisAngle([1, 0, 0], Math.PI / 2);
  assertNear(aboutZ, [0, 0, Math.SQRT1_2, Math.SQRT1_2]);
  assertNear(rotateVector(aboutZ, [1, 0, 0]), [0, 1, 0]);
  assertNear(rotateVector(quatMultiply(aboutX, aboutZ), [1, 0, 0]), [0, 0, 1]);
  assertRefused(() => quatFromAxisAngle([0, 0, 0], 1), 'invalid-argument', /^quatFromAxisAngle: axis /);
});
