import { describeFinding } from '../project/finding';
import { asSentence, counted, listed, oneLine } from '../project/wording';
import { HISTORY_PATH } from './history-file';
import type { DriftFinding } from './measure';
import type { DriftRun } from './run-drift';
import { titleOf } from './titles';

const SHOWN_FINDINGS = 20;
const SHOWN_OUTPUT_LINES = 4;

export interface Line {
  readonly text: string;
  readonly tone?: 'red' | 'green' | 'yellow' | 'dim' | 'bold';
  readonly finding?: DriftFinding;
}

const OWN_TOOLS: Line[] = [
  { text: 'knip and StrykerJS read only JavaScript and TypeScript.', tone: 'dim' },
  { text: 'Under "drift" in the config, "run" names your own tool, and "off" drops a measure.', tone: 'dim' },
];

export function summaryOf({ worse, measures }: DriftRun): string {
  if (worse.length > 0) return `${listed(worse.map(({ title }) => title))} got worse.`;
  const measured = measures.filter(({ value }) => value !== null);
  if (measured.length === 0) return 'Nothing could be measured.';
  if (measured.every(({ previous }) => previous === null)) return 'The next run is compared with these first values.';
  return measured.length < measures.length ? 'Nothing that was measured got worse.' : 'Nothing got worse.';
}

/** What got worse, first values, and what was not measured. `all` adds every other value and finding. */
export function describeRun(run: DriftRun, all: boolean): Line[] {
  const linesOf = (findings: readonly DriftFinding[], limit: number): Line[] => [
    ...findings.slice(0, limit).map((finding) => ({ text: `  ${oneLine(describeFinding(finding))}`, finding })),
    ...(findings.length > limit ? [{ text: `  and ${findings.length - limit} more` }] : []),
  ];
  const worse = run.worse.flatMap(({ title, from, to, since, findings, isOnlyNew }): Line[] => [
    { text: `✗ ${title}: ${to}, from ${from} on ${since.slice(0, 10)}`, tone: 'red' },
    ...(isOnlyNew || findings.length === 0
      ? []
      : [{ text: '  That run was made elsewhere, so these are all the findings, new or not.', tone: 'dim' } as const]),
    ...linesOf(findings, all ? Infinity : SHOWN_FINDINGS),
  ]);
  const others = run.measures.flatMap(({ id, value, previous, reason = '', output = '', findings }): Line[] => {
    if (value === null) {
      const lines = output.split('\n').filter((line) => /\w/.test(line));
      const firstError = lines.findIndex((line) => /\b(?:error|fatal)\b/i.test(line));
      const said = lines.slice(Math.max(firstError, 0));
      return [
        { text: `? ${titleOf(id)}: not measured. ${asSentence(`Cause: ${reason}`)}`, tone: 'yellow' },
        ...said.slice(0, SHOWN_OUTPUT_LINES).map((line) => ({ text: `  ${oneLine(line, 240)}`, tone: 'dim' }) as const),
      ];
    }
    if (!all && previous !== null) return [];
    const change = previous === null ? 'first value' : previous === value ? 'as before' : `from ${previous}`;
    const scope = all && findings.length > 0 ? `, with ${counted(findings.length, 'finding')} in all` : '';
    return [{ text: `· ${titleOf(id)}: ${value} (${change}${scope})` }, ...(all ? linesOf(findings, Infinity) : [])];
  });
  return [
    { text: summaryOf(run), tone: 'bold' },
    ...worse,
    ...others,
    ...(all && run.measures.some(({ value }) => value === null) ? OWN_TOOLS : []),
    ...run.problems.map(
      ({ path, line, message }) => ({ text: `${path}:${line}: ${message}`, tone: 'yellow' }) as const,
    ),
    { text: `Added a line to ${HISTORY_PATH}.`, tone: 'dim' },
  ];
}
