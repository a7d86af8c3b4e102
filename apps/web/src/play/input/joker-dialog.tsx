import { FACES } from '@nertz/domain';
import type { ReactNode } from 'react';
import { CardFace } from '../../cards/card-face.js';
import { cardName } from '../../cards/card-names.js';
import { Dialog } from '../../shell/dialog.js';
import type { Placing } from '../../table/targets.js';

interface Props {
  readonly choices: readonly Placing[];
  readonly onChoose: (command: Placing) => void;
  readonly onClose: () => void;
}

const GROUPS = [
  ['play', 'To a foundation'],
  ['move', 'To a work pile'],
] as const;

export function JokerDialog({ choices, onChoose, onClose }: Props): ReactNode {
  return (
    <Dialog title="Play the joker as" wide firm onClose={onClose}>
      <div className="stack">
        {GROUPS.map(([type, title]) => {
          const offered = FACES.flatMap((face) => {
            const command = choices.find((choice) => choice.type === type && choice.as === face);
            return command === undefined ? [] : [{ face, command }];
          });
          if (offered.length === 0) return null;
          return (
            <fieldset key={type} className="declarations">
              <legend>{title}</legend>
              {offered.map(({ face, command }) => (
                <button
                  key={face}
                  type="button"
                  className="loose-card"
                  aria-label={cardName(face)}
                  onClick={() => onChoose(command)}
                >
                  <CardFace card={face} cut="small" />
                </button>
              ))}
            </fieldset>
          );
        })}
      </div>
    </Dialog>
  );
}
