import { FACES, type WorkPile } from '@nertz/domain';
import type { ReactNode } from 'react';
import { CardFace } from '../../cards/card-face.js';
import { cardName } from '../../cards/card-names.js';
import { Dialog } from '../../shell/dialog.js';
import type { Placing } from '../../table/targets.js';

interface Props {
  readonly choices: readonly Placing[];
  readonly work: readonly WorkPile[];
  readonly onChoose: (command: Placing) => void;
  readonly onClose: () => void;
}

function destination(command: Placing, work: Props['work']): string {
  if (command.type === 'play') return 'To a foundation';
  const base = work[command.pile]?.at(command.under ? 0 : -1);
  const where = base === undefined ? 'the space' : `${command.under ? 'under' : 'on'} the ${cardName(base)}`;
  return `Work pile ${command.pile + 1}: ${where}`;
}

export function JokerDialog({ choices, work, onChoose, onClose }: Props): ReactNode {
  const destinations = [...new Set(choices.map((command) => destination(command, work)))];
  return (
    <Dialog title="Play the joker as" wide firm onClose={onClose}>
      <div className="destinations">
        {destinations.map((title) => (
          <fieldset key={title} className="declarations">
            <legend>{title}</legend>
            {FACES.map((face) => {
              const command = choices.find(
                (choice) => choice.as === face && destination(choice, work) === title,
              );
              return (
                command && (
                  <button key={face} type="button" className="loose-card" onClick={() => onChoose(command)}>
                    <CardFace card={face} cut="small" />
                    <span className="unseen">{cardName(face)}</span>
                  </button>
                )
              );
            })}
          </fieldset>
        ))}
      </div>
    </Dialog>
  );
}
