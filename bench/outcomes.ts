// Before and after, at two sizes that differ tenfold in sessions and events.
import { outcomesOf } from '../src/outcomes/outcomes';
import { readOverview } from '../src/overview/overview';
import type { HistoryEvent } from '../src/history/history';
import { dayOf } from '../src/project/dates';
import { openIndex } from '../src/sessions/read-sessions';
import { Scratch } from '../test/support/scratch';
import { Transcript } from '../test/support/transcript';

const GUARDS = 100;
const DAYS = 300;
const timeAt = (share: number) => Date.UTC(2026, 0, 1) + share * DAYS * 86_400_000;

export async function outcomes(): Promise<void> {
  console.log(`\nOutcomes of ${2 * GUARDS} mechanisms, half of them guards, in CPU time`);
  for (const [sessions, events] of [
    [300, 100_000],
    [3000, 1_000_000],
  ] as const) {
    const { project } = teamWith(sessions);
    const overview = await readOverview(project, undefined, undefined, openIndex(project));
    const sources = { ...overview, events: historyOf(events, sessions) };
    for (const pass of ['with the first replay', 'again']) {
      const started = process.cpuUsage();
      const found = await outcomesOf(sources);
      const { user, system } = process.cpuUsage(started);
      if (found.filter(({ measures }) => measures[0]?.instrument !== 'log').length !== 2 * GUARDS)
        throw new Error('Not every mechanism was replayed.');
      console.log(`  ${sessions} sessions, ${events} events, ${pass}: ${Math.round((user + system) / 1000)} ms`);
    }
  }
}

function teamWith(sessions: number): Scratch {
  const numbers = Array.from({ length: GUARDS }, (_, n) => n);
  const rows = numbers.map((n) => {
    const day = dayOf(new Date(timeAt(n / GUARDS)));
    return `| ${n + 1} | Ran tool${n} | 2 | ${day} | AGENTS.md (${day}), guard${n} (${day}) |\n`;
  });
  const guards = Object.fromEntries(numbers.map((n) => [`guard${n}`, { kind: 'command', program: `tool${n}` }]));
  const scratch = Scratch.repository({
    '.misslog/config.json': { version: 1, agents: ['claude'], guards },
    'docs/failure-log.md': `| # | What happened | Times | Seen | Mechanism |\n|---|---|---|---|---|\n${rows.join('')}`,
  });
  for (let n = 0; n < sessions; n++) {
    const transcript = new Transcript(scratch, `session${n}`);
    transcript.at = timeAt(n / sessions);
    transcript.prompt('Add a report').call('Bash', { command: `tool${n % GUARDS}` });
    transcript.call('Bash', { command: 'npm test' }).reply('Done.').prompt('No, I told you not to run that');
  }
  return scratch;
}

function historyOf(events: number, sessions: number): HistoryEvent[] {
  return Array.from({ length: events }, (_, n) => {
    const session = Math.floor((n / events) * sessions);
    const by = { at: new Date(timeAt(n / events)).toISOString(), agent: 'claude', session: `session${session}` };
    return n % 10 === 0
      ? { type: 'caught', item: `guard${session % GUARDS}`, detail: 'Ran it', mode: 'block', ...by }
      : { type: 'ran', moment: n % 10 === 1 ? 'stop' : 'pre-tool', ...by };
  });
}
