import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { MemoryReader } from '../../src/memories/memory-reader';
import { markReviewed, memoryDiff, trackMemories, versionText } from '../../src/memories/versions';
import { readMemories } from '../../src/overview/memories';
import { Scratch } from '../support/scratch';
import { claudeFile, read, states, track, tracked } from './stores';

const LESSON = '.misslog/memory/lessons/port.md';
const changedLines = (diff: string) => diff.split('\n').filter((line) => /^[+-](?![+-])/.test(line));

describe('versions of a memory', () => {
  let scratch: Scratch;
  const save = (text: string) => scratch.write({ [claudeFile(scratch, 'port.md')]: text });
  const see = (text: string) => tracked(save(text), 'port');
  beforeEach(() => (scratch = Scratch.repository()));

  it('lists what it cannot record, says so, and records it later', async () => {
    const scratch = Scratch.repository();
    scratch.write({ [claudeFile(scratch, 'a.md')]: 'One', '.git/misslog/memories/texts/file': '' });
    const { memories, notes } = await readMemories(scratch.project);
    assert.equal(memories[0]?.content, 'One');
    assert.match(notes.at(-1)?.message ?? '', /^No version of the memories could be recorded\. Cannot write in /);
    rmSync(scratch.path('.git/misslog/memories/texts'), { recursive: true });
    assert.deepEqual(
      (await readMemories(scratch.project)).notes.filter(({ isProblem }) => isProblem),
      [],
    );
    assert.equal(scratch.read('.git/misslog/memories/texts'), 'One');
  });

  it('marks it new, changed and deleted until each is reviewed, and keeps every text', async () => {
    const first = await see('3000 é\n');
    assert.equal(first.state, 'new');
    await markReviewed(scratch.project, [first]);
    assert.deepEqual(await states(scratch), ['port: reviewed']);
    assert.equal((await see('4000\n')).state, 'changed');
    rmSync(scratch.path(claudeFile(scratch, '')), { recursive: true });
    const gone = await tracked(scratch, 'port');
    assert.deepEqual([gone.state, gone.content, gone.id], ['deleted', '4000\n', first.id]);
    await markReviewed(scratch.project, [gone]);
    assert.deepEqual(await states(scratch), []);
    assert.deepEqual(
      [1, 2, 3].map((number) => versionText(scratch.project, first.id, number)),
      ['3000 é\n', '4000\n', null],
    );
    assert.equal((await see('5000\n')).state, 'new');
  });

  it('compares with the reviewed version, or else shows the latest change', async () => {
    const diff = async (text: string, from?: number, to?: number) =>
      changedLines(memoryDiff(scratch.project, await see(text), from, to));
    assert.deepEqual(await diff('a\n'), ['+a']);
    assert.deepEqual(await diff('b\n'), ['-a', '+b']);
    await markReviewed(scratch.project, await track(scratch));
    assert.deepEqual(await diff('b\n'), ['-a', '+b']);
    await see('c\n');
    assert.deepEqual(await diff('d\n'), ['-b', '+d']);
    assert.deepEqual(await diff('d\n', 3, 1), ['-c', '+a']);
    await assert.rejects(diff('d\n', 9), /has no version 9/);
  });

  it('reviews only the version that was shown', async () => {
    const shown = await see('a\n');
    await see('b\n');
    await markReviewed(scratch.project, [shown]);
    assert.deepEqual(await states(scratch), ['port: changed']);
  });

  it('records a change once however many look, and never from a reading that was overtaken', async () => {
    const stale = await read(save('a\n'));
    await trackMemories(scratch.project, stale);
    await sleep(5);
    save('b\n');
    await Promise.all([track(scratch), track(scratch), track(scratch)]);
    const [memory] = await trackMemories(scratch.project, stale);
    assert.deepEqual([memory?.versions.length, memory?.content], [2, 'b\n']);
  });

  it('writes nothing in an untrusted project', async () => {
    const project = { ...save('a\n').project, trusted: false };
    const memories = await trackMemories(project, await new MemoryReader(project).read());
    assert.equal(versionText(project, memories[0]?.id ?? '', 1), 'a\n');
    await assert.rejects(markReviewed(project, memories), /not trusted/);
    assert.equal(scratch.has('.git/misslog'), false);
  });

  it('never gives a wrong text from a damaged store, and leaves a newer one alone', async () => {
    await see('a\n');
    const memory = await see('b\n');
    scratch.write({ '.git/misslog/memories/texts': 'xx' });
    assert.throws(() => memoryDiff(scratch.project, memory), /version 1 .* is missing/);
    scratch.write({ '.git/misslog/memories/versions.json': { version: 99 } });
    await assert.rejects(track(scratch), /newer Misslog/);
  });
});

