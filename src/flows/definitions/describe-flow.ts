import { counted, oneLine } from '../../project/wording';
import { localModelOf, toolsOf } from '../engine/choose-workers';
import { loopIn } from '../runs/loop-of';
import type { RunRecord, Settings } from '../runs/run';
import type { FlowStep } from './flow';

const TOOLS = { 'read-only': 'only reads', edits: 'may edit files', all: 'may use every tool' };

/** What a person agrees to, as Markdown: each step's agent and limit, and every command in full. */
export function describeFlow({ flow, task, settings }: Pick<RunRecord, 'flow' | 'task' | 'settings'>): string {
  const paragraphs = [
    `# ${oneLine(flow.name)}`,
    oneLine(flow.description),
    `${flow.path ? `It is defined in ${oneLine(flow.path)}` : 'It is built in'}. This is what runs once you have agreed.`,
    task && `The task: ${oneLine(task)}`,
    ...flow.steps.flatMap((step, index) => [
      flow.steps.length > 1 && `## ${index + 1}. ${oneLine(step.id)}`,
      linesOf(step, settings)
        .flatMap((line) => (line ? `- ${line}` : []))
        .join('\n'),
    ]),
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

function linesOf(step: FlowStep, settings: Settings): (string | false | undefined)[] {
  const { agent, agentCommand, model } = (step.agent ?? step.agentCommand ?? localModelOf(step)) ? step : settings;
  const who = [agentCommand ?? agent, step.model ?? model].flatMap((each) => (each ? JSON.stringify(each) : []));
  const loop = loopIn(step);
  return [
    `The agent is ${who.join(' with ')}. It ${agentCommand ? 'runs with your permissions' : TOOLS[toolsOf(step, settings)]}.`,
    loop && `It takes at most ${counted(Math.min(loop.maxIterations, settings.maxIterations ?? Infinity), 'round')}.`,
    ...(loop?.checks ?? []).map(({ name, run }) => `The check ${oneLine(name)} runs ${JSON.stringify(run)}`),
    loop?.kind === 'experiment' && `The metric runs ${JSON.stringify(loop.metric.run)}`,
    loop?.kind === 'experiment' && 'It works in a copy, and ends in a plan for you to apply.',
    step.kind === 'stage' && step.checkpoint && `It waits for your decision on "${step.writes}".`,
  ];
}
