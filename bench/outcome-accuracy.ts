// How often a rule gets a verdict, by simulation.
//   tsx bench/outcome-accuracy.ts [RUNS]
import { daysUntil, EFFECT, NO_EFFECT, type World } from '../test/outcomes/simulation';

const RUNS = Number(process.argv[2] ?? 1000);
const NOISY = NO_EFFECT['all together'];

const HARDER: Record<string, World> = {
  'all together, watched for a year': { ...NOISY, watched: 365 },
  'all together, with four weeks of history': { ...NOISY, history: 28 },
  'all together, with ten sessions a day': { ...NOISY, sessionsADay: 10, rate: 0.1 },
  'all together, and luck lasts two weeks': { ...NOISY, spell: 14 },
  'all together, and luck lasts four weeks': { ...NOISY, spell: 28 },
};
const FAINTER: Record<string, World> = {
  'it halves': { effect: 0.5, looksDaily: true },
  'it ends, with four weeks of history': { effect: 0, history: 28, looksDaily: true },
  'it ends, at one session a day': { effect: 0, sessionsADay: 1, looksDaily: true },
};

for (const [title, verdict, worlds] of [
  ['No effect', 'working', { ...NO_EFFECT, ...HARDER }],
  ['A real effect', 'working', { ...EFFECT, ...FAINTER }],
  ['A real effect', 'not-working', EFFECT],
] as const) {
  console.log(`\n${title}, ${RUNS} runs each: ever called ${verdict}, and the median day`);
  for (const [name, world] of Object.entries(worlds)) {
    const days = daysUntil(verdict, world, RUNS, 20_260_101).sort((a, b) => a - b);
    const share = `${((100 * days.length) / RUNS).toFixed(1)}%`;
    console.log(`  ${name.padEnd(56)}${share.padStart(7)}${String(days[days.length >> 1] ?? '').padStart(6)}`);
  }
}
