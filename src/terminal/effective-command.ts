import { type Effective, effectiveOfAgent, effectiveOfSteps } from '../flows/scopes/effective';
import { describeEntry, sectionsOf } from '../flows/scopes/effective-text';
import { readOverview } from '../overview/overview';
import { MisslogError } from '../project/errors';
import { command } from './command';
import { type Line, paragraphs, toned } from './lines';

export const effectiveCommand = command({
  usage: 'effective [flow] [step]',
  summary: "show what reaches a flow's steps, a loop or an agent, and where each part is written",
  options: {
    '--agent <agent>': 'the agent to show, or the one that the run would use',
    '--agent-command <command>': 'the program that the run would use',
    '--all-tools': 'as in a run with every tool, which has a clean home',
  },
  example: 'misslog effective test-fix --agent claude',
  async run({ project, args: [flow, step], options: settings }) {
    if (flow === undefined && settings.agent === undefined)
      throw new MisslogError('Name a loop or a flow, which "misslog run --list" shows, or an agent with --agent.');
    const harness = await readOverview(project);
    const effective =
      flow === undefined
        ? [effectiveOfAgent(harness, settings.agent ?? '')]
        : await effectiveOfSteps(harness, { flow, step }, settings);
    return { json: { effective }, lines: paragraphs(effective.map(linesOf)) };
  },
});

function linesOf(effective: Effective): Line[] {
  const { title, files, notes, entries } = effective;
  const sections = sectionsOf(effective).flatMap(([heading, listed]) => [
    `  ${heading}`,
    ...listed.flatMap((entry) => {
      const { text, place, learned } = describeEntry(entry);
      const from = learned ? [toned('dim', `      ${learned}`)] : [];
      return [`    ${text}  ${entry.kind}, ${place}`, ...from];
    }),
  ]);
  return [
    toned('bold', title),
    ...(entries.length > 0 ? sections : ['  Nothing reaches it.']),
    ...notes,
    ...(files
      ? [`Write for ${files.step ? `this step in ${files.step}, and for all steps` : 'it'} in ${files.flow}.`]
      : []),
    ...(entries.some(({ learned }) => learned) ? ['"misslog undo NAME" rolls back what was learned.'] : []),
  ];
}
