import assert from 'node:assert/strict';
import { Scratch, type Files } from '../support/scratch';
import { grouped, link, problemsOf, repair, withFields } from './scanning';

describe('a repair of a file outside the project', () => {
  const CASES: Record<string, [files: Files, links: Record<string, string>, problem: RegExp]> = {
    'a linked file': [
      { '../a.md': withFields('inclusion: Always') },
      { '.kiro/steering/a.md': '../../../a.md' },
      /no inclusion/,
    ],
    'a linked folder': [{ '../notes/a/skill.md': 'A' }, { '.kiro/skills': '../../notes' }, /in capitals/],
    "a hook's script": [{ '../a.sh': '', '.codex/hooks.json': grouped('Stop', '../a.sh') }, {}, /not executable/],
    "a link to a hook's script": [
      { '../a.sh': '', '.codex/hooks.json': grouped('Stop', './b.sh') },
      { 'b.sh': '../a.sh' },
      /not executable/,
    ],
  };
  for (const [name, [files, links, message]] of Object.entries(CASES)) {
    it(`is not offered for ${name}`, async () => {
      const [problem] = await problemsOf(link(Scratch.folder(files), links));
      assert.match(problem?.message ?? '', message);
      assert.equal(problem?.repair, undefined);
    });
  }

  it('stays in a folder of the project that is called ~', async () => {
    const scratch = Scratch.repository({ './~/.cursor/rules/a.md': withFields('alwaysApply: true') });
    const [problem] = await problemsOf(scratch);
    assert.ok(problem);
    await repair(scratch, problem);
    assert.deepEqual([scratch.has('./~/.cursor/rules/a.mdc'), scratch.has('~/.cursor')], [true, false]);
  });

  it("is offered for the user's own file", async () => {
    const [problem] = await problemsOf(Scratch.folder({ '~/.kiro/steering/a.md': withFields('inclusion: Always') }));
    assert.ok(problem?.repair);
  });
});
