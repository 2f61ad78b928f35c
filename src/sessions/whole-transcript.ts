import { agentById } from '../agents/agents';
import type { Step } from '../agents/formats/transcript';
import { isFile } from '../project/file-kind';
import type { Summary } from './digest';
import { readTranscript } from './read-transcript';

/** Hands over every step, with the output of tools. False where the agent has deleted the transcript. */
export async function readWholeTranscript(part: Summary, onStep: (step: Step) => void): Promise<boolean> {
  const format = (await agentById(part.agent)?.transcripts())?.formats[part.format];
  if (!format || !isFile(part.file)) return false;
  await readTranscript(part.file, format, { offset: 0, memory: { ...part.memory }, wantsAll: () => true, onStep });
  return true;
}
