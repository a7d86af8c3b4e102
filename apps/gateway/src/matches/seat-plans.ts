import {
  type Account,
  type PlacePlan,
  type PlayerView,
  refuse,
  type SeatPlan,
  type View,
} from '@nertz/domain';
import type { PlaceRequest, seatRequestSchema } from '@nertz/protocol';
import { PlayerStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { Refused } from '../http/refused.js';

export type ParsedSeat = z.output<typeof seatRequestSchema>;

/** Looks up the players that a request's seats name. */
@Injectable()
export class SeatPlans {
  constructor(private readonly players: PlayerStore) {}

  async all(seats: readonly ParsedSeat[], caller: Account): Promise<SeatPlan[]> {
    const plans: SeatPlan[] = [];
    for (const [index, seat] of seats.entries()) plans.push(await this.one(seat, caller, `seats.${index}.`));
    return plans;
  }

  /** @param path Where the seat is in the request, for a refusal to name. */
  async one(seat: ParsedSeat, caller: Account, path = ''): Promise<SeatPlan> {
    const places = [await this.place(seat, caller, path)];
    if (seat.partner !== undefined) places.push(await this.place(seat.partner, caller, `${path}partner.`));
    return { places, nertzPileSize: seat.nertzPileSize };
  }

  private async place(request: PlaceRequest, caller: Account, path: string): Promise<PlacePlan> {
    if (request.kind === 'me') return { kind: 'player', account: caller };
    if (request.kind !== 'player') return request;
    const account = await this.players.find(request.playerId);
    if (account !== null) return { kind: 'player', account };
    const field = `${path}playerId`;
    throw new Refused(refuse('invalid', `${field}: There is no such player.`, { field }));
  }
}

function placeAgain({ id, name, kind, bot, paceMs, resigned }: PlayerView, askerId: string): PlacePlan {
  if (bot !== null) return { kind: 'bot', level: bot, paceMs: paceMs ?? undefined };
  if (id === null || name === null || kind === 'open' || (resigned && id !== askerId))
    return { kind: 'open' };
  return { kind: 'player', account: { id, name, kind } };
}

/** The same table again, with an open place for each player who resigned, but for the one who asks. */
export const seatsAgain = (view: View, askerId: string): SeatPlan[] =>
  view.seats.map(({ players, nertzPileSize }) => ({
    places: players.map((player) => placeAgain(player, askerId)),
    nertzPileSize,
  }));
