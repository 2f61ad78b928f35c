// A grader is asked for "1. PASS: reason". Models and scripts answer in many other ways.
import { parseJson } from '../../project/json';
import { isRecord } from '../../project/jsonc';
import { orNothing } from '../../project/or-nothing';
import { oneLine } from '../../project/wording';
import { jsonIn, withoutThinking } from '../../runners/runner';

export interface Grade {
  readonly line: string;
  readonly pass: boolean;
  readonly reason: string;
}

/** `index` is absent where the answer does not say which line it means. */
interface Said {
  readonly index?: number;
  readonly pass: boolean;
  readonly reason: string;
}

const YES = 'pass(?:e[sd])?|yes|true|met|holds|ok';
const NO = 'fail(?:s|ed)?|no|false|unmet|unknown|unclear|partial(?:ly)?|(?:does |did )?not (?:met|pass(?:ed)?|hold|ok)';
/** A word counts only where it stands alone: "No stub is left" and "Passes the id on" are no verdicts. */
const LEADING = new RegExp(
  `^\\W*?(?:(✅|✓|✔|\\[x\\])|❌|✗|✘|\\[ \\]|(?:(${YES})|${NO})(?=\\s*(?:$|[^\\w\\s/]|because\\b)))`,
  'i',
);
const SHOUTED = /\b(?:(?:NOT|[Nn]ot|n't) PASS(?:ED)?|(PASS(?:ED)?)|FAIL(?:ED)?)\b/g;
const TRAILING = new RegExp(`[:|—–-]\\s*(?:(${YES})|${NO})\\W*$`, 'i');
const NUMBERED = /^[\s|>#-]*(?:(?:line|item|rubric|criterion)\s*)*[#([]?(\d+)\b[\s.):\]|—–-]*/i;

/** Undefined where nothing in the answer is a verdict. A line without one fails, as does one with both. */
export function readGrades(rubric: readonly string[], answer: string): Grade[] | undefined {
  const fromJson = saidInJson(rubric, orNothing(() => jsonIn(answer)) ?? parseJson(answer));
  const lines = withoutThinking(answer)
    .split('\n')
    .filter((line) => fromJson.length === 0 || NUMBERED.test(line));
  const all = [...fromJson, ...lines.flatMap((line) => saidIn(rubric, line) ?? [])];
  if (all.length === 0) return undefined;
  const placed = all.filter(({ index }) => index !== undefined);
  // An objection that is about no line, when no line was failed, may be about any.
  const objections = placed.every(({ pass }) => pass) ? all.filter(({ pass }) => !pass) : [];
  return rubric.map((line, index) => {
    const inOrder = all.length === rubric.length ? all.slice(index, index + 1) : all.length === 1 ? all : [];
    const own = placed.length > 0 ? [...placed.filter((said) => said.index === index), ...objections] : inOrder;
    const { pass = false, reason = 'The grader said nothing of this line.' } =
      own.find((said) => !said.pass) ?? own[0] ?? {};
    return { line, pass, reason: oneLine(reason, 600) };
  });
}

function saidIn(rubric: readonly string[], line: string): Said | undefined {
  const plain = line.replace(/\*\*|__|`/g, '').trim();
  const quoted = indexOfLine(rubric, plain);
  const rest = plain
    .replace(NUMBERED, '')
    .replace(rubric[quoted ?? -1]?.replaceAll('`', '') ?? '', '')
    .replace(/^(?:verdict|result|overall|answer)\W+/i, '');
  const shouted = [...rest.matchAll(SHOUTED)];
  const found = LEADING.exec(rest) ?? shouted.find(([, yes]) => !yes) ?? shouted[0] ?? TRAILING.exec(rest);
  if (!found || /\bPASS(?: or |\/|\|)FAIL\b/.test(rest)) return undefined;
  const number = (NUMBERED.exec(plain) ?? /^\W*(?:pass|fail)\W+(\d+)\b/i.exec(plain))?.[1];
  // Talk around the answer, such as "I will say PASS where a line holds", is about no line.
  if (!number && quoted === undefined && !LEADING.test(rest) && !/^all\b/i.test(rest)) return undefined;
  const reason = rest.replace(found[0], '').replace(/^[\s.,:|—–-]+|(?<![\s|])[\s|]+$/g, '');
  return { index: number ? Number(number) - 1 : quoted, pass: Boolean(found[1] ?? found[2]), reason };
}

function saidInJson(rubric: readonly string[], json: unknown): Said[] {
  if (Array.isArray(json)) return json.flatMap((each) => saidInEntry(rubric, each) ?? []);
  if (!isRecord(json)) return [];
  const lists = Object.values(json).map((value) => (Array.isArray(value) ? saidInJson(rubric, value) : []));
  const keyed = Object.entries(json).flatMap(([key, value]) => {
    const [index, said] = [indexOfKey(rubric, key), saidInEntry(rubric, value)];
    return said && index !== undefined ? [{ ...said, index }] : [];
  });
  const whole = saidInEntry(rubric, json);
  return [...lists, keyed].find((list) => list.length > 0) ?? (whole ? [whole] : []);
}

function saidInEntry(rubric: readonly string[], entry: unknown): Said | undefined {
  if (typeof entry === 'boolean') return { pass: entry, reason: '' };
  if (!isRecord(entry)) return typeof entry === 'string' ? saidIn(rubric, entry) : undefined;
  const field = (name: RegExp) => Object.entries(entry).find(([key]) => name.test(key))?.[1];
  const verdict = field(/^(?:pass(?:e[sd])?|ok|met|holds|verdict|result|status|grade|answer)$/i);
  const said = isRecord(verdict) ? undefined : saidInEntry(rubric, verdict);
  const [which, reason] = [
    field(/^(?:line|item|number|id|criterion|rubric)$/i),
    field(/^(?:reason|why|evidence|comment|note|explanation)/i),
  ];
  const index = typeof which === 'string' || typeof which === 'number' ? indexOfKey(rubric, String(which)) : undefined;
  return said && { index, pass: said.pass, reason: typeof reason === 'string' ? reason : said.reason };
}

function indexOfKey(rubric: readonly string[], key: string): number | undefined {
  return /^\d+$/.test(key) ? Number(key) - 1 : indexOfLine(rubric, key);
}

/** The longest line of the rubric that a text quotes. */
function indexOfLine(rubric: readonly string[], text: string): number | undefined {
  const bare = (words: string) => words.replaceAll('`', '').replace(/\.$/, '');
  const [longest] = rubric.filter((line) => bare(text).includes(bare(line))).sort((a, b) => b.length - a.length);
  return longest === undefined ? undefined : rubric.indexOf(longest);
}
