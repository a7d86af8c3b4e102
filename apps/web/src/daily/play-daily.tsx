import type { Daily } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { Failure } from '../shell/failure.js';
import { asPlayer, client } from '../shell/identity.js';
import { goToPlay } from '../shell/paths.js';
import { useAction } from '../shell/use-action.js';

export const mayPlay = ({ closed, mine }: Daily): boolean =>
  !closed && (mine === null || mine.status === 'unfinished');

export function PlayDaily({ begun }: { readonly begun: boolean }): ReactNode {
  const action = useAction();
  const play = async (): Promise<void> => goToPlay((await asPlayer(() => client.attemptDaily())).id);
  return (
    <>
      <button
        type="button"
        className="button primary"
        disabled={action.busy}
        onClick={() => action.run(play)}
      >
        {begun ? 'Carry on' : 'Play today’s deal'}
      </button>
      <Failure of={action} />
    </>
  );
}
