// The sessions behind a miss, as far as its row links to them and they are on this machine.
import type { Miss } from '../misses/entries';
import { rememberedFor } from '../project/remembered';
import { type PastCall, pastTurnReader } from '../replay/past-calls';
import { turnLinkOf } from '../sessions/session';
import type { Situation } from './situation';

const MAX_TURNS = 10;

export interface LinkedTurn {
  readonly day: string;
  readonly url: string;
  readonly calls: readonly PastCall[];
}

const readerFor = rememberedFor(({ project, index }: Situation) => pastTurnReader(project, index));

export async function linkedTurns(situation: Situation, { links = [] }: Miss): Promise<LinkedTurn[]> {
  const turns: LinkedTurn[] = [];
  for (const link of links.slice(-MAX_TURNS)) turns.push({ ...link, calls: await readerFor(situation)(link.url) });
  return turns.filter(({ calls }) => calls.length > 0);
}

export function skillsUsedIn({ index }: Situation, turns: readonly LinkedTurn[]): string[] {
  const sessions = new Set(turns.map(({ url }) => turnLinkOf(url)?.session));
  return (sessions.size > 0 ? index.summaries : [])
    .filter(({ id }) => sessions.has(id))
    .flatMap(({ uses }) => Object.values(uses))
    .flatMap(({ kind, name, path }) => (kind === 'skill' ? (name ?? path?.split('/').at(-2) ?? []) : []));
}
