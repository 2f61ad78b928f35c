import assert from 'node:assert/strict';
import { listing, onlyProblem, problemsOf, repair, skill, withFields } from '../harness/scanning';
import { type Files, Scratch } from '../support/scratch';

const KIRO = '.kiro/skills/ship/SKILL.md';
const CLAUDE = '.claude/skills/ship/SKILL.md';
const LONG = 'Ships a release, with notes. '.repeat(12).trim();

describe('skills', () => {
  const sound: [name: string, files: Files][] = [
    ['extra keys', { [KIRO]: withFields('name: ship', 'description: Ships', 'metadata:', '  owner: ops') }],
    ['a block description that Kiro does not read', { [CLAUDE]: skill('ship', '>\n  Ships') }],
    ['copies that differ in line ends', { [KIRO]: skill('ship'), [CLAUDE]: skill('ship').replaceAll('\n', '\r\n') }],
    ['one name in two packages', { [`api/${KIRO}`]: skill('ship'), [`web/${KIRO}`]: skill('ship', 'Ships the site') }],
  ];
  for (const [name, files] of sound) {
    it(`have no problem with ${name}`, async () => {
      const scratch = Scratch.folder(files);
      assert.deepEqual(Object.keys(await listing(scratch)), Object.keys(files));
      assert.deepEqual(await problemsOf(scratch), []);
    });
  }

  const mendable: [name: string, before: string, line: number, message: RegExp, after: string][] = [
    ['no name', withFields('description: Ships a release'), 1, /no "name"/, skill('"ship"')],
    ["a name that is not the folder's", skill('release'), 2, /must match its folder/, skill('"ship"')],
    ['an unquoted colon', skill('ship', 'Use when: shipping'), 3, /YAML/, skill('ship', '"Use when: shipping"')],
    ['a block description', skill('ship', `|\n  ${LONG}\n\n  # 2`), 3, /block/, skill('ship', `"${LONG} # 2"`)],
  ];
  for (const [name, before, line, message, after] of mendable) {
    it(`are reported and repaired for ${name}`, async () => {
      const scratch = Scratch.folder({ [KIRO]: before });
      await repair(scratch, await onlyProblem(scratch, line, message));
      assert.equal(scratch.read(KIRO), after);
    });
  }

  const uncertain: [name: string, files: Files, line: number, message: RegExp][] = [
    ['no description', { [KIRO]: withFields('name: ship') }, 1, /no "description"/],
    ['too long a description', { [KIRO]: skill('ship', 'x'.repeat(1025)) }, 3, /1025 characters/],
    ['no folder', { '.kiro/skills/ship.md': skill('ship') }, 1, /folder of its own/],
    ['copies that drifted', { [KIRO]: skill('ship'), [CLAUDE]: skill('ship', 'Other') }, 1, /differs .* in \.kiro\//],
  ];
  for (const [name, files, line, message] of uncertain) {
    it(`are reported for ${name}`, async () => {
      assert.equal((await onlyProblem(Scratch.folder(files), line, message)).repair, undefined);
    });
  }

  it('with broken front matter are loaded by Claude Code alone', async () => {
    const broken = skill('ship', 'Use when: shipping');
    assert.deepEqual(await listing(Scratch.folder({ [KIRO]: broken, [CLAUDE]: broken })), {
      [KIRO]: 'never: nobody',
      [CLAUDE]: 'on demand: claude',
    });
  });

  it('are not loaded from a lower-case skill.md', async () => {
    const file = '.claude/skills/ship/skill.md';
    const scratch = Scratch.folder({ [file]: skill('ship') });
    assert.deepEqual(await listing(scratch), { [file]: 'never: nobody' });
    const problem = await onlyProblem(scratch, 1, /in capitals/);
    await repair(scratch, problem);
    assert.equal(scratch.read(CLAUDE), skill('ship'));
  });
});
