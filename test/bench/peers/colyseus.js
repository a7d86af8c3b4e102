// The same workload on Colyseus, with its defaults: a room of four seats, whose state is patched for each turn of a stock.
import { createServer } from 'node:http';
import { freePort } from '../../free-port.js';
import { requireFrom } from './install.js';

const require = requireFrom('colyseus');
const { Room, Server } = require('@colyseus/core');
const { schema, t } = require('@colyseus/schema');
const { WebSocketTransport } = require('@colyseus/ws-transport');

const STOCK = ['C', 'D', 'H', 'S']
  .flatMap((suit) => 'A23456789TJQK'.split('').map((rank) => rank + suit))
  .slice(0, 35);
const Seat = schema({ turns: t.uint32(), stock: t.uint8(), waste: t.uint8(), top: t.string() }, 'Seat');
const Table = schema({ seats: t.map(Seat) }, 'Table');

class NertzRoom extends Room {
  maxClients = 4;

  onCreate() {
    this.state = new Table();
    this.onMessage('turn', ({ sessionId }) => {
      const seat = this.state.seats.get(sessionId);
      seat.waste = seat.stock === 0 ? 0 : Math.min(STOCK.length, seat.waste + 3);
      seat.stock = STOCK.length - seat.waste;
      seat.top = STOCK[seat.waste - 1] ?? '';
      seat.turns++;
    });
  }

  onJoin({ sessionId }) {
    this.state.seats.set(sessionId, new Seat({ turns: 0, stock: STOCK.length, waste: 0, top: '' }));
  }
}

const server = new Server({ transport: new WebSocketTransport({ server: createServer() }), greet: false });
server.define('nertz', NertzRoom);
const port = await freePort();
await server.listen(port, '127.0.0.1');
console.log(`running at http://127.0.0.1:${port}`);
