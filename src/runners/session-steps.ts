import { statSync } from 'node:fs';
import type { Agent } from '../agents/formats/agent';
import type { Step } from '../agents/formats/transcript';
import { isInside } from '../project/paths';
import { openingOf } from '../sessions/digest-transcript';
import { transcriptsIn } from '../sessions/find-transcripts';
import { isOutOfReach, readTranscript } from '../sessions/read-transcript';
import { OWN_RUN_MARK } from '../sessions/session';

/** Some file systems keep times to two seconds. */
const CLOCK_SLACK_MS = 2000;

interface Wanted {
  /** Some agents tell it only at the end. A run that was cut short is known by its mark and its folder. */
  readonly id?: string;
  readonly root: string;
  /** The agent's folder in the home that the run had. */
  readonly home: string;
  /** When the run began. */
  readonly since: number;
}

/** From the transcripts of one session that has just ended. Its subagents' steps come first, so its own model is last. */
export async function stepsOfSession(agent: Agent, { id, root, home, since }: Wanted): Promise<Step[]> {
  const [ofSubagents, own]: [Step[], Step[]] = [[], []];
  for (const format of (await agent.transcripts()).formats) {
    for (const file of format.folders([root], home).flatMap((folder) => transcriptsIn(folder))) {
      try {
        if (statSync(file).mtimeMs < since - CLOCK_SLACK_MS) continue;
        const opening = openingOf(file);
        const identity = format.identify(file, () => opening, [root]);
        if (!identity) continue;
        if (id ? identity.id !== id : !(opening.includes(OWN_RUN_MARK) && isInside(root, identity.cwd))) continue;
        const onStep = (step: Step) => (identity.isSubagent ? ofSubagents : own).push(step);
        await readTranscript(file, format, { offset: 0, memory: { ...identity.memory }, wantsAll: () => true, onStep });
      } catch (error) {
        if (!isOutOfReach(error)) throw error;
      }
    }
  }
  return [...ofSubagents, ...own];
}
