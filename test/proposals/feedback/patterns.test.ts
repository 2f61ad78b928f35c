import assert from 'node:assert/strict';
import type { Reaction } from '../../../src/flows/stages/reactions';
import { correctionsIn } from '../../../src/proposals/feedback/corrections';
import { instructionFor } from '../../../src/proposals/feedback/pattern-text';
import { habitsIn } from '../../../src/proposals/feedback/patterns';

/** A comment, or the versions of an artefact from the first to the one that was wanted. */
type Given = string | readonly string[];

const TASKS = ['Add a CSV export', 'Speed up the login page', 'Archive old bookings', 'Send reminders'];
const EXPORT = '# Plan\n\nWrite the rows with a stream.\n\n## Steps\n\n- Add the route.\n- Quote commas.\n';
const LOGIN = '# Plan\n\nCache the session lookup.\n\n## Steps\n\n1. Measure it.\n2. Add an index.\n';
const LONG = (word: string) =>
  Array.from({ length: 12 }, (_, line) => `${word}${line} ${word}ed ${word}ful ${word}ness ${word}ly.`).join('\n');

async function learnedFrom(
  runs: readonly Given[],
  action: 'edit' | 'pick' | 'stop' = 'edit',
  tasks = TASKS,
): Promise<string[]> {
  const reactions = runs.flatMap((given, run): Reaction[] => {
    const about = { run: String(run), flow: 'f', step: 'plan', artefact: 'plan', visit: 0, at: '' };
    if (typeof given === 'string')
      return [{ ...about, action: action === 'stop' ? action : 'retry', comment: given, textOf: () => '' }];
    return given.slice(1).map((_, index) => ({
      ...about,
      action,
      version: index + 1,
      ...(action === 'edit' ? { before: index } : { over: [index] }),
      textOf: (version) => given[version] ?? '',
    }));
  });
  const taskOf = (run: string) => tasks[Number(run)] ?? '';
  const habits = habitsIn(await correctionsIn(reactions), taskOf);
  return habits.map((habit) => habit.map((pattern) => instructionFor(pattern, taskOf)).join(' '));
}

const added = (first: string, second: string): Given[] => [
  [EXPORT, EXPORT + first],
  [LOGIN, LOGIN + second],
];
const changed = (from: string, to: string, otherFrom: string, otherTo: string): Given[] => [
  [EXPORT + from, EXPORT + to],
  [otherFrom + LOGIN, otherTo + LOGIN],
];

