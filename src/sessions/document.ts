// A session as Markdown to read. All that the person or the agent wrote is quoted or indented, so it stays text.
import path from 'node:path';
import { agentById } from '../agents/agents';
import type { Step } from '../agents/formats/transcript';
import { MisslogError } from '../project/errors';
import { absolutePath, displayPath } from '../project/paths';
import { counted, oneLine } from '../project/wording';
import { isPersons } from './fold';
import { transcriptsOf } from './read-sessions';
import type { SessionTurn } from './session';
import type { SessionIndex } from './session-index';
import { readWholeTranscript } from './whole-transcript';

const SHOWN = { message: 20_000, resultLines: 4 };

export interface SessionDocument {
  readonly text: string;
  /** Where each turn starts. */
  readonly turns: readonly { readonly line: number; readonly at?: number }[];
}

export async function sessionDocument(index: SessionIndex, agent: string, id: string): Promise<SessionDocument> {
  const parts = transcriptsOf(index, agent, id);
  const [first] = parts;
  if (!first) throw new MisslogError('That session is not on this machine, or has not been read yet.');
  const lines = [`# ${agentById(agent)?.name} session ${oneLine(id)}`, ''];
  const turns: { line: number; at?: number }[] = [];
  const onStep = (step: Step) => {
    if (isPersons(step)) {
      turns.push({ line: lines.length + 1, at: step.at });
      lines.push(`## Turn ${turns.length}${step.at ? ` · ${new Date(step.at).toLocaleString()}` : ''}`, '');
    }
    const shown = linesOf(step, first.root);
    for (const line of shown.length > 0 ? [...shown, ''] : []) lines.push(line);
  };
  for (const part of parts) {
    if (await readWholeTranscript(part, onStep)) continue;
    lines.push('*The agent has deleted this transcript. What follows is the part that Misslog kept.*', '');
    index.turnsOf(part).flatMap(stepsOf).forEach(onStep);
  }
  return { text: lines.join('\n'), turns };
}

/** The same for a run that Misslog started, which no index holds. */
export function stepsDocument(title: string, steps: readonly Step[], root: string): string {
  const blocks = steps.map((step) => linesOf(step, root).join('\n')).filter(Boolean);
  return `${[`# ${oneLine(title)}`, ...blocks].join('\n\n')}\n`;
}

function stepsOf({ at, prompt, calls, rejections, interruption, reply }: SessionTurn): Step[] {
  return [
    { type: 'prompt', at, text: prompt },
    ...calls.map((call): Step => ({ type: 'call', ...call })),
    ...rejections.map(({ words }): Step => ({ type: 'rejection', text: words })),
    { type: 'reply', text: reply },
    ...(interruption ? [{ type: 'interrupt' } as const] : []),
  ];
}

function linesOf(step: Step, root: string): string[] {
  const split = (text: string) =>
    text
      .slice(0, SHOWN.message)
      .trim()
      .split(/\r\n|\r|\n/);
  const said = (who: string, text: string) =>
    text.trim() ? [`**${who}**`, ...split(text).map((line) => `> ${line}`.trimEnd())] : [];
  const indented = (text: string) => [`    ${oneLine(text.slice(0, 1000), 200)}`];
  switch (step.type) {
    case 'prompt':
      return said(isPersons(step) ? 'You' : 'Misslog', step.text);
    case 'reply':
      return said('Agent', step.text);
    case 'call':
      return indented(
        `${step.tool}: ${step.summary.startsWith(root + path.sep) ? step.summary.slice(root.length + 1) : step.summary}`,
      );
    case 'result': {
      const all = step.failed ? split(step.text) : [];
      const more = all.length > SHOWN.resultLines ? [`… ${counted(all.length - SHOWN.resultLines, 'more line')}`] : [];
      return [...all.slice(0, SHOWN.resultLines), ...more].flatMap((line) => indented(`✗ ${line}`));
    }
    case 'rejection':
      return step.text.trim() ? said('You turned that call down', step.text) : ['**You turned that call down.**'];
    case 'interrupt':
      return ['**You interrupted.**'];
    case 'loaded':
      return indented(
        `Loaded ${step.kind}: ${step.path ? displayPath(root, absolutePath(root, step.path)) : step.name}`,
      );
    case 'hook':
      return step.blocked ? indented(`A hook blocked ${step.event ?? 'this'}: ${step.output ?? step.name ?? ''}`) : [];
    default:
      return [];
  }
}
