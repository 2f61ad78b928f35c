import type { CommandSpec } from './command';

const COLOURS = { '✓': 'green', '✗': 'red', '?': 'yellow', '+': 'dim', '-': 'dim' } as const;

export const plantCommand: CommandSpec = {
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
    const lines = plantingLines(items).map((line) => {
      const [, colour] = Object.entries(COLOURS).find(([mark]) => line.startsWith(mark)) ?? [];
      return colour ? terminal.style(colour, line) : line;
    });
    return { json: { ok: exitCode === 0, items }, lines, exitCode };
  },
};
