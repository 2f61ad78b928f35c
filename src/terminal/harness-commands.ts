import { agentNames } from '../agents/agents';
import { applyPlan } from '../changes/journal';
import { ITEM_KINDS, KIND_HEADINGS } from '../harness/item';
import { describeRecord, type TrackedItem } from '../harness/track-record';
import { readOverview } from '../overview/overview';
import { displayPath } from '../project/paths';
import type { Plan } from '../project/plan';
import { distinctProblems, planRepair } from '../project/problem';
import { counted, oneLine } from '../project/wording';
import { describeAbsence, isOpen, absencesOf } from '../proposals/trying-without/absences';
import { openIndex } from '../sessions/read-sessions';
import { command } from './command';
import { filesJson, problemJson } from './json';
import { columns, editLines, problemLine, toned } from './lines';

export const listCommand = command({
  usage: 'list',
  summary: 'show the harness: guards, checks, steering, hooks and skills',
  example: 'misslog list --json',
  async run({ project, signal, host }) {
    const { items } = await readOverview(
      project,
      undefined,
      undefined,
      openIndex(project, { signal, dist: host.dist }),
    );
    const groups = ITEM_KINDS.flatMap((kind) => {
      const rows = items.filter((item) => item.kind === kind).map(itemRow);
      return rows.length > 0 ? [toned('bold', KIND_HEADINGS[kind]), ...columns(rows), ''] : [];
    });
    const absences = absencesOf(project).filter(isOpen);
    const problems = distinctProblems(items.flatMap((item) => item.problems));
    const repairable = problems.filter((problem) => problem.repair).length;
    return {
      json: {
        items: items.map(itemJson),
        absences: absences.map(({ item, state, daysLeft }) => ({ ...item, state, daysLeft })),
      },
      lines: [
        ...groups,
        ...absences.flatMap((absence) => [
          toned('bold', 'Trying without'),
          `  ${oneLine(absence.item.id)}  ${describeAbsence(absence)}`,
          '',
        ]),
        ...problems.map(problemLine),
        `${counted(items.length, 'item')}, ${counted(problems.length, 'problem')}.` +
          (repairable > 0 ? ` "misslog repair" can mend ${repairable}.` : ''),
      ],
    };
  },
});

function itemRow(item: TrackedItem): string[] {
  const record = describeRecord(item);
  return ['', oneLine(item.id), oneLine(item.applies, 44), agentNames(item.agents).join(', ') || 'no agent', record];
}

function itemJson(item: TrackedItem): object {
  const { id, kind, agents, path, line, applies } = item;
  const { hits, misses, blocks, trend, silentAgents: notRecordedBy, lastRun } = item;
  const record = { hits, misses, blocks, trend, notRecordedBy, lastRun };
  const history = item.history.map(({ type, at, text, agent, session }) => ({ type, at, text, agent, session }));
  return { id, kind, agents, path, line, applies, ...record, problems: item.problems.map(problemJson), history };
}

export const repairCommand = command({
  usage: 'repair [file...]',
  summary: "apply the quick fixes to the project's harness files and miss log, or to the files named",
  example: 'misslog repair docs/failure-log.md',
  async run({ project, terminal, args }) {
    const named = args.map((file) => displayPath(project.root, file));
    const isChosen = (path: string) => (named.length > 0 ? named.includes(path) : !/^[~/]/.test(path));
    const asked = new Set<string>();
    const applied: Plan[] = [];
    // A repair is planned on the file as it was read, so each round takes one a file and then reads again.
    for (let isDone = false; !isDone;) {
      const touched = new Set<string>();
      for (const problem of (await readOverview(project)).problems) {
        const key = `${problem.path}\n${problem.message}`;
        if (!problem.repair || !isChosen(problem.path) || touched.has(problem.path) || asked.has(key)) continue;
        asked.add(key);
        touched.add(problem.path);
        const plan = await planRepair(problem, problem.repair);
        terminal.say([problemLine(problem), ...editLines(plan.edits), '']);
        if (!(await terminal.agrees(`${problem.repair.title}?`))) continue;
        await applyPlan(project, plan);
        applied.push(plan);
      }
      isDone = touched.size === 0;
    }
    if (asked.size > applied.length && !terminal.canAsk) await terminal.requireConsent('');
    return {
      json: { repairs: applied.map((plan) => ({ title: plan.title, files: filesJson(plan) })) },
      lines: [asked.size > 0 ? `Applied ${counted(applied.length, 'repair')}.` : 'There is nothing to repair.'],
    };
  },
});
