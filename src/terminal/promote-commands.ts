import { logToWrite, readConfig } from '../config/read-config';
import { statementsOf } from '../memories/statements';
import { memoryWithId, readMemories } from '../overview/memories';
import { logMemoryAsMiss, promoteMemory } from '../proposals/for-memory';
import { findProposal } from '../proposals/proposals';
import { command, type Invocation } from './command';
import { proveAloud, showProposal, situationOf } from './proposal-output';

const OPTIONS = { '--text <words>': "use these words, and not the memory's first statement" };

export const memoryPromoteCommand = command({
  usage: 'promote <id>',
  summary: 'propose a memory as a rule of steering',
  options: OPTIONS,
  example: 'misslog memory promote claude-3f9a1c',
  async run(invocation) {
    const [{ memory, statement }, before] = await Promise.all([chosen(invocation), situationOf(invocation)]);
    const name = await promoteMemory(before, memory, statement);
    const situation = await situationOf(invocation, before.index);
    const proven = await proveAloud(invocation, situation, [await findProposal(situation, name)]);
    const shown = await Promise.all(proven.map((each) => showProposal(each)));
    return { json: { proposals: shown.map(({ json }) => json) }, lines: shown.flatMap(({ lines }) => lines) };
  },
});

export const memoryLogCommand = command({
  usage: 'log <id>',
  summary: 'log a memory as a miss',
  options: OPTIONS,
  example: 'misslog memory log claude-3f9a1c',
  async run(invocation) {
    const { project } = invocation;
    const { memory, statement } = await chosen(invocation);
    const id = await logMemoryAsMiss(project, logToWrite(readConfig(project)), memory, statement);
    return { json: { id }, lines: [`Logged #${id}. For its proposal: misslog propose ${id}`] };
  },
});

async function chosen({ project, args: [id = ''], options }: Invocation<{ text?: string }>) {
  const memory = memoryWithId((await readMemories(project)).memories, id);
  return { memory, statement: options.text ?? statementsOf(memory)[0] ?? '' };
}
