import { describe, expect, it } from '@jest/globals';
import { given, givenLobby, HOST } from '../../../../test/domain/scene.js';
import { resultsOf } from '../results.js';

const expels = (playerId: string, erased = false) => ({
  notice: { type: 'expel', playerId, erased } as const,
});
const hosts = (type: 'start' | 'pause') => ({
  notice: { type: 'host', by: HOST, control: { type } } as const,
});

describe('an account that is gone', () => {
  it('resigns once, and loses its name first if it was erased', () => {
    given({ players: 'p0 p1 p2' })
      .when(expels('p1', true))
      .expect({ type: 'PlayerRenamed', name: 'Former player' }, 'PlayerResigned', 'StandInStarted')
      .when(expels('p1', true))
      .expect();
  });

  it('gives back a place that was only reserved', () => {
    givenLobby('p0 p1').when(expels('p1')).expect('PlaceDeclined', 'SeatsChanged');
  });

  it('stays a no-show if it never came, so that nobody gains by beating it', () => {
    const sits = { notice: { type: 'sit', account: { id: 'p1', name: 'p1', kind: 'human' } } as const };
    const arrives = { notice: { type: 'arrive', playerId: 'p0' } as const };
    const { state } = givenLobby('p0 p1').when(arrives, sits, hosts('start'), expels('p1'), {
      notice: { type: 'stop' },
    });
    expect(state.view.endReason).toBe('operator');
    expect(resultsOf(state)[1]).toMatchObject({ playerId: 'p1', outcome: 'no_show' });
  });

  it('closes its lobby, and ends its pause, as host', () => {
    givenLobby('p0 p1', { title: 'Mine' })
      .when(expels(HOST, true))
      .expectView({ status: 'finished', title: null });
    given({ players: 'p0 p1 p2' }).when(hosts('pause'), expels(HOST)).expectView({ status: 'playing' });
  });
});
