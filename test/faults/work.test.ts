import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { listRuns as listEvalRuns } from '../../src/evals/runs/store';
import { resumeRun, startRun } from '../../src/flows/engine/engine';
import { listRuns } from '../../src/flows/runs/store';
import { openIndex, usingSessions } from '../../src/sessions/read-sessions';
import { outcomes, run, task } from '../evals/running';
import { loopRepository, NOBODY } from '../support/loops';
import { Scratch } from '../support/scratch';
import { Transcript } from '../support/transcript';
import { contentsOf, runRounds } from './rounds';

describe('a fault in longer work', function () {
  this.timeout(300_000);
  const IDS = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];

  for (const isGrowing of [false, true]) {
    it(`leaves ${isGrowing ? 'a growing' : 'a first'} session index that the next start completes`, () => {
      const template = Scratch.repository();
      return runRounds(
        {
          async prepare() {
            const scratch = template.copy();
            rmSync(scratch.path('~/.claude'), { recursive: true, force: true });
            const transcripts = IDS.map((id) => new Transcript(scratch, id).prompt(`Do ${id}`).reply('Done'));
            if (isGrowing) await openIndex(scratch.project);
            for (const transcript of transcripts) transcript.prompt('More').call('Bash', { command: 'ls' });
            return scratch;
          },
          args: ['sessions'],
          async recover({ scratch, exitCode }) {
            // What cannot be stored is indexed in memory.
            assert.ok(!exitCode);
            const counts = await usingSessions(await openIndex(scratch.project), (sessions) =>
              sessions.map(({ id, prompts, toolCalls, turns }) => [id, prompts, toolCalls, turns.length]),
            );
            assert.deepEqual(
              counts.sort(),
              IDS.map((id) => [id, 2, 1, 2]),
            );
          },
        },
        { kill: 27, ENOSPC: 2, EROFS: 1, EACCES: 3 },
      );
    });
  }

  it("leaves a loop that resumes, and keeps the person's uncommitted work", () => {
    const template = loopRepository({}, { 'notes.txt': 'committed\n' }).write({ 'notes.txt': 'mine\n' });
    const agentCommand = 'echo good > ../value.$$ && mv ../value.$$ value';
    return runRounds(
      {
        prepare: () => template.copy(),
        args: ['run', 'fix', '--agent-command', agentCommand],
        async recover({ scratch, fresh }) {
          const { project } = scratch;
          const [left] = listRuns(project);
          const ended = !left
            ? await startRun(project, { name: 'fix', agentCommand }, NOBODY)
            : left.canResume
              ? await resumeRun(project, 'latest', NOBODY)
              : left;
          assert.deepEqual([ended.state, listRuns(project).length], ['converged', 1]);
          assert.deepEqual(contentsOf(scratch), fresh);
        },
      },
      { kill: 20, ENOSPC: 2, EROFS: 1, EACCES: 1 },
    );
  });

  it('leaves an eval that resumes, with each trial once', () => {
    const template = Scratch.repository(task('fix')).write({ 'AGENTS.md': 'RULE' });
    const agentCommand = '! grep -qs RULE AGENTS.md || touch done';
    return runRounds(
      {
        prepare: () => template.copy(),
        args: ['eval', 'run', '--agent-command', agentCommand, '--no-sandbox', '--trials', '1', '--yes'],
        async recover({ scratch, old }) {
          const [left] = listEvalRuns(scratch.project);
          const ended =
            left?.state === 'finished' ? left : await run(scratch, left ? { resume: true } : { agentCommand });
          assert.deepEqual([ended.state, ...outcomes(ended)], ['finished', 'after pass', 'before fail']);
          assert.deepEqual(contentsOf(scratch), old);
        },
      },
      { kill: 12, ENOSPC: 1, EROFS: 1, EACCES: 1 },
    );
  });
});
