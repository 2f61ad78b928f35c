import path from 'node:path';
import { listRuns, readRun } from '../flows/runs/store';
import { ACTIONS } from '../flows/stages/artefacts';
import { decide, type Decision } from '../flows/stages/decide';
import { MisslogError } from '../project/errors';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import { listed } from '../project/wording';
import { wholeNumber } from './arguments';
import { checkpointOutcome } from './checkpoint-output';
import { command } from './command';

interface Options {
  readonly comment?: string;
  readonly file?: string;
  readonly pick?: string;
  readonly to?: string;
}

export const decideCommand = command({
  usage: 'decide <action> [run]',
  summary: `answer a run's checkpoint: ${listed(ACTIONS, 'or')}`,
  options: {
    '-m, --comment <text>': 'words for the agents, with any action',
    '--file <path>': "with edit: the new text, in place of the checkpoint's own file",
    '--pick <version>': 'with pick: the version that goes on',
    '--to <step>': 'with send-back: the earlier step',
  },
  example: 'misslog decide retry -m "Keep the public interface as it is."',
  async run({ project, args: [action = '', id], options }) {
    const decision = decisionOf(project, action, options);
    const run = await decide(project, id === undefined ? onlyWaiting(project) : readRun(project, id).id, decision);
    const { checkpoint, lines } = checkpointOutcome(project, run);
    const next = run.canResume
      ? `To go on: misslog run --resume ${run.id}`
      : `The run ${run.id} is stopped. What it changed is still in the tree.`;
    return {
      json: { id: run.id, action, state: run.state, canResume: run.canResume, checkpoint },
      lines: ['Recorded.', ...(checkpoint ? lines : [next])],
    };
  },
});

function decisionOf({ root }: Project, given: string, options: Options): Decision {
  const action = ACTIONS.find((each) => each === given);
  if (!action) throw new MisslogError(`The action must be ${listed(ACTIONS, 'or')}, but it is "${given}".`);
  const { comment, file, pick, to } = options;
  for (const [flag, own] of [
    ['file', 'edit'],
    ['pick', 'pick'],
    ['to', 'send-back'],
  ] as const)
    if (options[flag] !== undefined && action !== own) throw new MisslogError(`--${flag} goes only with "${own}".`);
  if (action === 'edit') {
    const text = file === undefined ? undefined : readText(path.resolve(root, file));
    if (text === null) throw new MisslogError(`There is no file ${file}.`);
    return { action, comment, text };
  }
  if (action === 'pick') {
    const version = wholeNumber('--pick', pick);
    if (version === undefined) throw new MisslogError('Give the number of a version with --pick.');
    return { action, comment, version };
  }
  if (action !== 'send-back') return { action, comment };
  if (to === undefined) throw new MisslogError('Name the earlier step with --to.');
  return { action, comment, to };
}

/** A guess could approve what the person has not read. */
function onlyWaiting(project: Project): string {
  const ids = listRuns(project).flatMap(({ id, state }) => (state === 'waiting' ? id : []));
  if (ids.length > 1) throw new MisslogError(`${listed(ids)} are waiting. Name one.`);
  if (!ids[0]) throw new MisslogError('No run is waiting in this working tree.');
  return ids[0];
}
