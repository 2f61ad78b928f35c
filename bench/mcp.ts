// The MCP server as an agent meets it: through the SDK's client, in a repository with code, lessons and a history.
import { median } from '../src/statistics/median';
import { mochaHooks as isolation } from '../test/support/isolation';
import { closeServers, Served } from '../test/support/mcp-client';
import type { Files } from '../test/support/scratch';
import { pathOf, projectOf } from './graph';
import { longHistory } from './long-history';

const ROUNDS = 5;

/** Each with what its reply must hold. `vector-index` is left out, as its time is the embedding server's. */
const CALLS: readonly [tool: string, input: object, expect: RegExp][] = [
  ['rules-for-path', { path: 'src/billing/fixtures/sample.json' }, /billing-fixtures/],
  ['would-block', { command: 'git push --force' }, /"blocked":true/],
  ['current-findings', {}, /billing-fixtures/],
  ['graph-status', {}, /"isFresh":true/],
  ['graph-neighbors', { nodeId: pathOf(9), depth: 2 }, /"depth":2/],
  ['graph-dependents', { filePath: pathOf(0) }, /file1\.ts/],
  ['graph-path', { srcId: pathOf(150), dstId: pathOf(0) }, /"steps":\[/],
  ['graph-layers', {}, /part1/],
  ['graph-layer', { name: 'src/part1' }, /file50\.ts/],
  ['graph-hubs', {}, /"dependents":21/],
  ['memory-list', {}, /refunds-0/],
  ['memory-read', { name: 'refunds-0' }, /Round each refund/],
  ['memory-search', { query: 'rounding refunds' }, /refunds-/],
  ['vector-status', {}, /"model"/],
  ['vector-search', { query: 'rounding refunds' }, /refunds-/],
  ['harness-loops', {}, /"loops":\[\{/],
  ['harness-report', {}, /no-force-push/],
];

export async function mcp(): Promise<void> {
  for (const scale of [1, 10]) {
    isolation.beforeEach();
    const [files, lessons, sessions, events] = [500 * scale, 20 * scale, 70 * scale, 10_000 * scale];
    const scratch = longHistory({ events, sessions });
    scratch.write({ ...projectOf(files), ...lessonsOf(lessons) }).commit();
    scratch.write({ 'src/billing/fixtures/sample.json': '[]\n' });
    console.log(`\nThe MCP server on ${files} files, ${lessons} lessons, ${sessions} sessions and ${events} events`);

    const ask = async (served: Served, [tool, input, expect]: (typeof CALLS)[number]) => {
      const reply = await served.text(tool, input);
      if (!expect.test(reply)) throw new Error(`${tool} did not do the job:\n${reply}`);
    };
    const started = async () => {
      const served = await Served.in(scratch);
      for (const call of CALLS.slice(0, 1)) await ask(served, call);
    };
    print('start to the first answer', await timesOf(started, closeServers));
    const served = await Served.in(scratch);
    for (const call of CALLS) print(call[0], await timesOf(() => ask(served, call)));
    await closeServers();
  }
}

async function timesOf(work: () => Promise<void>, untimed?: () => Promise<void>): Promise<number[]> {
  const times: number[] = [];
  while (times.length <= ROUNDS) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
    await untimed?.();
  }
  return times;
}

function print(name: string, [first = NaN, ...later]: readonly number[]): void {
  const ms = (time: number) => `${time.toFixed(1).padStart(9)} ms`;
  console.log(`  ${name.padEnd(26)}${ms(first)} at first${ms(median(later))} after that`);
}

function lessonsOf(count: number): Files {
  return Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `.misslog/memory/lessons/refunds-${n}.md`,
      `# Refunds, case ${n}\n\nRound each refund before \`${pathOf(n)}\` adds it to the total.\n`,
    ]),
  );
}
