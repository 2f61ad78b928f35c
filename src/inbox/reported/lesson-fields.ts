// The labelled fields of an entry. Labels are bold, bulleted, both or neither, in any of several languages.
import { headingKey } from '../../misses/columns';
import { parseDay } from '../../project/dates';

export interface Lesson {
  readonly what: string;
  readonly text: string;
  readonly fix?: string;
  readonly date?: string;
  readonly line: number;
}

const LABELS = {
  what: /^(?:what (?:happened|went wrong|broke|i did(?: wrong)?)|(?:the )?(?:mistake|problem|bug)|symptoms?|failure|issue|summary|error|incident|miss|wrong|問題点?|事象|現象|症状|失敗(?:内容)?|ミス|起きたこと|何が起きたか|问题|现象|错误|문제|증상|실수|problema|síntoma|sintoma|erro|fehler|problème|erreur|проблема|ошибка)$/,
  cause: /^(?:(?:root )?cause|why(?: it happened)?|(?:根本)?原因|根因|원인|causa(?: raíz| raiz)?|ursache|причина)$/,
  rule: /^(?:(?:new |prevention |resulting )?rule|lesson(?: learned)?|prevention|takeaway|how to (?:apply|avoid)|next time|ルール|教訓|再発防止策?|规则|教训|규칙|교훈|regla|regra|regel|règle|правило)$/,
  fix: /^(?:(?:suggested |the )?(?:fix|action)(?: direction)?|solution|resolution|correction|correct(?: approach)?|対策|対処法?|解決策?|修正|解决(?:方案)?|修复|해결|solución|solução|lösung|решение)$/,
  date: /^(?:date|logged|when|日付|日時|日期|날짜|fecha|datum|дата)$/,
};

export type Role = keyof typeof LABELS;

export interface Field {
  readonly role: Role | undefined;
  text: string;
  readonly line: number;
}

export const LIST_MARK = /^\s*(?:[-*+]|\d+[.)])\s+(?:\[[ x]\] )?/;

export function roleOf(label: string): Role | undefined {
  const key = headingKey(label).replace(/^\P{L}+/u, '');
  return (Object.keys(LABELS) as Role[]).find((role) => LABELS[role].test(key));
}

/** A field runs until the next label or empty line. Text under no known label is a field without a role. */
export function fieldsIn(prose: string, firstLine: number): Field[] {
  const fields: Field[] = [];
  for (const [index, line] of prose.split('\n').entries()) {
    // Several fields may share a line, each after a full stop.
    for (const part of line.replace(LIST_MARK, '').split(/(?<=[.。] ?)(?=\p{L}[\p{L} ]{0,20}[:：])/u)) {
      const [, label, rest = ''] =
        /^([^:：`]{1,40})(?::(?:\s|$)|：|(?<=[^\0-\x7f]):|$)(.*)/.exec(part.trimStart()) ?? [];
      const role = label === undefined ? undefined : roleOf(label);
      const last = fields.at(-1);
      const isOtherLabel = /^\p{Lu}[\w ]{1,24}:(?:\s|$)/u.test(part) && last?.text !== '';
      if (role) fields.push({ role, text: rest.trim(), line: firstLine + index });
      else if (last && !isOtherLabel) last.text += (last.text && part.trim() && ' ') + part.trim();
      else fields.push({ role: undefined, text: part.trim(), line: firstLine + index });
    }
  }
  return fields;
}

/** A year alone is no day. */
export function dayIn(text: string): string | undefined {
  const [, ...parts] = /(?<!\d)(20\d\d)(?:[-/.年](\d\d?)[-/.月](\d\d?)|(\d\d)(\d\d)(?!\d))/.exec(text) ?? [];
  return parseDay(parts.filter(Boolean).join('-'));
}

/** Without the id, number or date that opens or ends it. */
export function bareTitle(title: string): string {
  const mark = String.raw`\[[^\]]*\d[^\]]*\]|\(?20\d\d(?:[-/.年]\d\d?){1,2}日?\)?|(?:\p{L}+[ -]?)?#?\d+(?=[.:：)]\s|：| [-–—] )|(?:session|lesson|mistake)(?=:| 20)`;
  return title
    .replace(new RegExp(`^(?:(?:${mark})[\\s.:：)|–—-]*)+`, 'iu'), '')
    .replace(/[(（]20\d\d[-/.\d]*[)）]$/, '')
    .trim();
}

export function lessonOf(title: string, fields: readonly Field[], line: number, groupDate?: string): Lesson {
  const textOf = (role?: Role) => fields.find((field) => field.role === role && field.text)?.text;
  const told = fields.filter(({ role, text }) => text && role && role !== 'date');
  const text = (told.length > 0 ? told : fields).map((field) => field.text).join(' ');
  const what = textOf('what') ?? (bareTitle(title) || bareTitle(textOf() ?? text));
  const date = dayIn(textOf('date') ?? '') ?? dayIn(title || (fields[0]?.text ?? '')) ?? groupDate;
  return { what, text: text || what, fix: textOf('rule') ?? textOf('fix'), date, line };
}
