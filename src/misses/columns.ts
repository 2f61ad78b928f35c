import { withoutColours } from './cell-text';
import type { TableRow } from './table-row';

export const HEADINGS = {
  id: '#',
  request: 'Request',
  what: 'What happened',
  times: 'Times',
  fix: 'Fix direction',
  seen: 'Seen',
  mechanism: 'Mechanism',
} as const;

export type Column = keyof typeof HEADINGS;
export type Columns = Partial<Record<Column, number>>;

/** Legends use these headings too. */
const VAGUE = /^(?:issue|description|summary|内容|結果)$/;

/** What people call each column, the surest names first. */
const NAMES: [Column, RegExp][] = [
  ['id', /^(?:#|no|nr|num|number|id|番号|項番)$/],
  ['seen', /^(?:seen|seen on|dates seen)$/],
  ['mechanism', /^mechanisms?$/],
  [
    'times',
    /^(?:times(?: .*)?|(?:#|no|number) of times|count|occurrences?|frequency|how often|how many times|.*回数|.*頻度)$/,
  ],
  ['request', /^(?:requests?|what (?:i|we|was) asked(?: for)?|依頼.*|リクエスト|頼んだこと)$/],
  ['what', /^(?:what(?: .*)? (?:happened|went wrong|did)|.*(?:起き|起こ).*)$/],
  ['fix', /^(?:fix direction|.*(?:方向性?|方針))$/],
  ['request', /^(?:task|prompt|ask|asked|指示.*|タスク|お願い.*)$/],
  ['what', /^(?:what|miss|mistake|failure|problem|symptom|失敗.*|事象|現象|症状|問題|ミス.*)$/],
  ['what', VAGUE],
  ['fix', /^(?:fix.*|.* fix|remedy|solution|prevention|countermeasure|対策.*|対応.*|対処.*|修正.*|直し方|再発防止.*)$/],
];

const USUAL_ORDER: Column[] = ['id', 'request', 'what', 'times', 'fix'];

export function headingKey(heading: string): string {
  const bare = withoutColours(heading)
    .normalize('NFKC')
    .replace(/\([^()]*\)|[*`\\?:.]/g, '');
  return bare
    .replace(/[\s_-]+/g, ' ')
    .trim()
    .toLowerCase();
}

/** Where each column is, or undefined for a table that is not a miss log, such as a legend. */
export function findColumns(header: TableRow, rows: readonly TableRow[]): Columns | undefined {
  const headings = header.cells.map(headingKey);
  const columns: Columns = {};
  const isFree = (index: number) => !Object.values(columns).includes(index);
  for (const [column, name] of NAMES) {
    const index = headings.findIndex((heading, position) => name.test(heading) && isFree(position));
    if (index >= 0) columns[column] ??= index;
  }
  // Headings in any other language are known by the usual five places, with a count in the fourth.
  const inUsualOrder = USUAL_ORDER.every(
    (column, index) => columns[column] === index || (isFree(index) && !(column in columns)),
  );
  const hasCounts =
    columns.times === 3 || (rows.length > 0 && rows.every((row) => /^\p{Nd}{1,3}(?![\p{Nd}-])/u.test(row.get(3))));
  if (columns.id === 0 && headings.length >= 5 && inUsualOrder && hasCounts) {
    USUAL_ORDER.forEach((column, index) => (columns[column] = index));
  }
  if (columns.what === undefined) return undefined;
  const pairSuffices = ('id' in columns || 'times' in columns) && !VAGUE.test(headings[columns.what] ?? '');
  return isConvincing(columns) || pairSuffices ? columns : undefined;
}

/** Two known headings may be chance, as in a summary of failures by count. Three are not. */
export function isConvincing(columns: Columns): boolean {
  return Object.keys(columns).length >= 3;
}