describe('versions of a committed lesson', () => {
  it("takes HEAD's for the reviewed one, even at first sight", async () => {
    const scratch = Scratch.repository({ [LESSON]: '# Port\n3000\n' }).write({ [LESSON]: '# Port\n4000\n' });
    const lesson = await tracked(scratch, 'Port');
    assert.equal(lesson.state, 'changed');
    assert.deepEqual(changedLines(memoryDiff(scratch.project, lesson)), ['-3000', '+4000']);
    assert.deepEqual(await states(scratch.commit()), ['Port: reviewed']);
    rmSync(scratch.path(LESSON));
    assert.deepEqual(await states(scratch), ['Port: deleted']);
    assert.deepEqual(await states(scratch.commit()), []);
  });

  it('is not changed by the line ends that git gave it', async () => {
    const scratch = Scratch.repository({ [LESSON]: '# Port\n3000\n' }).write({ [LESSON]: '# Port\r\n3000\r\n' });
    assert.deepEqual(await states(scratch), ['Port: reviewed']);
  });

  it('is seen to vanish where git ignores it', async () => {
    const scratch = Scratch.repository({ '.gitignore': '.misslog/\n', [LESSON]: '# Port\n' });
    await track(scratch);
    rmSync(scratch.path('.misslog'), { recursive: true });
    assert.deepEqual(await states(scratch), ['Port: deleted']);
  });

  it('is seen to vanish before it was committed, unless it waited in quarantine', async () => {
    const files = {
      [LESSON]: '# Port\n',
      '.claude/agent-memory/reviewer/style.md': '# Style\n',
      '.misslog/memory/quarantine/guess.md': '# Guess\n',
    };
    const scratch = Scratch.repository().write(files);
    await track(scratch);
    for (const file of Object.keys(files)) rmSync(scratch.path(file));
    await track(scratch);
    assert.deepEqual(await states(scratch), ['Port: deleted', 'Style: deleted']);
  });

  it('is not deleted by leaving the branch that it was committed to unseen', async () => {
    const scratch = Scratch.repository();
    scratch.git('switch', '--quiet', '--create', 'topic');
    await track(scratch.write({ [LESSON]: '# Port\n' }));
    scratch.commit().git('switch', '--quiet', 'main');
    assert.deepEqual(await states(scratch), []);
  });

  it('is not deleted by a branch or worktree that lacks it', async () => {
    const scratch = Scratch.repository();
    scratch.git('worktree', 'add', '--quiet', '../linked');
    scratch.git('switch', '--quiet', '--create', 'topic');
    assert.deepEqual(await states(scratch.write({ [LESSON]: '# Port\n' })), ['Port: new']);
    assert.deepEqual(await states(scratch.commit()), ['Port: reviewed']);
    assert.deepEqual(await states(new Scratch(scratch.path('../linked'))), []);
    scratch.git('switch', '--quiet', 'main');
    assert.deepEqual(await states(scratch), []);
    scratch.git('switch', '--quiet', 'topic');
    assert.equal((await tracked(scratch, 'Port')).versions.length, 1);
  });
});
