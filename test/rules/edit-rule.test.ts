import assert from 'node:assert/strict';
import { removeRule, rewriteRule } from '../../src/rules/edit-rule';
import { Scratch } from '../support/scratch';

const HEADING = '## Lessons from the miss log';

/** The sentence stands between « and ». */
function marked(text: string, file = 'AGENTS.md') {
  const { project } = Scratch.folder({ [file]: text.replace(/[«»]/g, '') });
  return [project, file, { start: text.indexOf('«'), end: text.indexOf('»') - 1 }] as const;
}

describe('removing a rule', () => {
  const cases: Record<string, [string, string | null, string?]> = {
    'a sentence among others': ['One. «Two.» Three.\n', 'One. Three.\n'],
    'the last of a line': ['- One. «Two.» (miss #2)\n', '- One.\n'],
    'the first of a bullet': ['- «One.» Two.\n', '- Two.\n'],
    'a bullet, with its citation': ['- One.\n- «Two.» (miss #2)\n- Three.\n', '- One.\n- Three.\n'],
    'a numbered bullet in bold': ['1. One.\n2. **«Two.»**\n', '1. One.\n'],
    'a wrapped sentence': ['- «One,\n  two.»\n- Three.\n', '- Three.\n'],
    'the first line of a longer bullet': ['- «One.»\n  Two.\n', '- Two.\n'],
    'a paragraph': ['One.\n\n«Two.»\n\nThree.\n', 'One.\n\nThree.\n'],
    'the first paragraph': ['«One.»\n\nTwo.\n', 'Two.\n'],
    'our emptied heading': [`# Top\n\n${HEADING}\n\n- «One.» (miss #1)\n`, '# Top\n'],
    'our heading between others': [`# Top\n\n${HEADING}\n\n- «One.»\n\n## Next\n`, '# Top\n\n## Next\n'],
    'no heading of theirs': ['## Rules\n\n- «One.»\n', '## Rules\n'],
    'no file of theirs': ['«One.»\n', ''],
    'a file that held only our section': [`${HEADING}\n\n- «One.»\n`, null],
    'our file with its front matter': [`---\npaths: a\n---\n\n${HEADING}\n\n- «One.»\n`, null, 'lessons-a.md'],
    'not their front matter': [`---\npaths: a\n---\n\n${HEADING}\n\n- «One.»\n`, '---\npaths: a\n---\n', 'api.md'],
  };
  for (const [title, [before, after, file]] of Object.entries(cases)) {
    it(`takes ${title}`, () => {
      assert.equal(removeRule(...marked(before, file))[0]?.after, after);
      const asWindows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
      assert.equal(removeRule(...marked(asWindows(before), file))[0]?.after, after === null ? null : asWindows(after));
    });
  }

  it('refuses offsets that the file no longer has', () => {
    const [project, file] = marked('«One.»');
    assert.throws(() => removeRule(project, file, { start: 2, end: 9 }), /AGENTS.md no longer has that sentence/);
    assert.throws(() => removeRule(project, 'gone.md', { start: 0, end: 1 }), /gone.md no longer/);
  });
});

describe('rewriting a rule', () => {
  it('changes the one sentence, as text', () => {
    const [edit] = rewriteRule(...marked('- One. «Two.» (miss #2)\r\n'), 'Read @a.md\nand <b>.');
    assert.equal(edit?.after, '- One. Read `@a.md` and \\<b>. (miss #2)\r\n');
  });

  it('keeps the markup where the citation moves', () => {
    const [edit] = rewriteRule(...marked('«**One.** (miss #1)»'), '**One.** Two. (miss #1)');
    assert.equal(edit?.after, '**One.** Two. (miss #1)');
  });

  it('keeps the markup of the words that stay', () => {
    const [edit] = rewriteRule(...marked('- «**Never** skip\n  @a.md.»\n'), 'Mind: **Never** skip @a.md. Nor @b.md.');
    assert.equal(edit?.after, '- Mind: **Never** skip\n  @a.md. Nor `@b.md`.\n');
  });
});
