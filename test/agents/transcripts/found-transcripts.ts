import { readFileSync } from 'node:fs';
import type { TranscriptIdentity } from '../../../src/agents/formats/transcript';
import { storesOf, transcriptsIn } from '../../../src/sessions/find-transcripts';
import { stored } from './read-records';

/** Whose each transcript is that a walk of an agent's folders finds, in the order of their paths. */
export async function foundFor(agent: string, ...roots: string[]): Promise<TranscriptIdentity[]> {
  const stores = (await storesOf(roots)).filter((store) => store.agent === agent);
  const found = stores.flatMap((store) =>
    transcriptsIn(store)
      .sort()
      .flatMap((file) => store.format.identify(file, () => readFileSync(file, 'utf8'), roots) ?? []),
  );
  return stored(found);
}
