import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { readReported } from '../../../src/inbox/reported/read-reported';
import { type Files, Scratch } from '../../support/scratch';

const LOG = 'docs/failure-log.md';
const read = (files: Files) => readReported(Scratch.folder(files).project, LOG);

/** Each lesson as "what → fix @ date". */
async function lessons(text: string, file = 'tasks/lessons.md'): Promise<string[]> {
  const found = await read({ [file]: text });
  return found.map(({ what, fix, date }) => what + (fix ? ` → ${fix}` : '') + (date ? ` @ ${date}` : ''));
}

describe('lessons files', () => {
  it('reads a heading per entry, however its labels drift', async () => {
    const text = `# Lessons

Read this before you start.
- Newest first

## 2027-01-04: Seed data
**Symptom:** The seed was overwritten.
**Cause**: A reset script.

- Fix: Restored it.
- **Rule:** Never reset the shared database.
---
## 2. Flaky clock (2026)
Problem: A test read the clock. Fix: Pass the time in.

## [L-3] Lock file edited by hand
It drifted from the manifest.

## 2026年12月1日 設定
- **問題**：本番の設定を書き換えた
- **対策**：読み取り専用にする
`;
    assert.deepEqual(await lessons(text), [
      'The seed was overwritten. → Never reset the shared database. @ 2027-01-04',
      'A test read the clock. → Pass the time in.',
      'Lock file edited by hand',
      '本番の設定を書き換えた → 読み取り専用にする @ 2026-12-01',
    ]);
  });

  it('reads fields that are headings', async () => {
    const text = `# Errors\n\n## [ERR-20270102-001] build\n\n**Priority**: high\n\n### Summary\nThe build ran in the wrong folder.\n
### Error\n\`\`\`\nENOENT\n\`\`\`\n\n### Suggested Fix\nRun it in web.\n\n### Metadata\n- Reproducible: yes\n`;
    assert.deepEqual(await lessons(text, '.learnings/ERRORS.md'), [
      'The build ran in the wrong folder. → Run it in web. @ 2027-01-02',
    ]);
  });

  it('reads several entries under one date or topic', async () => {
    const text = `## 2027-01-04\n- Mistake: Pushed to main\n- Rule: Use a branch\n- Mistake: Skipped a test\n- Rule: Fix it\n
## Styles\n- Used pixels\n  for fonts\n- 2027-01-05: Inlined colours\n`;
    assert.deepEqual(await lessons(text, 'MISTAKES.md'), [
      'Pushed to main → Use a branch @ 2027-01-04',
      'Skipped a test → Fix it @ 2027-01-04',
      'Used pixels for fonts',
      'Inlined colours @ 2027-01-05',
    ]);
  });

  it('reads tables, but no legend', async () => {
    const text = `| Severity | Description |\n|---|---|\n| High | Data is lost |\n
| Date | Mistake | Prevention |\n|---|---|---|\n| 2027/1/4 | Ran \`a \\| b\` | Ask |\n| | | |\n`;
    assert.deepEqual(await lessons(text), ['Ran `a | b` → Ask @ 2027-01-04']);
  });

  it('reads free text', async () => {
    const text = '# Lessons\n\nThis file is for us.\n\nThe agent dropped a column.\n\nIt also guessed a URL.\n';
    assert.deepEqual(await lessons(text), ['The agent dropped a column.', 'It also guessed a URL.']);
  });

  it('takes no template for an entry', async () => {
    const text = `# Lessons\n\nOne entry for each correction.\n\n\`\`\`md\n## Title\n- Mistake: what\n\`\`\`\n<!--\n- Hidden\n-->\n
## Format\n- Date first\n\n## YYYY-MM-DD\n- Mistake: something\n\n## Entries\n- [what went wrong]\n- None yet\n`;
    assert.deepEqual(await lessons(text), []);
  });

  it("reads steering only under a heading about lessons, and never Misslog's own rules", async () => {
    const text = `---\ninclusion: always\n---\n# Rules\n- Use tabs\n\n## Lessons learned\n- Run the migration first\n
## Lessons from the miss log\n\n- Keep tests strict. (miss #1)\n- Reworded by hand\n`;
    for (const file of ['AGENTS.md', 'CLAUDE.md', '.kiro/steering/tech.md']) {
      assert.deepEqual(await lessons(text.replaceAll('\n', '\r\n'), file), ['Run the migration first']);
    }
    assert.deepEqual(await lessons(text, 'docs/course.md'), []);
    assert.deepEqual(await lessons('## Lessons from the miss log\n\n- Reworded\n', '.kiro/steering/lessons.md'), []);
  });

  it("leaves out the miss log's table, and reads a log that has none", async () => {
    const table = '# Log\n\n- A note\n\n| # | What happened | Times |\n|---|---|---|\n| 1 | Pushed to main | 2 |\n';
    assert.deepEqual(await lessons(table, LOG), []);
    assert.ok((await lessons(table, 'MISTAKES.md')).includes('Pushed to main'));
    assert.deepEqual(await lessons('# Log\n\n## 1. Pushed to main\nTwice.\n', LOG), ['Pushed to main']);
  });

  it('gives the place, and an id that survives a move', async () => {
    const [first] = await read({ 'MISTAKES.md': '- Pushed to main\n' });
    const [, moved] = await read({ 'tasks/lessons.md': '\uFEFF---\na: b\n---\n- New\n- Pushed to main\n' });
    assert.deepEqual([moved?.id, moved?.path, moved?.line], [first?.id, 'tasks/lessons.md', 5]);
  });

  it('reads a linked file once, and goes past one that it cannot read', async () => {
    const scratch = Scratch.folder({ 'AGENTS.md': '## Past mistakes\n- Pushed to main\n', [`${LOG}/a`]: '' });
    symlinkSync('AGENTS.md', scratch.path('CLAUDE.md'));
    assert.equal((await readReported(scratch.project, LOG)).length, 1);
  });
});
