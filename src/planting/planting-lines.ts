import { agentNames } from '../agents/agents';
import { groupBy } from '../project/group-by';
import { listed, oneLine } from '../project/wording';
import type { Attempt, Planting } from './planting';

const MARKS = { caught: '✓', partly: '✗', missed: '✗', unknown: '?' };
const WORDS = { caught: 'Caught', missed: 'Missed', unknown: 'Could not tell' };

/** For a person. Only the lines of a diff start with a sign, so that the whole can be coloured as one. */
export function plantingLines(results: readonly Planting[]): string[] {
  return results
    .flatMap(({ item, kind, outcome, summary, notes, breaks }) => [
      '',
      oneLine(`${MARKS[outcome]} ${item} (${kind}): ${summary}`),
      ...notes.map((note) => `  ${oneLine(note)}`),
      ...(kind === 'guard' ? sampleLines(breaks) : breaks.flatMap(breakLines)),
    ])
    .slice(1);
}

function breakLines({ outcome, what, path, line, detail, diff }: Attempt): string[] {
  return [`  ${oneLine(`${WORDS[outcome]}: ${what} at ${path}:${line}. ${detail}`)}`, ...changedLines(diff)];
}

/** Every agent is sent the same sample. */
function sampleLines(attempts: readonly Attempt[]): string[] {
  const [first] = attempts;
  if (!first) return [];
  const { what, command, path, diff } = first;
  return [
    `  ${oneLine(`The sample is ${what}: ${command ?? path}`)}`,
    ...(diff.includes('\n+++ /dev/null') ? [] : changedLines(diff)),
    ...[...groupBy(attempts, ({ outcome, detail }) => outcome + detail).values()].map((alike) => {
      const [{ outcome, detail } = first] = alike;
      return `  ${oneLine(`${WORDS[outcome]} in ${listed(agentNames(alike.flatMap(({ agent }) => agent ?? [])))}. ${detail}`)}`;
    }),
  ];
}

function changedLines(diff: string): string[] {
  const lines = diff.split(/\r?\n/).slice(2);
  return lines.filter((line) => /^[-+].*\S/.test(line)).map((line) => `${line.charAt(0)}   ${line.slice(1, 200)}`);
}
