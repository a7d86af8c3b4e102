import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { type Policy, StrategyError } from '@nertz/bots';
import { Program } from '../program/program.js';
import { Questions, readAnswer } from '../program/questions.js';
import { messageOf } from '../user-error.js';

/** A thread's way to its programs. The simulator cannot await, so the thread blocks while the main thread asks for it. */
export interface Bridge {
  readonly port: MessagePort;
  /** Its one element is 1 once the reply is at the port. */
  readonly replied: Int32Array;
}

type Call = { readonly question: string } | { readonly fault: string };
type Request = Call & { readonly id: number; readonly command: string };
type Reply = { readonly line: string } | { readonly error: string };

/** Runs one thread's programs. They belong to the main thread, which alone hears signals and outlives the others. */
export class ProgramHost {
  readonly bridge: Bridge;
  private readonly port: MessagePort;
  private readonly programs = new Map<number, Program>();

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.bridge = { port: port2, replied: new Int32Array(new SharedArrayBuffer(4)) };
    this.port = port1.on('message', (request: Request) => void this.serve(request));
  }

  async close(): Promise<void> {
    this.port.removeAllListeners('message').close();
    await Promise.all(Array.from(this.programs.values(), (program) => program.close()));
  }

  private async serve(request: Request): Promise<void> {
    const program = this.programs.get(request.id) ?? new Program(request.command);
    this.programs.set(request.id, program);
    const reply: Reply = await (
      'fault' in request ? program.reject(request.fault) : program.ask(request.question)
    ).then(
      (line) => ({ line }),
      (error: unknown) => ({ error: messageOf(error) }),
    );
    this.port.postMessage(reply);
    Atomics.store(this.bridge.replied, 0, 1);
    Atomics.notify(this.bridge.replied, 0);
  }
}

function send({ port, replied }: Bridge, request: Request): string {
  Atomics.store(replied, 0, 0);
  port.postMessage(request);
  // The last reply's `notify` may come late, and wake this wait.
  while (Atomics.load(replied, 0) === 0) Atomics.wait(replied, 0, 0);
  const reply = receiveMessageOnPort(port)?.message as Reply;
  if ('error' in reply) throw new StrategyError(reply.error);
  return reply.line;
}

/** The thread's end. Each command that it is given gets a process of its own, and becomes a bot's `makePolicy`. */
export function programsOver(bridge: Bridge): (command: string) => () => Policy {
  let count = 0;
  return (command) => {
    const id = count++;
    const questions = new Questions();
    const call = (what: Call): string => send(bridge, { id, command, ...what });
    const policy: Policy = (situation) => {
      const answer = readAnswer(call({ question: questions.about(situation) }), situation);
      if ('choice' in answer) return answer.choice;
      // The host replies to a fault with the whole error.
      throw new StrategyError(call(answer));
    };
    return () => {
      questions.newMatch();
      return policy;
    };
  };
}
