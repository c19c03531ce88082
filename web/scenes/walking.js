// Walking a character by the visitor's input.

const RUN_SPEED = 4.5;
const CROUCH_SPEED = 2.5;
const JUMP_SPEED = 5;
const STANDING_HEIGHT = 1.8;
const CROUCHING_HEIGHT = 1;

export const WALKING_CONTROLS = {
  keys: 'W A S D or the arrows walk, Space jumps, and Shift crouches.',
  buttons: { shift: 'Crouch', space: 'Jump' },
};

/**
 * @param {import('cairn-physics').Character} runner
 * @param {import('./scene.js').Input} input
 */
export function steer(runner, { forward, right, space, shift, facing }) {
  runner.setHeight(shift ? CROUCHING_HEIGHT : STANDING_HEIGHT);
  const speed = runner.getHeight() < runner.getTargetHeight() || shift ? CROUCH_SPEED : RUN_SPEED;
  const scale = speed / Math.max(1, Math.sqrt(forward * forward + right * right));
  runner.move([scale * (forward * facing.x - right * facing.z), 0, scale * (forward * facing.z + right * facing.x)]);
  if (space) runner.jump(JUMP_SPEED);
}
