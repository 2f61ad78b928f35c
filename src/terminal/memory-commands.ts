import { agentById } from '../agents/agents';
import { applyPlan } from '../changes/journal';
import { planDelete, planRestore, requestToPaste } from '../memories/change-memory';
import { asRecordedNow, markReviewed, memoryDiff, textAt } from '../memories/versions';
import { type Checked, memoryWithId, readMemories } from '../overview/memories';
import { readOverview } from '../overview/overview';
import { dayOf } from '../project/dates';
import { MisslogError } from '../project/errors';
import type { Plan } from '../project/plan';
import { counted, oneLine } from '../project/wording';
import { openIndex } from '../sessions/read-sessions';
import { command, type Invocation, type Outcome } from './command';
import { filesJson } from './json';
import { changedFileLines, columns, diffLines, toned } from './lines';

export const memoryListCommand = command({
  usage: 'list',
  summary: 'show the memories and lessons, what changed, and what is doubtful',
  example: 'misslog memory list',
  async run({ project }) {
    const { memories, notes } = await readMemories(project, readOverview(project));
    const rows = columns(
      memories.map((each) => [
        each.id,
        each.state === 'reviewed' ? '' : each.state,
        ...factsOf(each),
        oneLine(each.title, 80),
      ]),
    );
    const lines = memories.flatMap(({ flags }, index) => [
      rows[index] ?? '',
      ...flags.map(({ message }) => toned('yellow', `  ${message}`)),
    ]);
    const waiting = memories.filter(({ state }) => state !== 'reviewed').length;
    return {
      json: { memories, notes },
      lines: [
        ...(lines.length > 0 ? lines : ['No memories.']),
        ...notes.map(({ message, isProblem }) => toned(isProblem ? 'red' : 'dim', message)),
        ...(waiting > 0 ? [`${waiting} to review: misslog memory diff ID, then misslog memory review`] : []),
      ],
    };
  },
});

export const memoryShowCommand = command({
  usage: 'show <id> [version]',
  summary: 'print a memory, with its versions and the turn that wrote it',
  example: 'misslog memory show claude-3f9a1c',
  async run({ project, signal, args: [id = '', version] }) {
    const { turnThatWrote } = await import('../memories/origin');
    const memory = memoryWithId((await readMemories(project, readOverview(project))).memories, id, project);
    const content = version === undefined ? memory.content : (textAt(project, memory, numberOf(memory, version)) ?? '');
    const turn = await turnThatWrote(project, await openIndex(project, { signal }), memory);
    return {
      json: { ...memory, content, turn: turn ?? null },
      lines: [
        [memory.path ?? [], factsOf(memory)].flat().join(' · '),
        ...memory.versions.map(
          ({ number, at, isDeletion }) =>
            `Version ${number}, seen ${dayOf(new Date(at))}${isDeletion ? ': deleted' : ''}`,
        ),
        ...(turn
          ? [
              `${turn.isGuess ? 'Probably written' : 'Written'} in turn ${turn.turn} of: misslog sessions ${turn.session}`,
            ]
          : []),
        ...memory.flags.map(({ message }) => message),
        '',
        content.trimEnd(),
      ],
    };
  },
});

export const memoryDiffCommand = command({
  usage: 'diff <id> [from] [to]',
  summary: 'show what changed since the last review, or between two versions',
  example: 'misslog memory diff claude-3f9a1c 1 3',
  async run({ project, args: [id = '', ...versions] }) {
    const memory = memoryWithId((await readMemories(project)).memories, id, project);
    const [from, to] = versions.map((version) => numberOf(memory, version));
    const diff = memoryDiff(project, memory, from, to);
    return { json: { id: memory.id, diff }, lines: diff ? diffLines(diff) : ['They are the same.'] };
  },
});

export const memoryReviewCommand = command({
  usage: 'review [id...]',
  summary: 'mark these memories as reviewed, or all of them',
  example: 'misslog memory review',
  async run({ project, args }) {
    // Nobody can have seen a version that this very reading records.
    const asSeen = asRecordedNow(project);
    const { memories } = await readMemories(project);
    const chosen = args.length > 0 ? args.map((id) => memoryWithId(memories, id, project)) : memories;
    const waiting = chosen.filter(({ state }) => state !== 'reviewed');
    const marked = await markReviewed(project, waiting.map(asSeen));
    const newer = waiting.filter((each) => asSeen(each).versions.length < each.versions.length).map(({ id }) => id);
    return {
      json: { reviewed: marked.map(({ id }) => id), waiting: newer },
      lines: [
        `Marked ${counted(marked.length, 'memory', 'memories')} as reviewed.`,
        ...newer.map((id) => `A newer version, which you have not seen, still waits: misslog memory diff ${id}`),
      ],
    };
  },
});

export const memoryRestoreCommand = command({
  usage: 'restore <id> <version>',
  summary: 'bring an earlier version back',
  example: 'misslog memory restore claude-3f9a1c 1',
  async run(invocation) {
    const [id = '', version = ''] = invocation.args;
    const memory = memoryWithId((await readMemories(invocation.project)).memories, id, invocation.project);
    const number = numberOf(memory, version);
    return memory.path
      ? applied(invocation, planRestore(invocation.project, memory, number))
      : toPaste(memory, requestToPaste(invocation.project, memory, { restore: number }));
  },
});

export const memoryDeleteCommand = command({
  usage: 'delete <id>',
  summary: 'delete a memory',
  example: 'misslog memory delete claude-3f9a1c',
  async run(invocation) {
    const { project, args } = invocation;
    const memory = memoryWithId((await readMemories(project)).memories, args[0] ?? '', project);
    return memory.path
      ? applied(invocation, planDelete(project, memory))
      : toPaste(memory, requestToPaste(project, memory, 'delete'));
  },
});

async function applied({ project }: Invocation, plan: Plan): Promise<Outcome> {
  await applyPlan(project, plan);
  return {
    json: { files: filesJson(plan) },
    lines: [plan.title, ...changedFileLines(plan), '"misslog undo" reverses it.'],
  };
}

function toPaste({ agent }: Checked, request: string): Outcome {
  return {
    json: { files: [], request },
    lines: [`Only ${agentById(agent ?? '')?.name} changes its memories. Paste this into its chat:`, '', request],
  };
}

function factsOf({ agent, scope, type, updatedAt, isQuarantined }: Checked): string[] {
  const owner = agentById(agent ?? '')?.name ?? (isQuarantined ? 'quarantine' : 'committed');
  return [owner, scope, type, updatedAt ? dayOf(new Date(updatedAt)) : ''];
}

function numberOf({ id, versions }: Checked, text: string): number {
  const version = versions.find(({ number }) => String(number) === text.replace(/^v/, ''));
  if (!version)
    throw new MisslogError(
      `${id} has no version "${text}". It has ${versions.map(({ number }) => number).join(', ') || 'none'}.`,
    );
  return version.number;
}
