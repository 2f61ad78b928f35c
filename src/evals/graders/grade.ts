import * as z from 'zod/mini';

/** From what decides a trial first to what decides it last. */
const VERDICTS = ['fail', 'error', 'pending', 'unknown', 'pass'] as const;

export const gradeSchema = z.object({
  kind: z.enum(['run', 'guard', 'changed', 'unchanged', 'model', 'person', 'review']),
  /** As it is written in task.md: `run: npm test`. */
  grader: z.string(),
  /** `pending` waits for a person. `error` is a grader that could not run, which is not the agent's failure. */
  verdict: z.enum(VERDICTS),
  /** One line. For `pending`, the question. */
  detail: z.string(),
  /** A person's, which stands above the verdict. That stays, so a model's agreement with people can be counted. */
  answer: z.optional(z.enum(['pass', 'fail'])),
});

export type Grade = z.infer<typeof gradeSchema>;
export type Verdict = Grade['verdict'];
export type Judgement = Pick<Grade, 'verdict' | 'detail'>;

/** A trial passes when every grader does. One failure settles it, whatever the others would have said. */
export function outcomeOf(grades: readonly Pick<Grade, 'verdict' | 'answer'>[]): Verdict {
  return VERDICTS.find((each) => grades.some(({ verdict, answer }) => (answer ?? verdict) === each)) ?? 'unknown';
}
