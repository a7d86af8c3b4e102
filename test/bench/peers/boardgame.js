// The same workload on boardgame.io: four Nertz layouts, a move that turns the stock, and face-down cards kept secret.
import { requireFrom } from './install.js';

const require = requireFrom('boardgame');
const { ActivePlayers } = require('boardgame.io/core');
const { Server } = require('boardgame.io/server');
const { PostgresStore } = require('bgio-postgres');

const DECK = ['C', 'D', 'H', 'S'].flatMap((suit) => 'A23456789TJQK'.split('').map((rank) => rank + suit));
const covered = (pile) => ({ count: pile.length, top: pile.at(-1) ?? null });

const game = {
  name: 'nertz',
  disableUndo: true,
  setup: ({ ctx, random }) => ({
    foundations: [],
    seats: ctx.playOrder.map(() => {
      const deck = random.Shuffle(DECK);
      return {
        nertz: deck.splice(0, 13),
        work: deck.splice(0, 4).map((card) => [card]),
        stock: deck,
        waste: [],
      };
    }),
  }),
  playerView: ({ G }) => ({
    foundations: G.foundations,
    seats: G.seats.map(({ nertz, work, stock, waste }) => ({
      nertz: covered(nertz),
      work,
      stock: { count: stock.length },
      waste: covered(waste),
    })),
  }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    turn: {
      client: false,
      ignoreStaleStateID: true,
      move({ G, playerID }) {
        const seat = G.seats[playerID];
        if (seat.stock.length === 0) seat.stock = seat.waste.splice(0).reverse();
        else seat.waste.push(...seat.stock.splice(-3).reverse());
      },
    },
  },
};

const { DATABASE_URL } = process.env;
const db = DATABASE_URL ? new PostgresStore(DATABASE_URL, { logging: false }) : undefined;
const { appServer } = await Server({ games: [game], origins: [], db }).run({
  port: { port: 0, host: '127.0.0.1' },
});
console.log(`running at http://127.0.0.1:${appServer.address().port}`);
