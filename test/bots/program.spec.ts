import { afterEach, beforeEach, describe, expect, it, jest } from '@jest/globals';
import { Program } from '../../apps/cli/src/program/program.js';
import { Nertz, runNertz } from '../e2e/process.js';
import { eventually } from '../e2e/server.js';
import { isRunning, LINGER, pidsIn, program, PYTHON_EXAMPLE, withPython } from './programs.js';

const NEVER = 100_000;
const PATIENT = { firstAnswerMs: NEVER, answerMs: NEVER, endMs: NEVER };

async function expectEnded(output: string, count: number) {
  expect(pidsIn(output)).toHaveLength(count);
  await eventually(() => expect(pidsIn(output).filter(isRunning)).toEqual([]));
}

describe('a program', () => {
  let passedOn = '';
  beforeEach(() => {
    passedOn = '';
    jest.spyOn(process.stderr, 'write').mockImplementation((text) => Boolean((passedOn += String(text))));
  });
  afterEach(() => void jest.restoreAllMocks());

  it('answers each line, and may finish its work when its input closes', async () => {
    const goodbye = `process.stdin.on('end', () => console.error('goodbye'))`;
    const echo = new Program(program('console.log(line.toUpperCase())', goodbye), PATIENT);
    expect([await echo.ask('é'), await echo.ask('b')]).toEqual(['É', 'B']);
    await echo.close();
    expect(passedOn).toBe('goodbye\n');
  });

  it.each([
    ['crashes', program('throw new Error("oops")'), /exit code 1\.\nIts last output:.*Error: oops/s],
    ['ends early', program('process.exit(0)'), /ended too soon/],
    ['does not exist', 'no-such-program', /could not be started\.\nIts last output:\n.*no-such-program/],
    ['never ends its line', 'yes | tr -d "\\n"', /more than 65,536 characters.*\n  y{200}$/s],
  ])('that %s gets an error that says so', async (_, command, message) => {
    await expect(new Program(command, PATIENT).ask('{}')).rejects.toThrow(message);
  });

  it('may not answer twice', async () => {
    const chatty = new Program(program('console.log("null\\nagain")'), PATIENT);
    await chatty.ask('{}');
    await expect(chatty.ask('{}')).rejects.toThrow(/not asked for.*again$/s);
  });

  it('has a limit for its first answer', async () => {
    const silent = new Program(program(''), { ...PATIENT, firstAnswerMs: 10 });
    await expect(silent.ask('{}')).rejects.toThrow(/no answer within 0.01 s.*flush=True/);
  });

  it('has another for later answers, and is then killed with its children', async () => {
    const command = program('if (line === "1") console.log("null")', LINGER);
    const tiring = new Program(command, { ...PATIENT, answerMs: 20 });
    await tiring.ask('1');
    await expect(tiring.ask('2')).rejects.toThrow(/no answer within 0.02 s.*last output:\n  pids/s);
    await expectEnded(passedOn, 2);
  });

  it('is killed if it outstays its input', async () => {
    const lingering = new Program(program('console.log("null")', LINGER), { ...PATIENT, endMs: 10 });
    await lingering.ask('{}');
    await eventually(() => expect(passedOn).toContain('pids'));
    await lingering.close();
    await expectEnded(passedOn, 2);
  });
});

describe('nertz simulate --program', () => {
  const simulate = (...args: string[]) => runNertz(['simulate', '--json', ...args]);

  withPython('with Python', () => {
    it('gives for the Python example the figures of the example strategy', async () => {
      const rest = ['examples/strategy.js', 'medium', '--hands', '6', '--rule', 'jokers'];
      const runs = await Promise.all([
        simulate('--program', PYTHON_EXAMPLE, '--program', PYTHON_EXAMPLE, ...rest, '--threads', '2'),
        simulate('--bot', 'examples/strategy.js', '--bot', 'examples/strategy.js', ...rest, '--threads', '1'),
      ]);
      const [programs, strategies] = runs.map(({ stdout }) => ({ ...JSON.parse(stdout), plan: null }));
      expect(programs).toEqual(strategies);
      expect(programs.hands).toBe(8);
    });
  });

  it('tells one process of each new deal, and takes a byte order mark and CRLF', async () => {
    const command = program(
      `const asked = JSON.parse(line);
      if (asked.hand !== hand) console.error(hand = asked.hand, asked.seat, Object.keys(asked).join());
      process.stdout.write('\\ufeffnull\\r\\n');`,
      'let hand',
    );
    const { code, stderr } = await simulate('--program', command, '--hands', '2');
    const fields = 'hand,view,seat,legalMoves,knownStocks,stalled';
    expect([code, stderr]).toEqual([0, `1 0 ${fields}\n2 1 ${fields}\n`]);
  });

  it.each([
    ['thinking', /not JSON in hand 1, at seat 0\..*standard error\.\nIts last output:\n.*\n  thinking\n$/],
    ['{"type":"call"}', /cannot be played.*Nertz pile is not empty\.\n.*\n.*\n  {"type":"call"}\n$/],
  ])('stops at the answer %s, and leaves no process', async (answer, message) => {
    const { code, stdout, stderr } = await simulate(
      '--program',
      program(`console.log('${answer}')`, LINGER),
      '--hands=2',
    );
    expect([code, stdout, stderr]).toEqual([1, '', expect.stringMatching(message)]);
    await expectEnded(stderr, 2);
  });

  it('leaves no process on Ctrl-C', async () => {
    const command = program('console.log("null")', LINGER);
    const nertz = new Nertz(['simulate', '--program', command, '--threads', '2', '--hands', '100000']);
    await eventually(() => expect(pidsIn(nertz.stderr)).toHaveLength(4));
    expect(pidsIn(nertz.stderr).every(isRunning)).toBe(true);
    await nertz.signal('SIGINT');
    expect(nertz.child.signalCode).toBe('SIGINT');
    await expectEnded(nertz.stderr, 4);
  });
});
