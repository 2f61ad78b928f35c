import { readFileSync } from 'node:fs';
import { agentsWithIds } from '../../../src/agents/agents';
import type { TranscriptIdentity } from '../../../src/agents/formats/transcript';
import { transcriptsIn } from '../../../src/sessions/find-transcripts';
import { stored } from './read-records';

/** Whose each transcript is that a walk of an agent's folders finds, by format and then by path. */
export async function foundFor(agentId: string, ...roots: string[]): Promise<TranscriptIdentity[]> {
  const [agent] = agentsWithIds([agentId]);
  const { formats = [] } = (await agent?.transcripts()) ?? {};
  const found = formats.flatMap((format) =>
    format
      .folders(roots, agent?.homeFolder() ?? '')
      .flatMap((store) => transcriptsIn(store).sort())
      .flatMap((file) => format.identify(file, () => readFileSync(file, 'utf8'), roots) ?? []),
  );
  return stored(found);
}
