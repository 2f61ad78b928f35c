import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { lines, link, listing, onlyProblem, problemsOf, repair, withFields } from '../harness/scanning';
import { Scratch } from '../support/scratch';

const KIRO = '.kiro/steering/api.md';
const CLAUDE = '.claude/rules/api.md';
const COPILOT = '.github/instructions/api.instructions.md';
const CURSOR = '.cursor/rules/api.mdc';

const matching = (...pattern: string[]) => withFields('inclusion: fileMatch', `fileMatchPattern:${pattern.join('\n')}`);
const crlf = (text: string) => text.replaceAll('\n', '\r\n');
const MANUAL = withFields('inclusion: manual');

describe('steering', () => {
  const sound: [name: string, file: string, text: string | Buffer, listed: string][] = [
    ['no front matter', KIRO, '# API\n', 'always: kiro'],
    ['an empty file', KIRO, '', 'always: kiro'],
    ['a rule line at the top', KIRO, lines('---', '', 'Keep it short.', '', '---'), 'always: kiro'],
    ["Kiro's template comment alone", KIRO, lines('<!------', 'Add rules here', '------>', '# API'), 'always: kiro'],
    ['a byte order mark and no front matter', KIRO, '\uFEFF# API\n', 'always: kiro'],
    ['manual inclusion', KIRO, MANUAL, 'on #api: kiro'],
    ['a quoted key', KIRO, withFields('"inclusion": manual'), 'on #api: kiro'],
    ['padded fences', KIRO, lines('---  ', 'inclusion: manual', '--- '), 'on #api: kiro'],
    ['CRLF', KIRO, crlf(matching(' "src/**"')), 'for src/**: kiro'],
    ['a damaged character', KIRO, Buffer.from(`${MANUAL}caf\xE9`, 'latin1'), 'on #api: kiro'],
    ['100 KB', KIRO, MANUAL + 'Keep it short.\n'.repeat(7000), 'on #api: kiro'],
    ['auto inclusion', KIRO, withFields('inclusion: auto', 'name: api', 'description: Routes'), 'on demand: kiro'],
    ['commas in braces', KIRO, matching(' "src/**/*.{ts,tsx}"'), 'for src/**/*.{ts,tsx}: kiro'],
    ['a list of patterns', KIRO, matching('', '  - src/**', '  - db/**'), 'for src/**, db/**: kiro'],
    ['a list of paths', CLAUDE, withFields('paths:', '- src/**', '- db/**'), 'for src/**, db/**: claude copilot'],
    ['comma-joined paths', CLAUDE, withFields('paths: a/*.{c,h},db/**'), 'for a/*.{c,h}, db/**: claude copilot'],
    ['every file', COPILOT, withFields('applyTo: "**"'), 'always: copilot'],
    ['comma-joined globs', COPILOT, withFields('applyTo: "src/**, db/**"'), 'for src/**, db/**: copilot'],
    ['no front matter', COPILOT, '# API\n', 'when attached: copilot'],
    ['unquoted globs', CURSOR, withFields('globs: *.ts,*.tsx', 'alwaysApply: false'), 'for *.ts, *.tsx: cursor'],
    ['a description alone', CURSOR, withFields('description: Use for: routes', 'globs:'), 'on demand: cursor'],
  ];
  for (const [name, file, text, listed] of sound) {
    it(`reads ${name} in ${file}`, async () => {
      const scratch = Scratch.folder({ [file]: text });
      assert.deepEqual(await listing(scratch), { [file]: listed });
      assert.deepEqual(await problemsOf(scratch), []);
    });
  }

  const mendable: [name: string, before: string, line: number, message: RegExp, after: string][] = [
    ['a comma-joined pattern', matching(' "a/*.{c,h}, db/**"'), 3, /comma-joined/, matching(' ["a/*.{c,h}", "db/**"]')],
    ['a comma at the end', matching(' "src/**,"'), 3, /comma-joined/, matching(' ["src/**"]')],
    ['commas, with CRLF', crlf(matching(' a/**,b/** # why')), 3, /comma/, crlf(matching(' ["a/**", "b/**"] # why'))],
    ['commas in a list', matching('', '  # why', '  - a/**,b/**'), 3, /comma/, matching(' ["a/**", "b/**"] # why')],
    ['an unquoted star', matching(' **/*.ts'), 3, /YAML/, matching(' "**/*.ts"')],
    ['an unquoted star with a comment', matching(' **/*.ts # why'), 3, /YAML/, matching(' "**/*.ts" # why')],
    ['unquoted stars in brackets', matching(' [**/*.c, **/*.h]'), 3, /YAML/, matching(' ["**/*.c", "**/*.h"]')],
    ['an unquoted star in a list', matching('', '  - **/*.ts'), 4, /YAML/, matching('', '  - "**/*.ts"')],
    ['an escaped star', matching(' "src/\\*.ts"'), 3, /YAML/, matching(' "src/*.ts"')],
    ['an unquoted colon', withFields('description: See: bug #4'), 2, /YAML/, withFields('description: "See: bug #4"')],
    ['inner quotes', withFields('title: "a" or "b"'), 2, /YAML/, withFields('title: "\\"a\\" or \\"b\\""')],
    ['a hint in brackets', withFields('hint: [file] [line]'), 2, /YAML/, withFields('hint: "[file] [line]"')],
    [
      'a colon beside block text',
      withFields('title: a: b', 'notes: |', '  - *not* YAML'),
      2,
      /YAML/,
      withFields('title: "a: b"', 'notes: |', '  - *not* YAML'),
    ],
    ['an indented closing fence', MANUAL.replace('\n---', '\n  ---'), 3, /indented/, MANUAL],
    ['a byte order mark', `\uFEFF${MANUAL}`, 1, /byte order mark/, MANUAL],
    ['a blank first line', `\n${MANUAL}`, 2, /must open the file/, MANUAL],
    ['a comment on top', `<!-- x -->\n${MANUAL}`, 2, /must open/, MANUAL.replace('---\n\n', '---\n<!-- x -->\n\n')],
    [
      'a misspelled inclusion',
      withFields('inclusion: Manual'),
      2,
      /no inclusion "Manual"/,
      withFields('inclusion: "manual"'),
    ],
    [
      'auto inclusion without a name',
      withFields('inclusion: auto', 'description: Routes'),
      2,
      /needs a "name"/,
      withFields('name: "api"', 'inclusion: auto', 'description: Routes'),
    ],
  ];
  for (const [name, before, line, message, after] of mendable) {
    it(`reports and repairs ${name}`, async () => {
      const scratch = Scratch.folder({ [KIRO]: before });
      await repair(scratch, await onlyProblem(scratch, line, message));
      assert.equal(scratch.read(KIRO), after);
    });
  }

  const uncertain: [name: string, text: string, line: number, message: RegExp][] = [
    ['no closing fence', lines('---', 'inclusion: manual', '', '# API'), 1, /no closing/],
    ['a key twice', withFields('inclusion: manual', 'inclusion: always'), 3, /unique/],
    ['an invented inclusion', withFields('inclusion: conditional'), 2, /must be one of/],
    ['no pattern', matching(' ""'), 2, /needs a "fileMatchPattern"/],
    ['a pattern with no folder part', matching(' "*.py"'), 3, /root only/],
  ];
  for (const [name, text, line, message] of uncertain) {
    it(`reports ${name}, and guesses no repair`, async () => {
      assert.equal((await onlyProblem(Scratch.folder({ [KIRO]: text }), line, message)).repair, undefined);
    });
  }

  const partlyBroken: [file: string, text: string, listed: string][] = [
    [KIRO, matching(' a/**,b/**'), 'never: nobody'],
    [KIRO, matching(' ["a/**,b/**", "db/**"]'), 'for db/**: kiro'],
    [CLAUDE, withFields('paths: **/*.ts'), 'for **/*.ts: claude copilot'],
  ];
  for (const [file, text, listed] of partlyBroken) {
    it(`says of a flawed ${file} that it applies ${listed}`, async () => {
      assert.deepEqual(await listing(Scratch.folder({ [file]: text })), { [file]: listed });
    });
  }

  it('will not repair a file whose damaged character would be lost', async () => {
    const bytes = Buffer.from(`${matching(' a/**,b/**')}caf\xE9`, 'latin1');
    const scratch = Scratch.folder({ [KIRO]: bytes });
    await assert.rejects(repair(scratch, await onlyProblem(scratch, 3, /comma-joined/)), /not valid UTF-8/);
    assert.deepEqual(readFileSync(scratch.path(KIRO)), bytes);
  });

  const misnamed: [from: string, to: string, text: string][] = [
    ['.cursor/rules/api.md', CURSOR, withFields('alwaysApply: true')],
    ['.github/instructions/api.md', COPILOT, withFields('applyTo: src/**')],
  ];
  for (const [from, to, text] of misnamed) {
    it(`renames ${from}`, async () => {
      const scratch = Scratch.folder({ [from]: text });
      await repair(scratch, await onlyProblem(scratch, 1, /\.md/));
      assert.deepEqual([scratch.has(from), scratch.read(to)], [false, text]);
    });

    it(`does not rename ${from} over another file`, async () => {
      assert.equal((await onlyProblem(Scratch.folder({ [from]: text, [to]: text }), 1, /\.md/)).repair, undefined);
    });

    it(`does not rename the file behind a linked ${from}`, async () => {
      const scratch = link(Scratch.folder({ 'docs/api.md': text }), { [from]: '../../docs/api.md' });
      assert.equal((await onlyProblem(scratch, 1, /\.md/)).repair, undefined);
    });
  }
});