describe('a pattern in feedback', () => {
  const LEARNED: [name: string, runs: Given[], instruction: string][] = [
    [
      'a line added in other words',
      added('- Update the changelog.\n', '3. Also update the CHANGELOG\n'),
      'Include this: "Update the changelog."',
    ],
    [
      'a section with other contents',
      added('## Rollback\nDrop the route.\n', '### Rollback:\nRevert the index.\n'),
      'Include a section "Rollback".',
    ],
    [
      'a section with the same contents',
      added('## Rollback\nRevert the commit.\n', '## Rollback\r\n\r\nRevert the commit.\r\n'),
      'Include a section "Rollback". Include this: "Revert the commit."',
    ],
    [
      'a section removed',
      changed('## Summary\nAll will be well.\n', '', '## Summary\nAll will be well.\n', ''),
      'Leave out the section "Summary".',
    ],
    [
      'a heading renamed',
      changed('## Notes\n', '## Risks\n', '## Notes\n', '## Risks\n'),
      'Leave out the section "Notes". Include a section "Risks".',
    ],
    [
      'a line removed',
      changed('Hope this helps!\n', '', 'I hope this helps.\n', ''),
      'Leave out this: "Hope this helps!"',
    ],
    [
      'a word replaced in other sentences',
      changed(
        'We utilize a buffer here.\n',
        'We use a buffer here.\n',
        'Utilize the pool for each query.\n',
        'Use the pool for each query.\n',
      ),
      'Write "use" in place of "utilize".',
    ],
    [
      'a word removed',
      changed(
        'Simply flush the buffer.\n',
        'Flush the buffer.\n',
        'Then simply warm the pool.\n',
        'Then warm the pool.\n',
      ),
      'Leave out the words "Simply".',
    ],
    [
      'a number replaced',
      changed(
        'Each timeout is 30 seconds.\n',
        'Each timeout is 60 seconds.\n',
        'Its limit is 30 seconds.\n',
        'Its limit is 60 seconds.\n',
      ),
      'Write "is 60" in place of "is 30".',
    ],
    [
      'a sentence at the end of a paragraph',
      changed(
        'Stream it.\n',
        'Stream it. Guard it with a feature flag.\n',
        'Cache it.\n',
        'Cache it. Guard it behind a feature flag.\n',
      ),
      'Include this: "Guard it with a feature flag."',
    ],
    [
      "a line that names each run's task",
      added('Name the owner of the export.\n', 'Name the owner of the login page.\n'),
      'Include this: "Name the owner of the …."',
    ],
    [
      'a way of working',
      ['Check the migrations first.', 'The cache is wrong. Please look at migrations before you start'],
      'Check the migrations first.',
    ],
    ['a ban in other words', ["Don't add diagrams.", 'No diagram, please'], "Don't add diagrams."],
    ['a ban as a call to stop', ['Stop using emojis.', 'No emojis please'], 'Stop using emojis.'],
    [
      'a plea with any verb',
      ['Please estimate the effort for every step.', 'Each step needs an effort estimate'],
      'Estimate the effort for every step.',
    ],
    [
      'the second half of a sentence',
      ['Grep for callers.', 'The date is off; also grep the callers'],
      'Grep for callers.',
    ],
    ['a complaint', ['Too long.', 'Make it shorter'], 'Earlier work got this comment: "Too long."'],
    [
      'a comment and then an edit',
      ['Update the changelog.', [LOGIN, `${LOGIN}Update the changelog too.\n`]],
      'Update the changelog.',
    ],
    [
      'Japanese',
      ['まずマイグレーションを確認してください。', '先にマイグレーションを確認して'],
      'まずマイグレーションを確認してください。',
    ],
    [
      'a secret, which is masked',
      ['Use password=hunter2xyz on staging.', 'Use password=hunter2xyz on staging'],
      'Use password=[secret] on staging.',
    ],
  ];
  for (const [name, runs, instruction] of LEARNED)
    it(`is found in ${name}`, async () => assert.deepEqual(await learnedFrom(runs), [instruction]));

  const NOTHING: [name: string, runs: Given[]][] = [
    [
      'one run',
      [
        [EXPORT, `${EXPORT}Update the changelog.\n`, `Update the changelog first.\n${EXPORT}Update the changelog.\n`],
        'Fine.',
      ],
    ],
    ['different corrections', added('Escape the quotes.\n', 'Keep the session cookie.\n')],
    ['the same frame around different things', ['Add a section on rollback.', 'Add a section on security.']],
    [
      'different particulars',
      ['Rename getUser to fetchUser.', 'Rename getCart to fetchCart.', 'The port is 8080.', 'The port is 9090.'],
    ],
    ['opposites', ['Use tabs, not spaces.', 'Use spaces, not tabs.', 'Add a diagram.', 'Do not add a diagram.']],
    ['praise and blame', ['Looks good, thanks!', 'Looks good.', 'Wrong, try again.', 'That is wrong. Try again.']],
    [
      'lines that moved',
      changed('Zip it.\nMail it.\n', 'Mail it.\nZip it.\n', 'Zip it.\nMail it.\n', 'Mail it.\nZip it.\n'),
    ],
    ['an edit that was taken back', [EXPORT, LOGIN].map((text) => [text, `${text}Update the changelog.\n`, text])],
    [
      'an edit that others reverse as often',
      [...added('## Risks\n', '## Risks\n'), ...changed('## Risks\n', '', '## Risks\n', '')],
    ],
    ['a change of secret', changed('token=abcd1234\n', 'token=wxyz9876\n', 'token=abcd1234\n', 'token=wxyz9876\n')],
  ];
  for (const [name, runs] of NOTHING)
    it(`is not found in ${name}`, async () => assert.deepEqual(await learnedFrom(runs), []));

  it('is not found in what tells of one task, though that task ran twice', async () => {
    const twice = ['Add a CSV export', 'Add a CSV export'];
    const comment = 'The CSV export needs a header row. Update the changelog.';
    assert.deepEqual(await learnedFrom([comment, comment], 'edit', twice), ['Update the changelog.']);
  });

  it('is one for each point of a comment, with its reason', async () => {
    const comment = 'Check the migrations. They break often. Avoid diagrams.';
    assert.deepEqual(await learnedFrom([comment, comment]), [
      'Check the migrations. Earlier work got this comment: "They break often."',
      'Avoid diagrams.',
    ]);
  });

  it('is not found in why a person left', async () => {
    const comment = 'Wrong ticket, sorry. I am off to lunch. Avoid diagrams.';
    assert.deepEqual(await learnedFrom([comment, comment], 'stop'), ['Avoid diagrams.']);
  });

  it('is one for each section that was edited', async () => {
    const more = 'Update the changelog.\n## Risks\n';
    assert.deepEqual(await learnedFrom(added(more, more)), [
      'Include a section "Risks".',
      'Include this: "Update the changelog."',
    ]);
  });

  it('is found in what the picked versions have in common', async () => {
    const table = (cell: string) => `| Step |\n| --- |\n| ${cell} |\n`;
    const picks = (...runs: Given[]) => learnedFrom(runs, 'pick');
    assert.deepEqual(await picks([LONG('export'), EXPORT.slice(8, 38)], [LONG('login'), LOGIN.slice(8, 34)]), [
      'Keep it short.',
    ]);
    assert.deepEqual(await picks(['Zip it.', table('Mail').replace('Step', 'What')], ['Cache it.', table('Warm')]), [
      'Use a table.',
    ]);
    assert.deepEqual(await picks(['- Zip it.', '1. Mail it.'], ['- Cache it.', '1. Warm it.']), [
      'Use a numbered list.',
    ]);
    assert.deepEqual(await picks([LONG('export'), 'Zip it.'], ['Cache it.', LONG('login')]), []);
  });
});
