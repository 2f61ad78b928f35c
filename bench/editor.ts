// Each round opens a new window, in whose extension host editor-job.ts takes the times.
import { readFileSync } from 'node:fs';
import { bundleForHost } from '../scripts/editor/bundle-for-host';
import { chooseEditor } from '../scripts/editor/choose-editor';
import { createProfile } from '../scripts/editor/editor';
import { mochaHooks as isolation } from '../test/support/isolation';
import { claudeMemory } from '../test/support/memories';
import { Scratch } from '../test/support/scratch';
import { SEED, setUpRepository } from '../test/support/set-up';
import { Transcript } from '../test/support/transcript';
import { printMedians } from './measure';

const ROUNDS = 3;
const IDLE_SECONDS = 20;

/** By heading, then by what was timed. */
export type Figures = Record<string, Record<string, number>>;

export async function editor(): Promise<void> {
  for (const scale of [1, 10]) {
    const rounds: Figures[] = [];
    while (rounds.length < ROUNDS) rounds.push(await measure(() => project(scale)));
    const size = `${200 * scale} files, ${20 * scale} misses, ${20 * scale} sessions`;
    for (const [heading, figures] of Object.entries(rounds[0] ?? {})) {
      const names = Object.keys(figures);
      const times = names.map((name) => rounds.map((round) => round[heading]?.[name] ?? NaN));
      printMedians(`${heading} (${size})`, names, times);
    }
  }
}

export async function idleEditor(): Promise<void> {
  // Without a harness, the editor never loads Misslog.
  const windows = { 'without Misslog': () => Scratch.repository(sources(1)), 'with Misslog': () => project(1) };
  for (const [name, make] of Object.entries(windows)) {
    const { idle = {} } = await measure(make, IDLE_SECONDS);
    const used = Object.values(idle).map((ms) => [ms]);
    printMedians(`CPU time in ${IDLE_SECONDS} idle seconds, ${name}`, Object.keys(idle), used);
  }
}

async function measure(make: () => Scratch | Promise<Scratch>, idleSeconds = 0): Promise<Figures> {
  const job = await bundleForHost('bench/editor-job.ts');
  isolation.beforeEach();
  const scratch = (await make()).write({ '../one.code-workspace': { folders: [{ path: 'my app' }] } });
  const [profile, output] = [await createProfile(scratch.home), scratch.path('../figures.json')];
  const env = { ...profile.env, BENCH_OUTPUT: output, BENCH_IDLE_SECONDS: String(idleSeconds) };
  await (await chooseEditor('test')).runSuite({ ...profile, env }, scratch.path('../one.code-workspace'), job);
  return JSON.parse(readFileSync(output, 'utf8')) as Figures;
}

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

function sources(scale: number): Record<string, string> {
  return Object.fromEntries(
    upTo(200 * scale).map((n) => [`src/area${n % 20}/part${n}.js`, `export const n = ${n};\n`]),
  );
}

async function project(scale: number): Promise<Scratch> {
  const rows = upTo(20 * scale).map((n) =>
    n === 1
      ? `| 1 | | The agent deleted ${SEED} | 2 | |`
      : `| ${n} | | Left dead code in part${n} | ${n % 10 ? 1 : 2} | |`,
  );
  const steering = upTo(5 * scale).map((n) => [`.kiro/steering/area${n}.md`, `Keep area ${n} small.\n`] as const);
  const scratch = await setUpRepository(
    { guards: { quiet: { kind: 'content', paths: ['src/**'], match: String.raw`console\.log` } } },
    {
      ...sources(scale),
      ...Object.fromEntries(steering),
      'docs/failure-log.md': `| # | Request | What happened | Times | Fix direction |\n|---|---|---|---|---|\n${rows.join('\n')}\n`,
    },
  );
  for (const n of upTo(10 * scale)) claudeMemory(scratch, `note${n}`, `Part ${n} is read on start.`);
  for (const n of upTo(20 * scale)) {
    const session = new Transcript(scratch, `session${n}`).prompt(`Tidy up part ${n}`);
    for (const call of upTo(30)) session.call('Bash', { command: `grep -rn part${call} src` });
    session.reply('Done.');
  }
  return scratch;
}
