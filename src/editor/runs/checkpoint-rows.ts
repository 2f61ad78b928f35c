import { type Action, actionsAt } from '../../flows/stages/actions';
import type { GateVerdict } from '../../flows/stages/artefacts';
import type { Checkpoint } from '../../flows/stages/decide';
import { oneLine } from '../../project/wording';
import type { Target } from '../commands/command-context';
import { hover } from '../display/annotations';
import { coloured } from '../display/row-icons';
import { details, parent, type Row } from '../display/rows';
import type { Repository } from '../workspace/repository';
import { decisionRow, describeVerdicts, verdictRows, versionRow } from './artefact-rows';
import type { ShownRun } from './live-runs';

const CHOICES: Record<Action, { label: string; description: string }> = {
  approve: { label: 'Approve', description: 'and go on with the next step' },
  comment: { label: 'Comment…', description: 'for the next steps, and keep waiting' },
  retry: { label: 'Ask for a Retry…', description: 'of this step' },
  pick: { label: 'Pick a Version…', description: 'in place of this one' },
  'send-back': { label: 'Send Back…', description: 'to an earlier step' },
  stop: { label: 'Stop the Run…', description: 'for good' },
};

export function choicesAt(checkpoint: Checkpoint): { action: Action; label: string; description: string }[] {
  return actionsAt(checkpoint).map((action) => ({ action, ...CHOICES[action] }));
}

const needsLook = ({ verdict }: GateVerdict) => verdict === 'fail' || verdict === 'missing';

/** It names the version that was shown, so that no decision falls on another. */
export function checkpointTarget(repository: Repository, { run, checkpoint }: ShownRun): Target {
  return { repository, run: run.id, artefact: checkpoint?.current.artefact, version: checkpoint?.current.version };
}

export function checkpointRow(repository: Repository, shown: ShownRun): Row | undefined {
  const { run, artefacts, checkpoint } = shown;
  if (!checkpoint) return undefined;
  const [{ step, current, versions }, target] = [checkpoint, checkpointTarget(repository, shown)];
  const comments = artefacts.decisions.filter(
    ({ visit, action }) => visit === run.visits.length - 1 && action === 'comment',
  );
  const children = [
    ...verdictRows({ ...current, gates: current.gates?.filter(needsLook) }),
    ...(versions.length > 1 ? versions.map((version) => versionRow(repository, shown, version)) : []),
    ...comments.map(decisionRow),
  ];
  return {
    id: `${run.id} ${run.visits.length}`,
    label: `${step.writes} waits for you`,
    description: details(describeVerdicts(current), oneLine(run.task || run.flow.name)),
    tooltip: hover(
      `${step.writes}, version ${current.version}`,
      `The step "${step.id}" of "${run.flow.name}" wrote it.`,
      run.task,
    ),
    iconPath: coloured('bell-dot', 'list.warningForeground'),
    command: { title: 'Open', command: 'misslog.openCheckpoint', arguments: [target] },
    contextValue: 'checkpoint',
    target,
    ...(children.length > 0 && parent(() => children, true)),
  };
}
