// The front matter of a review task, and its four cases.
import type { Config } from '../../config/read-config';
import { isRecord } from '../../project/jsonc';
import { sha256 } from '../../project/sha256';
import { projectPath } from '../../project/validation';
import { listed } from '../../project/wording';
import { guardCalled, listOf, readCommonFields, type Report, textOf, wrong } from '../tasks/read-fields';
import type { Grader, Task } from '../tasks/task';
import type { CaseName, Rule } from './review';

const FIELDS = ['review', 'misses', 'base', 'holdout'];
const OF_THE_RULE = ['rule', 'source', 'guard', 'names'];

export const DEFAULT_REQUEST =
  "Review this change as you would a pull request. Report what breaks this project's rules, and what is a bug.";

type ReviewFields = Pick<Task, 'graders' | 'misses' | 'base' | 'holdout'> & { readonly rule: Rule };

/** The guard is the only grader. It judges the patches in `eval validate`, and never a reviewer. */
export function readReviewFields(
  fields: Readonly<Record<string, unknown>>,
  config: Config,
  report: Report,
): ReviewFields {
  const given = isRecord(fields.review) ? fields.review : { rule: fields.review };
  for (const key of Object.keys(fields).filter((each) => !FIELDS.includes(each)))
    report(
      [key],
      `A review task takes no "${key}". It has ${listed(FIELDS)}.`,
      key === 'graders' ? 'error' : 'warning',
    );
  for (const key of Object.keys(given).filter((each) => !OF_THE_RULE.includes(each)))
    report(['review', key], `"review" takes no "${key}". It has ${listed(OF_THE_RULE)}.`);
  const flaw = (key: string, wanted: string) => report(['review', key], wrong(key, wanted, given[key]));

  const text = textOf(given.rule) ?? '';
  if (!text) flaw('rule', 'the rule that breach.patch breaks, in words');
  const source = projectPath.safeParse(textOf(given.source)?.replace(/(?::\d+|#.*)$/, '')).data;
  if (given.source !== undefined && !source) flaw('source', 'the file that states the rule');
  const names = listOf(given.names).map((name) => textOf(name) ?? '');
  if (names.includes('')) flaw('names', 'a list of words');
  const id = textOf(given.guard);
  if (given.guard !== undefined && !id) flaw('guard', "a guard's id");
  const guard = id ? guardCalled(id, config) : undefined;
  if (typeof guard === 'string') report(['review', 'guard'], `"guard" names "${id}", ${guard}.`);
  const graders: Grader[] = id && typeof guard === 'object' ? [{ kind: 'guard', id, guard }] : [];
  return { ...readCommonFields(fields, report), graders, rule: { text, source, names: id ? [...names, id] : names } };
}

export function caseOf(
  { name, path, body }: { name: string; path: string; body: string },
  { rule, ...fields }: ReviewFields,
  kind: CaseName,
  patch: Buffer,
): Task {
  const request = body || DEFAULT_REQUEST;
  const digest = sha256(JSON.stringify([request, fields, rule, kind, patch.toString('latin1')]));
  return { name: `${name}/${kind}`, path, request, ...fields, review: { case: kind, patch, rule }, digest };
}
