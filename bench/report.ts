import { statSync } from 'node:fs';
import { historyFile } from '../src/history/history';
import { mochaHooks as isolation } from '../test/support/isolation';
import { CLI } from '../test/support/scratch';
import { longHistory } from './long-history';
import { compare } from './measure';

const PARSE_LINES = `let count = 0;
for (const line of fs.readFileSync(process.argv[1], 'utf8').split('\\n')) if (line && JSON.parse(line)) count++;
console.log(count, 'events');`;

export function reporting(): void {
  for (const events of [100_000, 1_000_000]) {
    isolation.beforeEach();
    const scratch = longHistory({ events });
    const [node, history] = [process.execPath, historyFile(scratch.project)];
    compare(
      `A year of 60 items, 300 misses, 700 sessions and ${events.toLocaleString('en')} events`,
      scratch,
      [
        { name: 'JSON.parse of each event', command: [node, '-e', PARSE_LINES, history], expect: /\d{5} events/ },
        { name: 'misslog review', command: [node, CLI, 'review', '--json'], expect: /"verdict": "working"/ },
        { name: 'misslog report', command: [node, CLI, 'report', '--out', '../report.html'], expect: /going down/ },
      ],
      3,
    );
    console.log(`  The page has ${Math.round(statSync(scratch.path('../report.html')).size / 1024)} KB`);
  }
}
