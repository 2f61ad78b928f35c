import type { Grade } from '../../src/evals/graders/grade';
import type { Run, Trial } from '../../src/evals/runs/run';
import { writeRun, writeTrial } from '../../src/evals/runs/store';
import type { Project } from '../../src/project/project';

const TESTS = { kind: 'run', grader: 'run: npm test', detail: '' } as const;
const JUDGED = { kind: 'model', grader: 'model: Is it tidy?', detail: 'The model has spoken.' } as const;

/** By letter: passed, failed, error, timed out, waits for a person, and a model's yes, no and unknown. */
const TRIALS: Record<string, Pick<Trial, 'ending'> & { grades: Grade[] }> = {
  P: { ending: 'done', grades: [{ ...TESTS, verdict: 'pass' }] },
  F: { ending: 'done', grades: [{ ...TESTS, verdict: 'fail' }] },
  E: { ending: 'error', grades: [] },
  T: { ending: 'timed-out', grades: [] },
  W: { ending: 'done', grades: [{ kind: 'person', grader: 'person: Is it clear?', verdict: 'pending', detail: '' }] },
  Y: { ending: 'done', grades: [{ ...JUDGED, verdict: 'pass' }] },
  N: { ending: 'done', grades: [{ ...JUDGED, verdict: 'fail' }] },
  U: { ending: 'done', grades: [{ ...JUDGED, verdict: 'unknown' }] },
};

/** `{ cancel: 'PFF PPP' }` is one task, with `after` last. A task whose name starts with "held" is held out. */
export function runOf(
  outcomes: Record<string, string>,
  fields: Partial<Run> = {},
  fieldsOf: (trial: Trial) => Partial<Trial> = () => ({}),
): Run {
  const rows = Object.entries(outcomes).map(([task, text]) => [task, text.split(' ')] as const);
  const first = rows[0]?.[1] ?? [];
  const arms = first.map((_, index) => {
    const without = first.length > 2 && index < first.length - 1 ? `item-${index + 1}` : undefined;
    const name = index === first.length - 1 ? 'after' : without ? `without ${without}` : 'before';
    return {
      name,
      label: `the ${name} harness`,
      digest: name,
      differs: name === 'after' ? [] : ['AGENTS.md'],
      without,
    };
  });
  const startedAt = fields.startedAt ?? '2027-01-04T10:00:00.000Z';
  const trials = rows.flatMap(([task, byArm]) =>
    arms.flatMap(({ name: arm }, index) =>
      Array.from(byArm[index] ?? '', (letter, position) => {
        const { ending = 'error', grades = [] } = TRIALS[letter] ?? {};
        const rest = { flags: [], hooks: 'fired' as const, usage: {}, ms: 1000, finishedAt: startedAt };
        const trial: Trial = { task, arm, number: position + 1, ending, grades, ...rest };
        return { ...trial, ...fieldsOf(trial) };
      }),
    ),
  );
  return {
    ...{ id: `run-${startedAt.slice(0, 10)}`, state: 'finished', startedAt, arms, trials, spent: {}, notes: [] },
    ...{ agent: 'claude', agentName: 'Claude Code', model: 'sonnet', sandbox: 'none' },
    trialsEach: first[0]?.length ?? 1,
    tasks: rows.map(([name]) => ({ name, digest: name, holdout: name.startsWith('held'), misses: [] })),
    ...fields,
  };
}

export async function storeRun(project: Project, run: Run): Promise<void> {
  await writeRun(project, run.id, run);
  for (const trial of run.trials) {
    const diff = `--- a/booking.ts\n+++ b/booking.ts\n@@ -1 +1 @@\n-keep();\n+cancel(${trial.number});\n`;
    await writeTrial(project, run.id, trial, { transcript: `# The transcript of ${trial.arm}\n`, diff });
  }
}
