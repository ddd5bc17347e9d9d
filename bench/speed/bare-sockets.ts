// The baseline for subscriptions: it hands each frame from Redis to its sockets, with no GraphQL,
// no sign-in and no check for gaps. A frame is turned into JSON once, however many sockets get it.
import { createServer } from 'node:http';
import { Redis } from 'ioredis';
import { type WebSocket, WebSocketServer } from 'ws';
import type { LiveMessage } from '../../orchestrator/runtime/live/live-turn.ts';
import { TOPICS } from '../../orchestrator/runtime/live/topics.ts';
import { listen } from '../../server/http/listen.ts';

interface Request {
  type: 'connection_init' | 'subscribe';
  payload: { variables: { id: string } };
}

const [redisUrl = ''] = process.argv.slice(2);
const redis = new Redis(redisUrl);
const listeners = new Map<string, WebSocket[]>();

redis.on('message', (topic, message) => {
  const { seat: seatId, ...frame } = (JSON.parse(message) as LiveMessage).frame;
  const text = JSON.stringify({
    id: '1',
    type: 'next',
    payload: { data: { tokens: { seatId, ...frame } } },
  });
  for (const socket of listeners.get(topic) ?? []) socket.send(text);
});

const server = createServer();
new WebSocketServer({ server }).on('connection', (socket) => {
  socket.on('message', (data: Buffer) => {
    const { type, payload } = JSON.parse(data.toString()) as Request;
    if (type === 'connection_init') return socket.send('{"type":"connection_ack"}');
    const topic = TOPICS.live(payload.variables.id);
    listeners.set(topic, [...(listeners.get(topic) ?? []), socket]);
    void redis.subscribe(topic);
  });
});
console.log(await listen(server, {}));
