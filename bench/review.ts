// Review Harness on a year of a busy team, at two sizes that differ tenfold in events.
import { readOverview } from '../src/overview/overview';
import { reviewHarness } from '../src/review/review-harness';
import { openIndex } from '../src/sessions/read-sessions';
import { longHistory } from './long-history';

export async function review(): Promise<void> {
  console.log('\nReview Harness, in CPU time');
  for (const events of [100_000, 1_000_000]) {
    const { project } = longHistory({ events });
    for (const pass of ['first', 'again']) {
      const overview = await timed(`${events} events, ${pass}: reading`, () =>
        readOverview(project, undefined, undefined, openIndex(project)),
      );
      const { verdicts } = await timed(`${events} events, ${pass}: reviewing`, () => reviewHarness(overview));
      if (!verdicts.some(({ verdict }) => verdict === 'working')) throw new Error('No mechanism was seen to work.');
    }
  }
}

async function timed<Result>(title: string, work: () => Promise<Result>): Promise<Result> {
  const started = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(started);
  console.log(`  ${title}: ${Math.round((user + system) / 1000)} ms`);
  return result;
}
