// A step is asked for "Reuse: PASS - reason". Models also answer in tables, under headings and in JSON.
import { isRecord } from '../../project/jsonc';
import { orNothing } from '../../project/or-nothing';
import { oneLine } from '../../project/wording';
import { jsonIn } from '../../runners/runner';
import type { GateVerdict } from './artefacts';

export const TENANT_GATE = 'Tenant isolation';

export const GATES = [
  {
    gate: 'Domain alignment',
    name: 'domain(?: ?/ ?module)?(?: alignment)?',
    asks: 'Is the change in the part of the code whose subject it is?',
  },
  { gate: 'Generality', name: 'generality', asks: 'Is general logic kept out of specific code, and the reverse?' },
  { gate: 'Data ownership', name: '(?:data )?ownership', asks: 'Is state changed only by what owns it?' },
  {
    gate: 'Layer boundaries',
    name: '(?:layer(?:ing| boundar(?:y|ies))|boundary integrity)',
    asks: 'Does each dependency point the allowed way?',
  },
  { gate: 'Reuse', name: 're-?use', asks: 'Does it use what the project has, in place of a second copy?' },
  {
    gate: TENANT_GATE,
    name: '(?:(?:multi )?tenan(?:t|cy) )?isolation',
    asks: "Can no tenant reach another's data? N/A without tenants.",
  },
].map((each) => ({
  ...each,
  opens: new RegExp(
    String.raw`^[^\p{L}]*(?:(?:gate|g) ?\d?b?[^\p{L}]*|b[.)] )?${each.name.replaceAll(' ', '[ _-]?')}(?: gate)?(?![\p{L}-])`,
    'iu',
  ),
}));

/** A word counts where it stands alone: "Passes the id on" and "Failed writes are undone" are no verdicts. */
const ALONE = String.raw`(?=\s*(?:$|[^\w\s/?]|(?:because|with|as|since)\b))`;
const LEADING = [
  { verdict: 'n/a', pattern: /^(?:n\/a|na|not[ _-]applicable|does not apply)\b/i },
  {
    verdict: 'fail',
    pattern: new RegExp(
      `^(?:[❌✗✘](?: ?fail(?:ed)?\\b)?|(?:[✅✓✔] ?)?(?:fail(?:s|ed)?|violated|not (?:met|passed|ok)|does not pass)${ALONE})`,
      'i',
    ),
  },
  { verdict: 'fail', pattern: /^FAIL(?:S|ED)?\b(?!\?)/ },
  {
    verdict: 'pass',
    pattern: new RegExp(
      `^(?:[✅✓✔](?: ?pass(?:ed)?\\b)?|(?:(?:conditional )?pass(?:e[sd])?|ok|met|satisfied)${ALONE})`,
      'i',
    ),
  },
  { verdict: 'pass', pattern: /^PASS(?:ED)?\b(?!\?)/ },
] as const;
const FILLER = /^(?:[\s:|=→.,([\]"—–⚠🟢🟡🔴➖-]|\ufe0f|(?:verdict|result|status)\b)*/iu;
const VERDICT_FIRST = /^[\s\d.)|[+-]*([✅✓✔❌✗✘]|PASS\b|FAIL\b|N\/A\b)/;
const LOOKED_AHEAD = 8;

/** The verdicts that a text gives, and the text without them. Of two on one gate, a failure counts. */
export function readGates(text: string): { said: GateVerdict[]; rest: string } {
  const written = text.split('\n');
  const lines = [...written, ...linesOfJson(orNothing(() => jsonIn(text)))].map((line) => line.replace(/[*`]|__/g, ''));
  const gateAt = lines.map((line) => GATES.find(({ opens }) => opens.test(line.replace(VERDICT_FIRST, ''))));
  const [said, used] = [new Map<string, GateVerdict>(), new Set<number>()];
  gateAt.forEach((opened, index) => {
    if (!opened) return;
    const [first = '', word] = VERDICT_FIRST.exec(lines[index] ?? '') ?? [];
    const own = (lines[index] ?? '')
      .slice(first.length)
      .replace(opened.opens, '')
      .replace(/^\)|^ ?\([^()]*\)(?=\s*[:|—–-])/, '');
    let [found, last] = [verdictIn(own) ?? (word ? verdictIn(`${word}: ${own}`) : undefined), index];
    // Under a heading, the verdict may follow the reasons.
    for (let at = index + 1; !found && !/\p{L}/u.test(own) && at <= index + LOOKED_AHEAD; at++) {
      if (gateAt[at] || lines[at]?.startsWith('#')) break;
      [found, last] = [verdictIn(lines[at] ?? ''), at];
    }
    if (!found) return;
    used.add(index).add(last);
    if (said.get(opened.gate)?.verdict !== 'fail') said.set(opened.gate, { gate: opened.gate, ...found });
  });
  return { said: [...said.values()], rest: written.filter((_, index) => !used.has(index)).join('\n') };
}

function verdictIn(line: string): Omit<GateVerdict, 'gate'> | undefined {
  if (/\bpass ?(?:or|[/|,]) ?fail\b/i.test(line)) return undefined;
  const cells = [line, ...line.split(/\||\bverdict\b/i).slice(1), /[.:—–] *(PASS|FAIL|N\/A)\W*$/.exec(line)?.[1] ?? ''];
  for (const cell of cells.map((each) => each.replace(FILLER, ''))) {
    const found = LEADING.find(({ pattern }) => pattern.test(cell));
    if (!found) continue;
    const reason = (cell === line.replace(FILLER, '') ? cell.replace(found.pattern, '') : line).replace(FILLER, '');
    const isNotApplicable = found.verdict === 'pass' && /^n\/a\b/i.test(reason);
    return { verdict: isNotApplicable ? 'n/a' : found.verdict, reason: oneLine(reason, 600).replace(/[\s|]+$/, '') };
  }
  return undefined;
}

/** Each object, and each of its entries, as the line that would say the same. */
function linesOfJson(value: unknown, key = ''): string[] {
  if (Array.isArray(value)) return value.flatMap((each) => linesOfJson(each));
  if (!isRecord(value)) return key ? [`${key}: ${wordFor(value)}`] : [];
  const field = (name: RegExp) => wordFor(Object.entries(value).find(([each]) => name.test(each))?.[1]);
  return [
    `${field(/^(?:gate|name)$/i) || key}: ${field(/^(?:verdict|result|status|pass(?:ed)?)$/i)} - ${field(/^(?:reason|why|note|evidence)/i)}`,
    ...Object.entries(value).flatMap(([name, each]) => linesOfJson(each, name)),
  ];
}

function wordFor(value: unknown): string {
  return typeof value === 'boolean' ? (value ? 'PASS' : 'FAIL') : typeof value === 'string' ? value : '';
}
