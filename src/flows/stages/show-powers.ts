import { nameOfPlace } from '../definitions/flow';
import { Halt, type StepContext } from '../engine/context';

/** A pull may have brought the flow. Where someone is there, they are asked before its first step. */
export async function showPowers({ run, visit, progress, ask, yes }: StepContext): Promise<void> {
  const { flow, visits } = run;
  if (!flow.path || visits.length > 1 || visit.calls.length + visit.rounds.length > 0) return;
  const powers = flow.steps.flatMap((step) => {
    const loop = step.kind === 'stage' ? step.loop : undefined;
    const commands = [step.agentCommand, ...(loop?.checks ?? []).map((check) => check.run)];
    return [
      ...commands.flatMap((command) => (command ? `The step "${step.id}" runs: ${JSON.stringify(command)}` : [])),
      ...(step.tools === 'all' ? [`The step "${step.id}" may use every tool.`] : []),
    ];
  });
  for (const line of powers) progress(line);
  if (powers.length === 0 || yes || !ask) return;
  const choices = [
    { id: 'cancel', label: 'Cancel' },
    { id: 'run', label: 'Run it' },
  ];
  const answer = await ask({ title: [`Run ${nameOfPlace(flow)}?`, ...powers].join('\n'), choices });
  if (answer?.choice !== 'run') throw new Halt('blocked', 'Nothing was run.');
}
