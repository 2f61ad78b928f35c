import path from 'node:path';
import type { Surface } from '../flows/engine/context';
import type { Displaced, Run } from '../flows/runs/run';
import { listRuns, runFolder } from '../flows/runs/store';
import { describeFinding } from '../project/finding';
import { displayPath } from '../project/paths';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import { counted, listed, oneLine } from '../project/wording';
import { describeCost } from '../sessions/cost';
import type { Outcome } from './command';
import { columns, type Line, toned } from './lines';
import { printable, type Terminal } from './terminal';

const EXIT_CODES = {
  converged: 0,
  exhausted: 1,
  blocked: 1,
  waiting: 1,
  interrupted: 2,
  running: 2,
  stuck: 3,
} as const;
const SHOWN_FINDINGS = 10;

export async function runOutcome(project: Project, run: Run): Promise<Outcome> {
  const waiting =
    run.state === 'waiting' ? (await import('./checkpoint-output')).checkpointOutcome(project, run) : undefined;
  const { id, state, reason, visits, usage, notes, canResume } = run;
  const folder = displayPath(project.root, runFolder(project, id));
  const rounds = visits.flatMap((visit) => visit.rounds);
  const calls = visits.flatMap((visit) => visit.calls);
  const last = state === 'converged' ? undefined : visits.at(-1)?.rounds.at(-1);
  const findings = last?.findings ?? [];
  const displaced = run.displaced.map((each) => ({ ...each, copy: path.posix.join(folder, each.copy) }));
  const spent = [counted(rounds.length, 'round'), counted(calls.length, 'agent call'), describeCost(usage)];
  const lines = [
    ...findings
      .slice(0, SHOWN_FINDINGS)
      .map((finding) => `✗ ${finding.source}: ${oneLine(describeFinding(finding), 300)}`),
    ...(last?.rubric ?? []).filter(({ pass }) => !pass).map((grade) => `✗ ${grade.line} ${grade.reason}`),
    ...notes,
    ...displacedLines(id, displaced),
    ...(calls.length > 0
      ? [toned('dim', `The transcripts, and each version of the changed files, are in ${folder}`)]
      : []),
    toned(
      state === 'converged' ? 'green' : 'red',
      `${run.flow.name}: ${state} (${spent.filter(Boolean).join(', ')}).${reason ? ` ${reason}` : ''}`,
    ),
    ...(waiting?.lines ?? []),
    ...(canResume ? [`To go on: misslog run --resume ${id}`] : []),
  ];
  const json = { id, name: run.flow.name, state, reason, canResume, rounds: rounds.length, agentCalls: calls.length };
  return {
    json: { ...json, findings, usage, notes, displaced, folder, steps: visits, checkpoint: waiting?.checkpoint },
    lines,
    exitCode: EXIT_CODES[state],
  };
}

function displacedLines(id: string, displaced: readonly Displaced[]): Line[] {
  const sure = displaced.filter(({ isSure }) => isSure);
  const unsure = displaced.filter(({ isSure }) => !isSure).map((each) => each.path);
  const command = `misslog run --restore ${id}`;
  const rewritten = `${oneLine(listed(unsure), 300)} changed while the agent worked, and was overwritten later.`;
  return [
    ...sure.map((each) =>
      toned('yellow', `The agent overwrote uncommitted work in ${each.path}. A copy is in ${each.copy}`),
    ),
    ...(sure.length > 0 ? [`To put it back: ${command}`] : []),
    ...(unsure.length > 0 ? [`${rewritten} If that change was yours, see: ${command}`] : []),
  ];
}

export async function listOutcome(project: Project): Promise<Outcome> {
  const loops = (await import('../flows/definitions/find-flows')).listFlows(project);
  const runs = listRuns(project).map(({ id, flow, state, startedAt, canResume }) => {
    return { id, name: flow.name, state, startedAt, canResume };
  });
  const rows = columns(
    loops.map(({ name, kind, origin, description }) => [name, kind, origin, oneLine(description, 100)]),
  );
  const open = runs.filter(({ canResume, state }) => canResume || state === 'running');
  const lines = [
    ...loops.flatMap(({ problems }, index) => [
      rows[index] ?? '',
      ...problems.map((line) => toned('yellow', `  ${line}`)),
    ]),
    ...(open.length > 0 ? ['', 'Not finished:', ...columns(open.map(({ id, name, state }) => [id, name, state]))] : []),
  ];
  return { json: { loops, runs }, lines };
}

/** Escape leaves the question unanswered, so that the run waits. */
export function askInTerminal(terminal: Terminal): Surface['ask'] {
  return async ({ title, files = [], choices }) => {
    const { select, text, isCancel } = await import('@clack/prompts');
    const shown = choices.find(({ edits }) => edits)?.edits;
    terminal.say([...(shown ? ['', readText(shown) ?? ''] : []), ...files]);
    const options = choices.map(({ id, label }) => ({ value: id, label: printable(label) }));
    const choice = await select({ message: printable(title), options, output: process.stderr });
    if (isCancel(choice)) return undefined;
    const { asks, edits } = choices.find(({ id }) => id === choice) ?? {};
    if (edits) (await import('./checkpoint-output')).editInTerminal(terminal, edits);
    const answer = asks === undefined ? undefined : await text({ message: printable(asks), output: process.stderr });
    return isCancel(answer) ? undefined : { choice, text: answer };
  };
}
