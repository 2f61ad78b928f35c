// Ties what transcripts say was loaded or run to the items of the harness.
import path from 'node:path';
import { AGENTS } from '../agents/agents';
import type { TranscriptFormat, Transcripts } from '../agents/formats/transcript';
import { absolutePath, displayPath, realPath } from '../project/paths';
import { remembered } from '../project/remembered';
import type { Summary, Use } from '../sessions/digest';
import type { Item } from './item';

export interface SessionUse extends Use {
  readonly agent: string;
  readonly session: string;
}

export interface ItemUses {
  readonly uses: readonly SessionUse[];
  /** Whether any session here would have shown a use. If not, the count is unknown, and not 0. */
  readonly isRecorded: boolean;
  /** Some sessions here would not have, so the count is a lower bound. */
  readonly isPartial: boolean;
  /** The agents that load it and do not record every use. */
  readonly silentAgents: readonly string[];
}

export async function usesFinder(root: string, summaries: readonly Summary[]): Promise<(item: Item) => ItemUses> {
  const formats = new Map<string, Transcripts['formats']>(
    await Promise.all(AGENTS.map(async (agent) => [agent.id, (await agent.transcripts()).formats] as const)),
  );
  const formatsInUse = new Set(summaries.map(({ agent, format }) => formats.get(agent)?.[format]));
  const byKey = new Map<string, SessionUse[]>();
  const steered = new Set<string>();
  const namesSteering = new Set<string>();
  // An item goes by the real file behind any symlink.
  const realName = remembered((shown) => displayPath(root, realPath(absolutePath(root, shown))));
  for (const { agent, id: session, uses } of summaries) {
    for (const use of Object.values(uses)) {
      const key = `${use.kind} ${use.kind === 'hook' ? '' : use.path ? realName(use.path) : use.name}`;
      if (!byKey.has(key)) byKey.set(key, []);
      // A subagent loads its parent's steering again.
      const inSession = `${key} ${agent} ${session}`;
      if (use.kind === 'steering' && steered.has(inSession)) continue;
      if (use.kind === 'steering') {
        steered.add(inSession);
        namesSteering.add(agent);
      }
      byKey.get(key)?.push({ ...use, agent, session });
    }
  }

  return (item) => {
    const { kind, agents, label } = item;
    if (kind === 'guard' || kind === 'check') return { uses: [], isRecorded: true, isPartial: false, silentAgents: [] };
    const byName = [...new Set([label, path.posix.parse(label).name])].flatMap(
      (name) => byKey.get(`${kind} ${name}`) ?? [],
    );
    const uses =
      kind === 'hook'
        ? (byKey.get('hook ') ?? []).filter((use) => isRunOf(item, use))
        : [
            ...(label === item.path ? [] : (byKey.get(`${kind} ${item.path}`) ?? [])),
            ...byName.filter((use) => use.path !== undefined || agents.includes(use.agent)),
          ];
    const loaders = agents.map((agent) => {
      const all = formats.get(agent) ?? [];
      const inUse = all.filter((format) => formatsInUse.has(format));
      const shows = ({ records }: TranscriptFormat) => records.includes(kind);
      const isSilent = inUse.length > 0 ? !inUse.every(shows) : !all.some(shows);
      // An agent's older versions name no steering at all.
      return {
        agent,
        isSilent,
        hasSessions: inUse.length > 0,
        isProven: kind !== 'steering' || namesSteering.has(agent),
      };
    });
    return {
      uses: uses.filter((use) => kind === 'hook' || use.path === undefined || realName(use.path) === item.path),
      isRecorded:
        uses.length > 0 || loaders.some(({ isSilent, hasSessions, isProven }) => hasSessions && isProven && !isSilent),
      isPartial: loaders.some(({ isSilent, hasSessions }) => hasSessions && isSilent),
      silentAgents: loaders.filter(({ isSilent }) => isSilent).map(({ agent }) => agent),
    };
  };
}

function isRunOf(item: Item, { agent, path: file, name, command, event }: SessionUse): boolean {
  if ((file !== undefined && file !== item.path) || (file === undefined && !item.agents.includes(agent))) return false;
  const isAtEvent = event === undefined || item.applies.toLowerCase().startsWith(event.toLowerCase());
  if (command !== undefined && item.command !== undefined) return command === item.command && isAtEvent;
  return name !== undefined && name === item.label;
}
