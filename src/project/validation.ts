import * as z from 'zod/mini';
import type { JsonPath } from './jsonc';
import { listed } from './wording';

/** A path that a config may name: one that stays inside the repository. */
export const projectPath = z
  .string()
  .check(
    z.refine(
      (text) => !/^[/\\~]|^\w:|(?:^|[/\\])\.\.(?:[/\\]|$)|\p{Cc}/u.test(text),
      'must be a path inside the repository.',
    ),
  );

export interface Flaw {
  readonly path: JsonPath;
  readonly message: string;
}

/** Validates what a person wrote. Each flaw names the field, what was expected and what was found. */
export function validate<Value>(
  schema: z.ZodMiniType<Value>,
  input: unknown,
  name?: string,
): { value?: Value; flaws: Flaw[] } {
  const result = schema.safeParse(input, { reportInput: true, error: describe });
  if (result.success) return { value: result.data, flaws: [] };
  const flaws = result.error.issues.map((issue) => {
    const path = issue.path.filter((part) => typeof part !== 'symbol');
    const field = path.findLast((part) => typeof part === 'string') ?? name;
    return { path, message: `${field ? `"${field}"` : 'It'} ${issue.message}` };
  });
  return { flaws };
}

function describe(issue: z.core.$ZodRawIssue): string {
  const found = issue.input === undefined ? 'it is missing' : `it is ${JSON.stringify(issue.input).slice(0, 60)}`;
  const choices = (values: readonly unknown[]) =>
    listed(
      values.map((value) => JSON.stringify(value)),
      'or',
    );
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, but ${found}.`;
    case 'invalid_value':
      return `must be ${choices(issue.values)}, but ${found}.`;
    case 'invalid_union':
      return Array.isArray(issue.options) ? `must be ${choices(issue.options)}.` : `has the wrong form: ${found}.`;
    case 'too_small':
      return issue.origin === 'number' ? `must be at least ${issue.minimum}, but ${found}.` : 'must not be empty.';
    case 'too_big':
      return `must be at most ${issue.maximum}, but ${found}.`;
    default:
      return `is not valid: ${found}.`;
  }
}

const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  number: 'a number',
  object: 'an object',
  record: 'an object',
  string: 'text',
};
