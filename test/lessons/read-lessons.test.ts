import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import { LessonReader } from '../../src/lessons/read-lessons';
import { type Files, Scratch } from '../support/scratch';

const [OURS, KIT] = ['.misslog/memory', '.github/harness/memory'];
const read = (files: Files) => new LessonReader(Scratch.folder(files).project).read();

describe('reading lessons', () => {
  it('finds them in both folders, and skips templates and READMEs', () => {
    const lessons = read({
      [`${OURS}/lessons/db/a.md`]: 'A',
      [`${OURS}/lessons/README.md`]: 'About',
      [`${OURS}/lessons/notes.txt`]: 'Notes',
      [`${KIT}/lessons/_template.md`]: 'Template',
      [`${KIT}/lessons/b.lesson.md`]: '---\nstatus: quarantine\n---\nB',
      [`${KIT}/briefs/c.md`]: 'C',
      [`${KIT}/quarantine/d.md`]: '---\nstatus: promoted\ntype: brief\n---\nD',
      [`${KIT}/radar/e.md`]: 'E',
    });
    assert.deepEqual(
      lessons.map(({ name, kind, isQuarantined }) => `${name} ${kind} ${isQuarantined}`),
      ['a lesson false', 'b.lesson lesson false', 'c brief false', 'd brief true'],
    );
  });

  const STYLES: [text: string, title: string, status?: string, tags?: string[]][] = [
    [
      '---\n# A comment\nsummary: Use UTC\nstatus: active # or not\ntags: [db, 2]\n---\n# Other',
      'Use UTC',
      'active',
      ['db', '2'],
    ],
    ['---\nsummary: Broken: a colon\ntags: a, b\n---\n', 'Broken: a colon', undefined, ['a', 'b']],
    ['---\ntype: brief\n---\n\n<!-- note -->\n## Below the fields\n', 'Below the fields'],
    ['# Brief: split-billing - implemented\n', 'split-billing', 'implemented'],
    ['# Billing\n\n**Status:** Superseded by another\n', 'Billing', 'superseded'],
    ['# Billing\nactive\n', 'Billing', 'active'],
    ['# Billing\nActive users pay.\n- Status: fresh\n', 'Billing'],
    ['', 'file'],
  ];
  for (const [text, title, status, tags = []] of STYLES) {
    it(`understands ${JSON.stringify(text)}, however it was saved`, () => {
      const crlf = text.replaceAll('\n', '\r\n');
      for (const saved of [text, crlf, `\uFEFF${text}`, Buffer.from(`\uFEFF${crlf}`, 'utf16le')]) {
        const [lesson] = read({ [`${KIT}/briefs/file.md`]: saved });
        assert.deepEqual([lesson?.title, lesson?.status, lesson?.tags], [title, status, tags]);
      }
    });
  }

  it('reads only what changed', () => {
    const scratch = Scratch.folder(Object.fromEntries(['a', 'b', 'c'].map((n) => [`${OURS}/lessons/${n}.md`, n])));
    const reader = new LessonReader(scratch.project);
    const [first] = reader.read();
    rmSync(scratch.write({ [`${OURS}/lessons/b.md`]: 'Changed' }).path(`${OURS}/lessons/c.md`));
    const [same, ...others] = reader.read();
    assert.equal(same, first);
    assert.deepEqual(
      others.map(({ title }) => title),
      ['Changed'],
    );
  });

  it('follows no link out of the repository or into quarantine', () => {
    const scratch = Scratch.folder({
      '~/private/diary.md': 'Private',
      'docs/shared.md': 'Shared',
      [`${OURS}/lessons/.keep`]: '',
      [`${OURS}/quarantine/new.md`]: 'Unchecked',
    });
    const links = {
      'lessons/out.md': '~/private/diary.md',
      'lessons/in.md': 'docs/shared.md',
      'lessons/early.md': `${OURS}/quarantine/new.md`,
      'lessons/gone.md': 'nothing.md',
      'lessons/loop': `${OURS}/lessons`,
      briefs: '~/private',
    };
    for (const [link, target] of Object.entries(links))
      symlinkSync(scratch.path(target), scratch.path(`${OURS}/${link}`));
    assert.deepEqual(
      new LessonReader(scratch.project).read().map(({ name }) => name),
      ['in', 'new'],
    );
  });
});
