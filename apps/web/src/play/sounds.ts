import { preferences } from '../shell/preferences.js';

interface Tune {
  /** In hertz, one after another. */
  readonly notes: readonly number[];
  readonly seconds: number;
  readonly volume: number;
}

const TUNES = {
  turn: { notes: [190], seconds: 0.05, volume: 0.07 },
  move: { notes: [300], seconds: 0.07, volume: 0.07 },
  play: { notes: [587, 880], seconds: 0.06, volume: 0.05 },
  rival: { notes: [440], seconds: 0.05, volume: 0.015 },
  refuse: { notes: [140], seconds: 0.1, volume: 0.06 },
  lost: { notes: [330, 247], seconds: 0.1, volume: 0.06 },
  tick: { notes: [523], seconds: 0.1, volume: 0.04 },
  go: { notes: [1047], seconds: 0.25, volume: 0.05 },
  reset: { notes: [392, 494, 392], seconds: 0.09, volume: 0.05 },
  nertz: { notes: [523, 659, 784, 1047], seconds: 0.11, volume: 0.06 },
} as const satisfies Record<string, Tune>;

let audio: AudioContext | undefined;

/** Safari starts sound only inside a tap or a key press, and stops it again whenever a call or the lock screen comes. */
function unlock(): void {
  if (!preferences.get().sound) return;
  audio ??= new AudioContext();
  if (audio.state !== 'running') audio.resume().catch(() => {});
}
for (const type of ['touchend', 'click', 'keydown']) addEventListener(type, unlock);

export function playSound(name: keyof typeof TUNES): void {
  const context = audio;
  if (!preferences.get().sound || context?.state !== 'running') return;
  const { notes, seconds, volume }: Tune = TUNES[name];
  for (const [index, frequency] of notes.entries()) {
    const start = context.currentTime + index * seconds;
    const end = start + seconds * 1.8;
    const tone = new OscillatorNode(context, { type: 'triangle', frequency });
    const level = new GainNode(context, { gain: 0 });
    level.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.004);
    level.gain.exponentialRampToValueAtTime(0.0001, end);
    tone.connect(level).connect(context.destination);
    tone.start(start);
    tone.stop(end);
  }
}
