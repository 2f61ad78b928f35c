import { readResult } from '../checks/results';
import { readConfig } from '../config/read-config';
import { describeOutcome, planKeeping } from '../counterexamples/plan-keeping';
import { checkAll } from '../gate/check-all';
import { MisslogError } from '../project/errors';
import { applyIfAgreed } from './apply-if-agreed';
import { command } from './command';
import { filesJson } from './json';

export const keepCommand = command({
  usage: 'keep [check]',
  summary: 'keep the inputs with which fast-check or Hypothesis failed as regular tests',
  example: 'misslog keep tests',

  async run({ project, terminal, args: [name], signal }) {
    const config = readConfig(project);
    if (name !== undefined && !config.checks.has(name)) throw new MisslogError(`The config has no check "${name}".`);
    const ids = name === undefined ? [...config.checks.keys()] : [name];
    // The latest failure counts: another run may not find the same input, or any.
    const findingsOf = (id: string) => readResult(project, id)?.findings ?? [];
    const hasInput = (id: string) => findingsOf(id).some(({ counterexample }) => counterexample);
    if (ids.length > 0 && !ids.some(hasInput)) await checkAll(project, config, { names: ids }, signal);
    signal.throwIfAborted();

    const { plan, outcomes } = await planKeeping(project, ids.flatMap(findingsOf));
    await applyIfAgreed({ project, terminal }, plan);
    const closing = plan.edits.length > 0 ? ['"misslog undo" reverses it.'] : [];
    return {
      json: { counterexamples: outcomes, files: filesJson(plan) },
      lines:
        outcomes.length > 0
          ? [...outcomes.map(describeOutcome), ...closing]
          : ['No check failed with a counterexample.'],
      exitCode: outcomes.length > 0 && outcomes.every(({ state }) => state !== 'not kept') ? 0 : 1,
    };
  },
});
