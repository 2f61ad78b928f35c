import assert from 'node:assert/strict';
import { Scratch } from '../support/scratch';
import { Transcript } from '../support/transcript';

describe('misslog skill', () => {
  const FILE = '.kiro/skills/ship/SKILL.md';
  const withSession = () => {
    const scratch = Scratch.repository({ '.kiro/steering/a.md': 'Be brief.\n' });
    new Transcript(scratch, 'abc123').prompt('Cut a release').call('Bash', { command: 'npm version minor' });
    return scratch;
  };

  it('shows the skill, and writes nothing without consent', async () => {
    const scratch = withSession();
    const { exitCode, stdout, stderr } = await scratch.misslog('skill', 'abc');
    assert.match(stdout, /^\+name: cut-release$[^]*^\+1\. Run `npm version minor`\.$/m);
    assert.match(stderr, /--yes/);
    assert.deepEqual([exitCode, scratch.git('status', '--short')], [2, '']);
  });

  it('writes it under a given name, never over another, and can be undone', async () => {
    const scratch = withSession();
    const args = ['skill', 'abc', '--name', 'ship', '--yes'];
    const { name, files } = await scratch.json<{ name: string; files: { path: string }[] }>(...args);
    assert.deepEqual([name, files.map(({ path }) => path)], ['ship', [FILE]]);
    assert.match(scratch.read(FILE), /^---\nname: ship\n/);
    assert.match((await scratch.misslog(...args)).stderr, /already a skill/);

    await scratch.json('undo');
    assert.equal(scratch.has('.kiro/skills'), false);
  });

  it('names a session that is not there', async () => {
    assert.match((await withSession().misslog('skill', 'zzz')).stderr, /No session here .* "zzz"/);
  });
});
