import { type ReactNode, useId } from 'react';

type Options<Value> = readonly (readonly [value: Value, label: string])[];

interface ChoiceProps<Value> {
  readonly label: string;
  readonly value: Value;
  readonly options: Options<Value>;
  readonly onChange: (value: Value) => void;
}

/** One of a few options, all in sight. */
export function Choice<const Value>({ label, value, options, onChange }: ChoiceProps<Value>): ReactNode {
  const name = useId();
  return (
    <fieldset className="choice">
      <legend>{label}</legend>
      <div>
        {options.map(([option, text]) => (
          <label key={text}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** One of many options. A value that is none of them, as the API may set, is shown as it is. */
export function Select<Value>({ label, value, options, onChange }: ChoiceProps<Value>): ReactNode {
  const id = useId();
  const chosen = options.findIndex(([option]) => option === value);
  return (
    <div className="setting">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={chosen}
        onChange={({ target }) => {
          const option = options[Number(target.value)];
          if (option !== undefined) onChange(option[0]);
        }}
      >
        {chosen === -1 && <option value={-1}>{String(value)}</option>}
        {options.map(([, text], index) => (
          <option key={text} value={index}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

interface ToggleProps {
  readonly label: string;
  readonly note?: string;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Toggle({ label, note, checked, onChange }: ToggleProps): ReactNode {
  return (
    <label className="setting">
      <span>
        {label}
        {note !== undefined && <small>{note}</small>}
      </span>
      <input
        type="checkbox"
        className="toggle"
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
      />
    </label>
  );
}
