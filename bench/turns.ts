import { setTimeout as sleep } from 'node:timers/promises';
import { copyExample } from '../scripts/example';
import { CLI, Scratch } from '../test/support/scratch';
import { setUpRepository } from '../test/support/set-up';
import { installedHook, TEN_GUARDS } from './hooks';
import { BARE_NODE, compare, type Contender, run } from './measure';

const GIT_STATUS: Contender = { name: 'git status', command: ['git', '--no-optional-locks', 'status'] };

export async function largeRepository(): Promise<void> {
  const files = Array.from(
    { length: 50_000 },
    (_, index) => [`src/part-${index % 500}/file-${index}.js`, `export default ${index};\n`] as const,
  );
  const scratch = await setUpRepository({ guards: TEN_GUARDS }, Object.fromEntries(files));
  // Files as new as the index would be read again by every status.
  await sleep(1100);
  scratch.git('status');
  let round = 0;
  const edit = () =>
    scratch.write(Object.fromEntries(files.slice(0, 5).map(([file]) => [file, `export default ${++round} + 1;\n`])));
  const [git = NaN, node = NaN, ...hooks] = compare(
    'Prompt and stop hooks on 50,000 files, five of them changed',
    scratch,
    [
      GIT_STATUS,
      BARE_NODE,
      { ...installedHook(scratch, 'UserPromptSubmit', { prompt: 'Go on' }), name: 'Misslog, prompt', expect: /^$/ },
      { ...installedHook(scratch, 'Stop', {}), name: 'Misslog, stop', expect: /^$/, prepare: edit },
    ],
    15,
  );
  console.log(
    `  Beyond Node's start: ${hooks.map((ms) => `${((ms - node) / git).toFixed(2)}×`).join(' and ')} git status`,
  );
}

export async function reusedChecks(): Promise<void> {
  const scratch = new Scratch(Scratch.folder().path('meeting-rooms'));
  await copyExample(scratch.root, scratch.env);
  await scratch.json('init', '--yes');
  const prompt = installedHook(scratch, 'UserPromptSubmit', { prompt: 'Go on' });
  const turn =
    (...alsoRun: Contender[]) =>
    () => {
      run(scratch, prompt);
      scratch.edit('src/rules/booking.js', (text) => `${text}// A remark\n`);
      for (const each of alsoRun) run(scratch, each);
    };
  const stop = { ...installedHook(scratch, 'Stop', {}), expect: /^$/ };
  compare(
    "The verdict at stop on the example's three checks",
    scratch,
    [
      {
        ...stop,
        name: 'Misslog, after they have run',
        prepare: turn({ name: 'check', command: [process.execPath, CLI, 'check'] }),
      },
      { ...stop, name: 'Misslog, running them', prepare: turn() },
      {
        name: 'The checks in a row',
        command: ['sh', '-c', 'npm run typecheck && npm test && npm run check:stored-row && echo passed'],
        expect: /passed\n$/,
      },
    ],
    3,
  );
}
