/** Its default is the number of this machine's cores. */
const VARYING_DEFAULTS = ['--threads'];

/** The entries under one heading of a help text, as a term and its description. */
function section(help, heading) {
  const [, text = ''] = new RegExp(`^${heading}.*:\\n((?: .*\\n?)+)`, 'm').exec(help) ?? [];
  return text
    .replaceAll(/\n {3,}/g, ' ')
    .split('\n')
    .filter((line) => line !== '')
    .map((line) => line.trim().split(/ {2,}/));
}

/** `<name>`, `[name]` or `<name...>`. The name itself is free to change. */
const operandsIn = (usage) =>
  [...usage.matchAll(/([<[])(?!options]|command])[\w=-]+(\.\.\.)?[>\]]/g)].map(([, bracket, dots]) => ({
    required: bracket === '<',
    many: dots !== undefined,
  }));

function flagsIn([term, description]) {
  const names = term.match(/(?<=^|\s)-[\w-]+/g);
  const choices = /choices: ((?:"[^"]*"(?:, (?="))?)+)/.exec(description)?.[1];
  const preset = /default: ("[^"]*"|[\d.]+)[,)]/.exec(description)?.[1];
  const flag = {
    takesValue: operandsIn(term).length > 0,
    choices: choices && JSON.parse(`[${choices}]`),
    default: preset && !VARYING_DEFAULTS.includes(names.at(-1)) ? JSON.parse(preset) : undefined,
    setting: /env: (\w+)/.exec(description)?.[1],
  };
  return names.map((name) => [name, flag]);
}

export const parseHelp = (help) => ({
  operands: operandsIn(help.split('\n')[0]),
  flags: Object.fromEntries(section(help, 'Options').flatMap(flagsIn)),
  settings: section(help, 'Settings').map(([name]) => name),
});

/** The settings whose nonsense `nertz` refuses by name, which shows that it reads them. */
async function checkedSettings(checkout, names) {
  const nonsense = Object.fromEntries(names.map((name) => [name, '?']));
  const { stderr } = await checkout.run(['migrate'], nonsense).catch((failure) => failure);
  return names.filter((name) => new RegExp(`\\b${name}\\b`).test(stderr));
}

/** Every command with its operands, flags and settings, as `--help` gives them. */
export async function describeCommands(checkout) {
  const commands = {};
  async function visit(words) {
    const { stdout } = await checkout.run([...words, '--help']);
    commands[['nertz', ...words].join(' ')] = parseHelp(stdout);
    const names = section(stdout, 'Commands').map(([term]) => term.split(/[ |]/)[0]);
    for (const name of names) if (name !== 'help') await visit([...words, name]);
  }
  await visit([]);
  return { commands, checkedSettings: await checkedSettings(checkout, commands['nertz serve'].settings) };
}

function* flagLosses(was, now, at) {
  if (now === undefined) return yield `${at} is gone`;
  for (const key of ['takesValue', 'default', 'setting']) {
    if (was[key] !== undefined && was[key] !== now[key])
      yield `${at}: ${key} was ${was[key]}, and is ${now[key]}`;
  }
  if (now.choices === undefined) return;
  if (was.choices === undefined) yield `${at} takes only ${now.choices.join(', ')}`;
  for (const choice of was.choices ?? []) if (!now.choices.includes(choice)) yield `${at} ${choice} is gone`;
}

function* operandLosses(was, now, at) {
  for (let index = 0; index < Math.max(was.length, now.length); index++) {
    const operand = `${at}: operand ${index + 1}`;
    if (now[index] === undefined) yield `${operand} is gone`;
    else if (now[index].required && !was[index]?.required) yield `${operand} is now required`;
    else if (was[index]?.many && !now[index].many) yield `${operand} takes only one value`;
  }
}

/** What a script written for the old commands would miss in the new. */
export function* commandLosses(old, current) {
  for (const [name, was] of Object.entries(old.commands)) {
    const now = current.commands[name];
    if (now === undefined) {
      yield `${name} is gone`;
      continue;
    }
    yield* operandLosses(was.operands, now.operands, name);
    for (const flag in was.flags) yield* flagLosses(was.flags[flag], now.flags[flag], `${name} ${flag}`);
    for (const setting of was.settings)
      if (!now.settings.includes(setting)) yield `${name}: ${setting} is gone`;
  }
  for (const setting of old.checkedSettings) {
    if (!current.checkedSettings.includes(setting)) yield `${setting} is no longer read`;
  }
}
