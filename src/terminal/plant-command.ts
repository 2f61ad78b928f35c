import { command } from './command';
import type { Tone } from './lines';

const TONES: Record<string, Tone> = { '✓': 'green', '✗': 'red', '?': 'yellow', '+': 'dim', '-': 'dim' };

export const plantCommand = command({
  usage: 'plant [item...]',
  summary: 'plant bugs in a scratch copy, and see which ones each check and guard catches',
  example: 'misslog plant tests',
  async run({ project, terminal, args, signal }) {
    const [{ plant }, { plantingLines }] = await Promise.all([
      import('../planting/plant'),
      import('../planting/planting-lines'),
    ]);
    const items = await terminal.withProgress('Planting bugs', (onProgress) =>
      plant(project, args, { signal, onProgress }),
    );
    const outcomes = items.map(({ outcome }) => outcome);
    const exitCode =
      outcomes.includes('missed') || outcomes.includes('partly') ? 1 : outcomes.includes('unknown') ? 2 : 0;
    const lines = plantingLines(items).map((text) => ({ text, tone: TONES[text.charAt(0)] }));
    return { json: { ok: exitCode === 0, items }, lines, exitCode };
  },
});
