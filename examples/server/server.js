// Serves the page, runs the board, and tells every visitor where the balls are.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { init } from 'cairn-physics/2d';
import { WebSocketServer } from 'ws';
import { Board, LAYOUT } from './board.js';

const TICK = 1000 / 60; // ms
const POLICY_VIOLATION = 1008; // a WebSocket's closing code

const FILES = new Map([
  ['/', { type: 'text/html', body: readFileSync(new URL('index.html', import.meta.url)) }],
  ['/page.js', { type: 'text/javascript', body: readFileSync(new URL('page.js', import.meta.url)) }],
]);

await init();
const board = new Board();

const server = createServer((request, response) => {
  const file = FILES.get(request.url ?? '');
  if (file) response.writeHead(200, { 'Content-Type': file.type }).end(file.body);
  else response.writeHead(404).end();
});

const sockets = new WebSocketServer({ server, maxPayload: 64 });
let visitorCount = 0;

sockets.on('connection', (socket) => {
  const hue = (20 + 137 * visitorCount++) % 360;
  socket.send(JSON.stringify({ layout: LAYOUT }));
  socket.on('error', (error) => console.warn(`A visitor was dropped: ${error.message}`));
  socket.on('message', (message) => {
    const share = Number(String(message));
    if (share >= 0 && share <= 1) board.drop(share, hue);
    else socket.close(POLICY_VIOLATION, 'Send a number from 0 to 1.');
  });
});

let lastTime = performance.now();
setInterval(() => {
  const time = performance.now();
  const message = JSON.stringify({ balls: board.advance((time - lastTime) / 1000) });
  lastTime = time;
  // Each message is the whole picture, so a visitor who is behind can miss some.
  for (const socket of sockets.clients) if (socket.bufferedAmount === 0) socket.send(message);
}, TICK);

server.listen(Number(process.env.PORT ?? 8080), '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`Open http://127.0.0.1:${port}/`);
});
