import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { agentsWithIds } from '../../../src/agents/agents';
import type { TranscriptFolder, TranscriptIdentity } from '../../../src/agents/formats/transcript';
import { orNothing } from '../../../src/project/or-nothing';
import { stored } from './read-records';

/** Whose each transcript is that a walk of an agent's folders finds, by format and then by path. */
export async function foundFor(agentId: string, ...roots: string[]): Promise<TranscriptIdentity[]> {
  const [agent] = agentsWithIds([agentId]);
  const { formats = [] } = (await agent?.transcripts()) ?? {};
  const found = formats.flatMap((format) =>
    format
      .folders(roots, agent?.homeFolder() ?? '')
      .flatMap((store) => filesIn(store).sort())
      .flatMap((file) => format.identify(file, () => readFileSync(file, 'utf8'), roots) ?? []),
  );
  return stored(found);
}

function filesIn(store: TranscriptFolder, below = ''): string[] {
  const entries = orNothing(() => readdirSync(path.join(store.folder, below), { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const name = below + entry.name;
    if (entry.isDirectory()) return store.enters(name) ? filesIn(store, `${name}/`) : [];
    return store.holds(name) ? [path.join(store.folder, name)] : [];
  });
}
