// Ties what transcripts say was loaded or run to the items of the harness.
import path from 'node:path';
import { absolutePath, displayPath, realPath } from '../project/paths';
import { remembered } from '../project/remembered';
import type { Summary, Use } from '../sessions/digest';
import { type Coverage, coverageFinder } from './coverage';
import type { Item } from './item';

export interface SessionUse extends Use {
  readonly agent: string;
  readonly session: string;
}

export interface ItemUses extends Coverage {
  readonly uses: readonly SessionUse[];
}

export async function usesFinder(root: string, summaries: readonly Summary[]): Promise<(item: Item) => ItemUses> {
  const [usesOf, coverageOf] = [matcher(root, summaries), await coverageFinder(summaries)];
  return (item) => {
    if (item.kind === 'guard' || item.kind === 'check')
      return { uses: [], isRecorded: true, isPartial: false, silentAgents: [] };
    const [uses, coverage] = [usesOf(item), coverageOf(item.kind, item.agents)];
    return { ...coverage, uses, isRecorded: uses.length > 0 || coverage.isRecorded };
  };
}

function matcher(root: string, summaries: readonly Summary[]): (item: Item) => SessionUse[] {
  const byKey = new Map<string, SessionUse[]>();
  const steered = new Set<string>();
  // An item goes by the real file behind any symlink.
  const realName = remembered((shown) => displayPath(root, realPath(absolutePath(root, shown))));
  for (const { agent, id: session, uses } of summaries) {
    for (const use of Object.values(uses)) {
      const key = `${use.kind} ${use.kind === 'hook' ? '' : use.path ? realName(use.path) : use.name}`;
      if (!byKey.has(key)) byKey.set(key, []);
      // A subagent loads its parent's steering again.
      const inSession = `${key} ${agent} ${session}`;
      if (use.kind === 'steering' && steered.size === steered.add(inSession).size) continue;
      byKey.get(key)?.push({ ...use, agent, session });
    }
  }

  return (item) => {
    const { kind, agents, label } = item;
    if (kind === 'hook') return (byKey.get('hook ') ?? []).filter((use) => isRunOf(item, use));
    const keys = new Set([item.path, label, path.posix.parse(label).name]);
    return [...keys]
      .flatMap((key) => byKey.get(`${kind} ${key}`) ?? [])
      .filter((use) => (use.path === undefined ? agents.includes(use.agent) : realName(use.path) === item.path));
  };
}

function isRunOf(item: Item, { agent, path: file, name, command, event }: SessionUse): boolean {
  if ((file !== undefined && file !== item.path) || (file === undefined && !item.agents.includes(agent))) return false;
  const isAtEvent = event === undefined || item.applies.toLowerCase().startsWith(event.toLowerCase());
  if (command !== undefined && item.command !== undefined) return command === item.command && isAtEvent;
  return name !== undefined && name === item.label;
}
