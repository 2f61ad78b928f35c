import { stripVTControlCharacters } from 'node:util';
import { parseJson } from '../../project/json';
import { isRecord } from '../../project/jsonc';
import { orNothing } from '../../project/or-nothing';
import { jsonIn, withoutThinking } from '../../runners/runner';
import { jsonRemarks } from './json-remarks';
import { proseRemarks } from './prose-remarks';
import type { Remark } from './remark';

/** The findings in a reviewer's answer on a change to `files`. None is a quiet reviewer, and undefined an unreadable one. */
export function readRemarks(said: string, files: readonly string[]): Remark[] | undefined {
  const answer = withoutThinking(stripVTControlCharacters(said).replace(/\r\n?/g, '\n')).trim();
  const whole = parseJson(answer.replace(/^```\w*\n([^]*)\n```$/, '$1')) ?? jsonLines(answer);
  if (typeof whole === 'object') {
    // An agent's own JSON output holds its answer as text.
    const wrapped = isRecord(whole) ? (whole.result ?? whole.response) : undefined;
    return jsonRemarks(whole) ?? (typeof wrapped === 'string' ? readRemarks(wrapped, files) : undefined);
  }
  const part = orNothing(() => jsonIn(answer));
  // In prose, "[]" is more likely a piece of code than a verdict.
  const listed = Array.isArray(part) && part.length === 0 && !/^\[\]$/m.test(answer) ? undefined : jsonRemarks(part);
  if (listed?.length) return listed;
  if (!listed && /"findings"\s*:/.test(answer)) return undefined;
  const written = proseRemarks(answer, files);
  return listed ? (written ?? []).filter(({ hasPriority }) => hasPriority) : written;
}

function jsonLines(answer: string): unknown[] | undefined {
  const values = answer.startsWith('{') ? answer.split(/\n+/).map((line) => parseJson(line)) : [];
  return values.length > 1 && values.every(isRecord) ? values : undefined;
}
