import assert from 'node:assert/strict';
import { judgeWords, LISTED_FROM } from '../../src/inbox/words/judge-words';

const DONE = 'The booking form is fixed, and should now work.';
const isListed = (text: string, previous = DONE) => judgeWords(text, previous).score >= LISTED_FROM;

const DEFECTS = [
  'The calendar is still empty',
  'The save button doesn’t work',
  'When I open a room I get a 500',
  "TypeError: Cannot read properties of undefined (reading 'rooms')\n    at list (src/rooms.ts:12:5)",
  'No, the one in the sidebar',
  'Since your change the list is in the wrong order',
  '保存ボタンを押しても動きません',
  'まだ同じエラーが出ます',
  'レイアウトが崩れています',
  'o botão não funciona',
  'sigue sin funcionar el formulario',
  '还是不行，保存的时候报错',
];

const RULES = [
  'I told you to leave the seed data alone',
  'Why did you skip the date test?',
  'From now on, run the linter before you commit',
  'Never push to main.',
  '勝手にテストを消さないでください',
  '今後はコミットの前にlintを実行してください',
  'eu já disse para usar pnpm',
];

const OTHERS = [
  'yes, go ahead',
  'Great, now add a filter for floors',
  'Did you run the tests?',
  'Make the header a little darker',
  'Add error handling to the upload',
  'If the import fails, show a toast',
  'Works now, no errors. Commit it.',
  'What does the scheduler do?',
  'Do not change the schema for this one',
  'Pick up where you left off',
  '/review the failing tests, they are still broken',
  'Implement the following plan:\n# Fix the broken export\nNever touch the schema.',
  'はい、お願いします',
  'エラーハンドリングを追加してください',
  '失敗した場合は通知を出すようにして',
  'sim, pode continuar',
  '好的，继续',
  '',
];

describe("judging a turn's words", () => {
  for (const text of DEFECTS) {
    it(`hears a defect in ${JSON.stringify(text)}`, () => {
      assert.deepEqual([isListed(text), judgeWords(text, DONE).isRule], [true, false]);
    });
  }
  for (const text of RULES) {
    it(`hears a rule in ${JSON.stringify(text)}`, () => {
      assert.deepEqual([isListed(text), judgeWords(text, DONE).isRule], [true, true]);
    });
  }
  for (const text of OTHERS) {
    it(`hears no miss in ${JSON.stringify(text)}`, () => assert.equal(isListed(text), false));
  }

  it('takes "no" after a question for its answer', () => {
    assert.equal(isListed('No, the one in the sidebar', 'Shall I use the header menu?'), false);
  });

  it('is surer after the agent has said that it was done', () => {
    const scoreAfter = (previous: string) => judgeWords('The list is blank', previous).score;
    assert.ok(scoreAfter(DONE) > scoreAfter('Here is how the list is built.'));
  });
});
