import { applyPlan } from '../changes/journal';
import { planExample } from '../flows/scopes/example';
import { acceptedAmong } from '../flows/scopes/outcomes';
import { readReactions } from '../flows/stages/reactions';
import { MisslogError } from '../project/errors';
import type { CommandSpec } from './command';
import { changedFileLines, filesJson } from './terminal';

export const exampleCommand: CommandSpec = {
  usage: 'example <run> <step>',
  summary: "make an accepted artefact its step's example. A flow's name stands for its latest run with one",
  example: 'misslog example change architect',
  async run({ project, terminal, args: [run, step] }) {
    const accepted = acceptedAmong(readReactions(project)).findLast(
      (each) => [each.run, each.flow].includes(run ?? '') && [each.step, each.artefact].includes(step ?? ''),
    );
    if (!accepted) throw new MisslogError(`Nobody has approved an artefact of "${step}" in "${run}".`);
    const plan = await planExample(project, accepted);
    terminal.say(plan.edits.flatMap((edit) => terminal.diffLines(edit)));
    await terminal.requireConsent(`${plan.title}?`);
    await applyPlan(project, plan);
    const name = plan.names?.[0];
    return {
      json: { name, files: filesJson(plan) },
      lines: [...changedFileLines(plan), `"misslog undo ${name}" reverses it.`],
    };
  },
};
