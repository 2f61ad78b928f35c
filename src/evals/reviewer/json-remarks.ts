// Findings as JSON, under the names that reviewers and their tools give to the fields.
import { isRecord } from '../../project/jsonc';
import { labelsIn, namesPriority, type Remark } from './remark';

const LIST = /^(?:findings|issues|comments|problems|violations|results|diagnostics|annotations|review_?comments)$/i;
const FILE = /^(?:(?:absolute_?|relative_?)?(?:file_?)?path|file(?:_?name)?|uri)$/i;
const FIRST_LINE = /^(?:lines?|line_?(?:number|no|start|range)|start(?:_?line)?|begin|row)$/i;
const LAST_LINE = /^(?:end(?:_?line)?|line_?end)$/i;
const PRIORITY = /^(?:priority|severity|level|importance)$/i;
const SAYS_SOMETHING = /^(?:message|body|title|description|comment|text|issue|problem|summary|rule)$/i;
const DEEPEST = 8;

type Leaf = readonly [key: string, value: string];

/** Undefined where the value is no list of findings. */
export function jsonRemarks(value: unknown): Remark[] | undefined {
  const items = listIn(value, 0);
  const remarks = items?.map(remarkOf);
  return remarks?.every((each) => each !== undefined) ? remarks : undefined;
}

function listIn(value: unknown, depth: number): unknown[] | undefined {
  if (Array.isArray(value)) return value.every(isRecord) ? value : undefined;
  if (!isRecord(value) || depth > 2) return undefined;
  const lists = Object.entries(value).flatMap(([key, each]) =>
    LIST.test(key) && Array.isArray(each) ? [each as unknown[]] : [],
  );
  if (lists.length > 0) return value.error && lists.flat().length === 0 ? undefined : lists.flat();
  const inner = [
    value.review,
    value.structured_output,
    ...(Array.isArray(value.runs) ? (value.runs as unknown[]) : []),
  ];
  const found = inner.map((each) => listIn(each, depth + 1)).find((list) => list !== undefined);
  return found ?? (Object.keys(value).some((key) => FILE.test(key) || PRIORITY.test(key)) ? [value] : undefined);
}

function remarkOf(item: unknown): Remark | undefined {
  if (typeof item === 'string') return { text: item, hasPriority: namesPriority(item), labels: labelsIn(item) };
  const leaves = leavesOf(item, '', 0);
  const valueOf = (name: RegExp) => leaves.find(([key]) => name.test(key))?.[1];
  const [file, first, last] = [FILE, FIRST_LINE, LAST_LINE].map(valueOf);
  if (file === undefined && valueOf(SAYS_SOMETHING) === undefined) return undefined;
  const lines = [first?.replace(/^L/, ''), first && last].filter(Boolean).join('-');
  const words = leaves.filter(([key]) => ![FILE, FIRST_LINE, LAST_LINE].some((name) => name.test(key)));
  const place = file ? [lines ? `${file}:${lines}` : file] : lines ? [`line ${lines}`] : [];
  const text = [...place, ...words.map(([, each]) => each)].join('\n');
  const isRanked = !/^(?:none|n\/a|unknown|)$/i.test(valueOf(PRIORITY) ?? '');
  return { text, hasPriority: isRanked || namesPriority(text), labels: isRanked ? valueOf(PRIORITY) : labelsIn(text) };
}

function leavesOf(value: unknown, key: string, depth: number): Leaf[] {
  if (typeof value === 'string' || typeof value === 'number') return value === '' ? [] : [[key, String(value)]];
  if (depth > DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((each) => leavesOf(each, key, depth + 1));
  return isRecord(value) ? Object.entries(value).flatMap(([name, each]) => leavesOf(each, name, depth + 1)) : [];
}
