import type { Run } from '../flows/runs/run';
import { listRuns, readRun, runFolder } from '../flows/runs/store';
import { Artefacts, type Decided, type Version } from '../flows/stages/artefacts';
import { MisslogError } from '../project/errors';
import { displayPath } from '../project/paths';
import type { Project } from '../project/project';
import { oneLine } from '../project/wording';
import { wholeNumber } from './arguments';
import { checkpointOutcome } from './checkpoint-output';
import { command } from './command';
import { diffLines, toned } from './lines';

const RUN_OPTION = { '--run <id>': 'the run, by default the latest' };

export const showRunCommand = command({
  usage: 'show [run]',
  summary: "show a run's steps, artefacts, verdicts and decisions",
  example: 'misslog runs show',
  run({ project, args: [given] }) {
    const [run, artefacts] = opened(project, given);
    const { id, flow, task, state, reason, canResume, visits, notes } = run;
    const { checkpoint, lines: waiting } = checkpointOutcome(project, run);
    const versions = artefacts.versions.map((each) => versionJson(project, artefacts, each));
    const { decisions } = artefacts;
    const steps = visits.flatMap((visit, index) => [
      `${visit.step}: ${visit.to ? `on to ${visit.to}` : (visit.state ?? 'not finished')}`,
      ...[...versions, ...decisions]
        .filter((each) => each.visit === index)
        .sort((a, b) => a.at.localeCompare(b.at))
        .flatMap((each) => ('action' in each ? describeDecision(each) : describeVersion(each))),
    ]);
    return {
      json: {
        id,
        name: flow.name,
        task,
        state,
        reason,
        canResume,
        notes,
        steps: visits,
        artefacts: versions,
        decisions,
        checkpoint,
      },
      lines: [
        toned('bold', `${flow.name} ${id}: ${state}. ${reason ?? ''}`),
        ...(task ? [task] : []),
        '',
        ...steps,
        ...notes,
        ...waiting,
      ],
    };
  },
});

export const artefactCommand = command({
  usage: 'artefact <name> [version]',
  summary: 'print an artefact, by default its current version',
  options: RUN_OPTION,
  example: 'misslog runs artefact brief',
  run({ project, options, args: [name = '', number] }) {
    const [run, artefacts] = opened(project, options.run);
    const version = artefacts.find(name, wholeNumber('A version', number));
    const text = artefacts.textOf(version);
    return { json: { run: run.id, ...versionJson(project, artefacts, version), text }, lines: [text.trimEnd()] };
  },
});

export const artefactDiffCommand = command({
  usage: 'diff <name> [from] [to]',
  summary: 'compare two versions of an artefact, by default the last two',
  options: RUN_OPTION,
  example: 'misslog runs diff brief 1 3',
  run({ project, options, args: [name = '', first, second] }) {
    const [run, artefacts] = opened(project, options.run);
    const to = artefacts.find(name, wholeNumber('A version', second) ?? artefacts.versionsOf(name).at(-1)?.version);
    const from = artefacts.find(name, wholeNumber('A version', first) ?? Math.max(to.version - 1, 1));
    const diff = artefacts.textOf(from) === artefacts.textOf(to) ? '' : artefacts.diff(from, to);
    const same = from === to ? `There is only version ${to.version} to show.` : 'The two versions are the same.';
    return {
      json: { run: run.id, artefact: name, from: from.version, to: to.version, diff },
      lines: diff ? diffLines(diff) : [same],
    };
  },
});

function opened(project: Project, id = 'latest'): [Run, Artefacts] {
  const run = id === 'latest' ? listRuns(project)[0] : readRun(project, id);
  if (!run) throw new MisslogError('This working tree has no run yet.');
  return [run, new Artefacts(runFolder(project, run.id))];
}

function versionJson({ root }: Project, artefacts: Artefacts, version: Version) {
  const isCurrent = artefacts.current(version.artefact) === version;
  return { ...version, isCurrent, file: displayPath(root, artefacts.fileOf(version)) };
}

function describeVersion({ artefact, version, by, gates = [], findings = [], lacks }: Version): string[] {
  return [
    `  ${artefact} ${version}, by ${{ agent: 'the agent', person: 'a person', misslog: 'Misslog' }[by]}${lacks ? `, lacks ${lacks}` : ''}`,
    ...gates.map(({ gate, verdict, reason }) => `    ${oneLine(`${gate}: ${verdict}. ${reason}`, 160)}`),
    ...findings.map(({ severity, text }) => `    ${oneLine(`${severity}: ${text}`, 160)}`),
  ];
}

function describeDecision({ action, version, to, comment }: Decided): string {
  return `  → ${[action, to ? `to ${to}` : version].join(' ').trim()}${comment ? `: ${oneLine(comment, 160)}` : ''}`;
}
