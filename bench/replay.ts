import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from '../scripts/bundle-options';
import type { GuardDraft } from '../src/guards/schema';
import { Scratch } from '../test/support/scratch';
import { compare, type Contender, run } from './measure';
import { CALLS_A_SESSION, writeHistory } from './replay-history';

const CALLS = 100_000;

const GUARDS = {
  command: { kind: 'command', program: 'git', args: ['push'], flags: ['--force'] },
  'command by regex': { kind: 'command', match: 'push.*--force' },
  paths: { kind: 'paths', paths: ['db/seed/**'] },
  content: { kind: 'content', paths: ['src/**'], match: 'console\\.log' },
  together: { kind: 'together', when: ['src/**'], also: ['test/**'] },
} satisfies Record<string, GuardDraft>;

export async function replaying(): Promise<void> {
  const scratch = Scratch.folder();
  const folders = writeHistory(scratch, CALLS / CALLS_A_SESSION);
  const outfile = scratch.path('~/replay-job.cjs');
  await build({ ...BUNDLE_OPTIONS, entryPoints: ['bench/replay-job.ts'], outfile });
  const again = (name: string, ...guards: GuardDraft[]): Contender => ({
    name,
    command: [process.execPath, outfile, 'replay', JSON.stringify(guards)],
    expect: new RegExp(`^(?:${CALLS} calls, [1-9]\\d* catches, 0 unseen\n)+$`),
  });
  const first = (name: string, ...guards: GuardDraft[]): Contender => ({
    ...again(name, ...guards),
    prepare: () => rmSync(scratch.path('.git/misslog/replay'), { recursive: true, force: true }),
  });
  compare(
    `Replay of ${CALLS} calls and 200 commits, with the sessions indexed`,
    scratch,
    [
      {
        name: 'JSON.parse and unbash',
        command: [process.execPath, outfile, 'parse', ...folders],
        expect: /^[1-9]\d* scripts/,
      },
      ...Object.entries(GUARDS).map(([name, guard]) => first(name, guard)),
      first('those five at once', ...Object.values(GUARDS)),
      again('those five again', ...Object.values(GUARDS)),
    ],
    3,
  );
  // Its time goes to parsing each edited test file twice, and is too long to take more than once.
  const ms = run(scratch, {
    ...first('keep-tests', { kind: 'keep-tests' }),
    expect: new RegExp(`^${CALLS} calls, 0 catches, 0 unseen`),
  });
  console.log(`  keep-tests, once: ${Math.round(ms)} ms`);
}
