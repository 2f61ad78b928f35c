import { agentsWithIds } from '../agents/agents';
import type { Agent } from '../agents/formats/agent';
import type { Item } from '../harness/item';
import { toCell } from '../misses/cell-text';
import { citation } from '../misses/citations';
import type { Miss } from '../misses/entries';
import { appendLines } from '../project/lines';
import { asSentence, oneLine } from '../project/wording';
import { directionOf } from './draft';

const SHARED_FILE = 'AGENTS.md';
const HEADING = '## Lessons from the miss log';

export function ruleFor(miss: Miss): string {
  const sentence =
    directionOf(miss) ?? `This has gone wrong before, so make sure that it does not: ${asSentence(oneLine(miss.what))}`;
  // Some agents read `@path` and `#[[file:…]]` as an order to load that file.
  const text = toCell(sentence)
    .replaceAll('\\|', '|')
    .replace(/`[^`]*`|((?<!\S)@\S*\w|#\[\[.*?\]\])/g, (whole, load?: string) => (load ? `\`${load}\`` : whole));
  return `- ${text} ${citation(miss.id)}`;
}

/** One shared file where every agent in use already loads it, otherwise each agent's own. */
export function ruleFilesFor(agentIds: readonly string[], items: readonly Item[], local: boolean): Agent['ruleFile'][] {
  const readers = items.find((item) => item.id === SHARED_FILE)?.agents ?? [];
  const agents = agentsWithIds(agentIds);
  const ownFiles = agents.filter((agent) => local || !readers.includes(agent.id)).map((agent) => agent.ruleFile);
  const files =
    ownFiles.length < agents.length || agents.length === 0 ? [{ path: SHARED_FILE }, ...ownFiles] : ownFiles;
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

export function withRule(text: string | null, file: Agent['ruleFile'], rule: string): string {
  if (!text?.trim()) return appendLines('', [...(file.opening ?? []), HEADING, '', rule]);
  const isOursLast =
    text
      .match(/^#+ .*/gm)
      ?.at(-1)
      ?.trim() === HEADING;
  return appendLines(text, isOursLast ? [rule] : ['', HEADING, '', rule]);
}
