import { diffOf, type Plan } from '../project/plan';
import type { Problem } from '../project/problem';

/** JSON leaves DEL and the C1 controls as they are, and a terminal would obey them. */
export function jsonText(value: object): string {
  const escaped = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, null, 2).replace(/[\u007F-\u009F]/g, escaped)}\n`;
}

export function filesJson({ edits }: Plan): { path: string; diff: string }[] {
  return edits.map((edit) => ({ path: edit.path, diff: diffOf(edit) }));
}

export function problemJson({ path, line, severity, message, repair }: Problem): object {
  return { path, line, severity, message, repair: repair?.title ?? null };
}
