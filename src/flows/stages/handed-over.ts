// All that a step learns of the others.
import { maskAll } from '../../inbox/mask-secrets';
import { bothEnds } from '../../runners/work-record';
import type { StepContext } from '../engine/context';
import { bullets, fenced, type PromptPart } from '../engine/prompt';
import { shownDiff } from '../loops/grade-rubric';
import { type Artefacts, asArtefact, type Version } from './artefacts';
import type { Stage } from './stage-schema';

const SHOWN_ARTEFACT = 60_000;

/** The artefacts that it reads and, where the work has come back, its own last version and the one that sent it. */
export async function handedOver(context: StepContext<Stage>, artefacts: Artefacts): Promise<PromptPart[]> {
  const { step, run } = context;
  for (const name of step.reads) await writeIfGiven(context, artefacts, name);
  const sender = run.visits.at(-2);
  const from = run.flow.steps.find(({ id }) => id === sender?.step && sender.state === 'go-to');
  const names = new Set([...step.reads, ...(from?.kind === 'stage' ? [from.writes] : []), step.writes]);
  const isFromEarlier = (version: Version) => version.artefact !== step.writes || version.visit < run.visits.length - 1;
  return [...names].flatMap((name) => {
    const version = artefacts.current(name);
    if (!version || !isFromEarlier(version)) return [];
    const comments = artefacts.decisions.flatMap(({ artefact, action, comment }) =>
      artefact === name && comment && (name === step.writes || !['retry', 'send-back'].includes(action))
        ? [comment]
        : [],
    );
    const title = name === step.writes ? `Your last "${name}"` : `The artefact "${name}"`;
    return [
      {
        title: version.by === 'person' ? `${title}, as a person edited it` : title,
        text: fenced(bothEnds(artefacts.textOf(version), SHOWN_ARTEFACT)),
      },
      { title: `What a person said of "${name}"`, text: bullets(comments) },
    ];
  });
}

async function writeIfGiven(context: StepContext<Stage>, artefacts: Artefacts, name: string): Promise<void> {
  const { step, run, tree } = context;
  if (name !== 'diff' && name !== 'impact') return;
  const written =
    name === 'diff'
      ? (await shownDiff(await tree.changes())) || 'The run has changed nothing.'
      : await (
          await import('./impact-map')
        ).impactMap(
          context,
          step.reads
            .flatMap((each) => (each === 'impact' ? [] : (artefacts.current(each) ?? [])))
            .map((each) => artefacts.textOf(each)),
        );
  const [text = ''] = await maskAll([written]);
  const last = artefacts.current(name);
  if (last && artefacts.textOf(last) === asArtefact(text)) return;
  await artefacts.add({ artefact: name, step: step.id, visit: run.visits.length - 1, by: 'misslog' }, text);
  await artefacts.save();
}
