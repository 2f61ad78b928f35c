// How far the transcripts here can tell of an item's uses.
import { AGENTS } from '../agents/agents';
import type { TranscriptFormat, Transcripts } from '../agents/formats/transcript';
import type { Summary, Use } from '../sessions/digest';

export interface Coverage {
  /** Whether any session here would have shown a use. If not, the count is unknown, and not 0. */
  readonly isRecorded: boolean;
  /** Some sessions here would not have, so the count is a lower bound. */
  readonly isPartial: boolean;
  /** The agents that load it and do not record every use. */
  readonly silentAgents: readonly string[];
}

export async function coverageFinder(
  summaries: readonly Summary[],
): Promise<(kind: Use['kind'], agents: readonly string[]) => Coverage> {
  const inUse = new Set(summaries.map(({ agent, format }) => `${agent} ${format}`));
  const formats = new Map<string, Transcripts['formats']>(
    await Promise.all(AGENTS.map(async (agent) => [agent.id, (await agent.transcripts()).formats] as const)),
  );
  // An agent's older versions name no steering at all.
  const namesSteering = new Set(
    summaries
      .filter(({ uses }) => Object.values(uses).some(({ kind }) => kind === 'steering'))
      .map(({ agent }) => agent),
  );

  return (kind, agents) => {
    const loaders = agents.map((agent) => {
      const all = formats.get(agent) ?? [];
      const used = all.filter((_format, index) => inUse.has(`${agent} ${index}`));
      const shows = ({ records }: TranscriptFormat) => records.includes(kind);
      const isSilent = used.length > 0 ? !used.every(shows) : !all.some(shows);
      const isProven = kind !== 'steering' || namesSteering.has(agent);
      return { agent, isSilent, hasSessions: used.length > 0, isProven };
    });
    return {
      isRecorded: loaders.some(({ isSilent, hasSessions, isProven }) => hasSessions && isProven && !isSilent),
      isPartial: loaders.some(({ isSilent, hasSessions }) => hasSessions && isSilent),
      silentAgents: loaders.filter(({ isSilent }) => isSilent).map(({ agent }) => agent),
    };
  };
}
