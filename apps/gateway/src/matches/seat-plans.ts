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
    const account = await this.players.findAccount(request.playerId);
    if (account?.standing === 'active') return { kind: 'player', account };
    const field = `${path}playerId`;
    const cause = account === null ? 'There is no such player.' : 'That player no longer plays here.';
    throw new Refused(refuse('invalid', `${field}: ${cause}`, { field }));
  }

  /** The same table again. Whoever is banned or erased leaves an open place, as does whoever resigned, but for the one who asks. */
  again(view: View, askerId: string): Promise<SeatPlan[]> {
    return Promise.all(
      view.seats.map(async ({ players, nertzPileSize }) => ({
        places: await Promise.all(players.map((player) => this.placeAgain(player, askerId))),
        nertzPileSize,
      })),
    );
  }

  async isActive(playerId: string): Promise<boolean> {
    return (await this.players.standingOf(playerId)) === 'active';
  }

  private async placeAgain({ id, bot, paceMs, resigned }: PlayerView, askerId: string): Promise<PlacePlan> {
    if (bot !== null) return { kind: 'bot', level: bot, paceMs: paceMs ?? undefined };
    const account = id === null || (resigned && id !== askerId) ? null : await this.players.findAccount(id);
    return account?.standing === 'active' ? { kind: 'player', account } : { kind: 'open' };
  }
}
