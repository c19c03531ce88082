// Draws what the server says, and sends it clicks.
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const readout = /** @type {HTMLOutputElement} */ (document.querySelector('output'));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));

/** @type {{ layout?: typeof import('./board.js').LAYOUT, balls: number[][] }} */
const state = { balls: [] };

const socket = new WebSocket(location.origin.replace('http', 'ws'));
socket.onclose = () => (readout.value = 'Disconnected');
socket.onmessage = ({ data }) => {
  Object.assign(state, JSON.parse(data));
  readout.value = `${state.balls.length} ${state.balls.length === 1 ? 'ball' : 'balls'}`;
};

canvas.onpointerdown = ({ offsetX }) => {
  if (socket.readyState === WebSocket.OPEN) socket.send(String(Math.min(Math.max(offsetX / canvas.clientWidth, 0), 1)));
};

/** @type {(x: number, y: number, radius: number, color: string) => void} */
function drawDisc(x, y, radius, color) {
  context.fillStyle = color;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

function draw() {
  requestAnimationFrame(draw);
  const { layout, balls } = state;
  if (!layout) return;
  context.reset();
  context.scale(canvas.width / layout.width, canvas.width / layout.width);

  context.fillStyle = '#3d5266';
  for (const [x1, y1, x2, y2] of layout.walls) context.fillRect(x1 - 2, y1 - 2, x2 - x1 + 4, y2 - y1 + 4);
  for (const [x, y] of layout.pegs) drawDisc(x, y, layout.pegRadius, '#7f96ab');
  for (const [x, y, hue] of balls) drawDisc(x, y, layout.ballRadius, `hsl(${hue} 85% 65%)`);
}
draw();
