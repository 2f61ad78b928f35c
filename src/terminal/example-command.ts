import { planExample } from '../flows/scopes/example';
import { acceptedAmong } from '../flows/scopes/outcomes';
import { readReactions } from '../flows/stages/reactions';
import { MisslogError } from '../project/errors';
import { applyIfAgreed } from './apply-if-agreed';
import { command } from './command';
import { filesJson } from './json';
import { changedFileLines } from './lines';

export const exampleCommand = command({
  usage: 'example <run> <step>',
  summary: "make an approved artefact its step's example; a flow's name stands for its latest run",
  example: 'misslog example change architect',
  async run({ project, terminal, args: [run, step] }) {
    const accepted = acceptedAmong(readReactions(project)).findLast(
      (each) => [each.run, each.flow].includes(run ?? '') && [each.step, each.artefact].includes(step ?? ''),
    );
    if (!accepted) throw new MisslogError(`Nobody has approved an artefact of "${step}" in "${run}".`);
    const plan = await planExample(project, accepted);
    await applyIfAgreed({ project, terminal }, plan);
    const name = plan.names?.[0];
    return {
      json: { name, files: filesJson(plan) },
      lines: [...changedFileLines(plan), `"misslog undo ${name}" reverses it.`],
    };
  },
});
